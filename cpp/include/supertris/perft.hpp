// Counting legal move sequences.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <utility>
#include <vector>

#include "supertris/board.hpp"

namespace supertris {

struct PerftOptions {
  int threads = 1;
  /// Up to this many MiB for a table, so that transposed and mirrored positions are counted once.
  int hash_mb = 0;
  /// If false, every last move is really played, and nothing is counted in closed form.
  bool bulk = true;
  /// Called on the calling thread about 20 times a second. Throw from it to abandon the count.
  std::function<void()> poll{};
};

/// The exact number of legal move sequences of `depth` moves. Throws std::overflow_error if that
/// does not fit.
std::uint64_t perft(const Board& board, int depth, const PerftOptions& options = {});

/// `perft`, split by the first move. The depth is at least 1.
std::vector<std::pair<Move, std::uint64_t>> divide(const Board& board, int depth,
                                                   const PerftOptions& options = {});

/// The kernels in use: "avx512", "avx2" or "scalar". The variable SUPERTRIS_ISA caps it.
std::string_view instruction_set();

}  // namespace supertris
