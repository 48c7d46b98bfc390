// The closed-form kernels, which count the last plies of perft. kernel.inl is their source.
#pragma once

#include <cstdint>
#include <memory>

#include "board/state.hpp"
#include "board/variant.hpp"
#include "perft/exits.hpp"
#include "platform/isa.hpp"

namespace supertris::detail {

inline constexpr Options kKernelOptions =
    option::kMajority | option::kFreedom | option::kSudoku | option::kFractal;

// Calls `function` with one of the four variants that kernels and their walkers are compiled for.
// `freedom` costs too little at run time to be worth four more.
template <class Function>
auto with_kernel_variant(const Rules& rules, Function function) {
  return drop_unused_options<kKernelOptions, option::kSudoku, option::kFractal>(rules, function);
}

inline constexpr int kShallowestKernelDepth = 4;
inline constexpr int kDeepestKernelDepth = 5;

// One thread's queue of positions to count. It counts them a whole vector at a time, so a count
// comes out of a later call than the one that asked for it, and only the sum has a meaning.
class Kernel {
 public:
  Kernel() = default;
  Kernel(const Kernel&) = delete;
  Kernel& operator=(const Kernel&) = delete;
  virtual ~Kernel() = default;

  // Queues a state that `suits_kernel`, and returns what has been counted meanwhile. All states up
  // to the next `finish` must be in the same game, with the same `exits`: null in the root game.
  virtual std::uint64_t add(const State& state, Exits* exits, int depth) = 0;

  // Counts what is still queued.
  virtual std::uint64_t finish() = 0;
};

std::unique_ptr<Kernel> portable_kernel(const Rules& rules);
std::unique_ptr<Kernel> avx2_kernel(const Rules& rules);
std::unique_ptr<Kernel> avx512_kernel(const Rules& rules);

// Null for rules that the kernels do not know.
inline std::unique_ptr<Kernel> make_kernel(const Rules& rules, [[maybe_unused]] Isa isa) {
  if (!supports(kKernelOptions, rules)) return nullptr;
#if SUPERTRIS_HAS_AVX2
  if (isa == Isa::kAvx512) return avx512_kernel(rules);
  if (isa == Isa::kAvx2) return avx2_kernel(rules);
#endif
  return portable_kernel(rules);
}

// A lower bound on the moves that it takes to close all the open boards.
inline int fewest_moves_to_close(const Game& game) {
  int moves = 0;
  for (const int board : Members(game.open)) {
    const Mask empty = game.empty_cells(board);
    const Mask winning = completing(game.marks[0][board]) | completing(game.marks[1][board]);
    moves += size_of(empty) == 1 || (empty & winning) != 0 ? 1 : 2;
  }
  return moves;
}

// The kernels leave three rare things to their caller, which then plays a move and asks again.
template <class V>
bool suits_kernel(const State& state, const V& variant, int depth) {
  if (depth < kShallowestKernelDepth || depth > kDeepestKernelDepth) return false;
  if constexpr (V::kFractal) {
    const Game& game = state.game;
    const bool has_nested = (game.open & game.nested) != 0;
    // Under sudoku=1 an empty nested game can be lost on its third move.
    if (variant.sudoku() == 1 && has_nested) return false;
    // A nested game that runs out of open squares is decided by a count.
    if (state.level > 0 && !has_nested && size_of(game.open) < depth &&
        fewest_moves_to_close(game) < depth) {
      return false;
    }
    // A tie that nests takes marks off sudoku's lines, which a `Base` keeps too little to follow.
    if (V::kSudoku && variant.ties_nest(state.level) && depth == kDeepestKernelDepth) {
      for (const int board : Members(state.allowed)) {
        if (size_of(game.empty_cells(board)) == 1) return false;
      }
    }
  }
  return true;
}

}  // namespace supertris::detail
