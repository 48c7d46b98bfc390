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

// With `Bulk` the last ply is counted; without, it is played. For depths that cannot overflow.
template <bool Bulk, class V>
std::uint64_t count_plainly(const State& state, const V& variant, int depth) {
  if (depth == 0) return 1;
  if (Bulk && depth == 1) return static_cast<std::uint64_t>(count_moves<V>(state));
  std::uint64_t total = 0;
  for (const int square : Members(playable_games<V>(state))) {
    Ancestor frame;
    total += count_plainly<Bulk>(enter(state, square, frame), variant, depth);
  }
  for_each_child(state, variant, [&](const State& child) {
    if (!Bulk && depth == 1) {
      keep(child);
      ++total;
    } else if (Bulk && depth == 2) {
      total += static_cast<std::uint64_t>(count_moves<V>(child));
    } else {
      total += count_plainly<Bulk>(child, variant, depth - 1);
    }
  });
  return total;
}

}  // namespace supertris::detail
