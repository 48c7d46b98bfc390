// The kernels that play a run of games from an unfinished position.
#pragma once

#include <cassert>
#include <cstdint>
#include <cstring>

#include "board/state.hpp"
#include "platform/isa.hpp"
#include "platform/workers.hpp"
#include "supertris/playouts.hpp"

namespace supertris::detail {

// A seed's games from number `first` on, which is a multiple of kBlockGames.
struct GameRun {
  std::uint64_t seed;
  std::uint64_t first;
  std::uint64_t count;
};

// The bit-sliced kernels, and the options that they know.
inline constexpr Options kSlicedOptions = option::kMajority | option::kFreedom | option::kSudoku;
PlayoutResult portable_playouts(const State& start, const Rules& rules, const GameRun& run);
#if SUPERTRIS_HAS_AVX2
PlayoutResult avx2_playouts(const State& start, const Rules& rules, const GameRun& run);
PlayoutResult avx512_playouts(const State& start, const Rules& rules, const GameRun& run);
#endif

// One game at a time. A deep game is long, so this checks on the worker, if any, as it goes.
PlayoutResult plain_playouts(const State& start, const Rules& rules, const GameRun& run,
                             Worker* worker);

inline void add_results(PlayoutResult& result, int winner, std::uint64_t games) {
  result.x_wins += winner == 0 ? games : 0;
  result.o_wins += winner == 1 ? games : 0;
  result.draws += winner == kNobody ? games : 0;
}

}  // namespace supertris::detail
