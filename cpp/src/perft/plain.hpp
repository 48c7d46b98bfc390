// Perft by playing the moves: the reference for every faster kernel.
#pragma once

#include <atomic>
#include <cstdint>

#include "board/state.hpp"

namespace supertris::detail {

// Stops the compiler from skipping a move whose result nobody reads.
SUPERTRIS_INLINE void keep(const State& state) {
  [[maybe_unused]] const State* volatile escaped = &state;
  std::atomic_signal_fence(std::memory_order_seq_cst);
}

template <class V>
SUPERTRIS_INLINE std::uint64_t play_every_move(const State& state, const V& variant) {
  std::uint64_t played = 0;
  const std::uint8_t side = state.side;
  State child = state;
  for (const int board : Members(allowed_boards<V>(state))) {
    const std::uint16_t marks = state.game.marks[side][board];
    for (const int cell : Members(state.game.empty_cells(board))) {
      child.side = side;
      child.game.marks[side][board] = marks;
      play(child, variant, board, cell);
      keep(child);
      ++played;
      // Most moves change nothing but the marks, and undoing that is quicker than a new copy.
      if (V::kFractal || child.game.open != state.game.open) child = state;
    }
    child.game.marks[side][board] = marks;
  }
  return played;
}

// With `Bulk` the last ply is counted; without, it is played. For depths that cannot overflow.
template <bool Bulk, class V>
std::uint64_t count_plainly(const State& state, const V& variant, int depth) {
  if (depth == 0) return 1;
  if (Bulk && depth == 1) return static_cast<std::uint64_t>(count_moves<V>(state));
  std::uint64_t total = 0;
  for (const int square : Members(allowed_games<V>(state))) {
    Ancestor frame;
    total += count_plainly<Bulk>(enter(state, square, frame), variant, depth);
  }
  if (depth == 1) return total + play_every_move(state, variant);
  for_each_child(state, variant, [&](const State& child) {
    total += Bulk && depth == 2 ? static_cast<std::uint64_t>(count_moves<V>(child))
                                : count_plainly<Bulk>(child, variant, depth - 1);
  });
  return total;
}

}  // namespace supertris::detail
