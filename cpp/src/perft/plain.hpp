// Perft by playing the moves: the reference for every faster kernel.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <span>

#include "board/state.hpp"

namespace supertris::detail {

// A mask's members, each as a mask of its own.
inline constexpr auto kMembersApart = tabulate<std::array<std::uint16_t, 9>>([](Mask mask) {
  std::array<std::uint16_t, 9> members{};
  for (std::uint16_t& member : members) {
    member = static_cast<std::uint16_t>(mask & (0 - mask));
    mask ^= member;
  }
  return members;
});

// Stops the compiler from skipping a move whose result nobody reads.
SUPERTRIS_INLINE void keep(const State& state) {
#if defined(__GNUC__) && !defined(__wasm__)
  // Unlike a fence, this lets the compiler remember what it has stored.
  asm volatile("" : : "m"(state));
#else
  [[maybe_unused]] const State* volatile escaped = &state;
  std::atomic_signal_fence(std::memory_order_seq_cst);
#endif
}

// The cells of a board where a mark would lose under sudoku.
template <class V>
Mask cells_on_full_lines(const State& state, const V& variant, int board) {
  Mask cells = 0;
  for (int line = 0; line < 3; ++line) {
    const int in_row = state.game.marks_in_row(state.side, board, line);
    const int in_column = state.game.marks_in_column(state.side, board, line);
    cells |= in_row >= variant.sudoku() ? kRows[line] : 0;
    cells |= in_column >= variant.sudoku() ? kColumns[line] : 0;
  }
  return cells;
}

// As `for_each_child`, but a move that closes nothing is played on `state` itself and taken back.
// A copy would cost more than the move, since it must wait for the stores before it.
template <class V, class Visit>
SUPERTRIS_INLINE void play_each_move(State& state, const V& variant, Visit visit) {
  const std::uint8_t side = state.side;
  const std::uint16_t allowed = state.allowed;
  for (const int board : Members(allowed_boards<V>(state))) {
    std::uint16_t& marks = state.game.marks[side][board];
    const std::uint16_t before = marks;
    const Mask empty = state.game.empty_cells(board);
    Mask quiet = size_of(empty) > 1 ? empty & ~completing(before) : 0;
    if (variant.sudoku() > 0) quiet &= ~cells_on_full_lines(state, variant, board);
    const Mask squares = state.game.taking_marks(variant);
    state.side = side ^ 1;
    for (const Mask cell : std::span(kMembersApart[quiet].data(), kSizes[quiet])) {
      marks = static_cast<std::uint16_t>(before | cell);
      state.allowed = static_cast<std::uint16_t>((squares & cell) != 0 ? cell : squares);
      visit(state);
    }
    marks = before;
    state.side = side;
    for (const int cell : Members(empty ^ quiet)) {
      State child = state;
      play(child, variant, board, cell);
      visit(child);
    }
  }
  state.allowed = allowed;
}

// With `Bulk` the last ply is counted; without, it is played. For depths that cannot overflow.
template <bool Bulk, class V>
std::uint64_t count_plainly(State state, const V& variant, int depth);

template <bool Bulk, class V>
SUPERTRIS_INLINE std::uint64_t count_in_games(const State& state, const V& variant, int depth) {
  std::uint64_t total = 0;
  for (const int square : Members(allowed_games<V>(state))) {
    Ancestor frame;
    total += count_plainly<Bulk>(enter(state, square, frame), variant, depth);
  }
  return total;
}

template <bool Bulk, class V>
SUPERTRIS_INLINE std::uint64_t count_last_ply(State& state, const V& variant) {
  if constexpr (Bulk) return static_cast<std::uint64_t>(count_moves<V>(state));
  std::uint64_t total = count_in_games<Bulk>(state, variant, 1);
  play_each_move(state, variant, [&](const State& child) {
    keep(child);
    ++total;
  });
  return total;
}

template <bool Bulk, class V>
std::uint64_t count_plainly(State state, const V& variant, int depth) {
  if (depth == 0) return 1;
  if (depth == 1) return count_last_ply<Bulk>(state, variant);
  std::uint64_t total = count_in_games<Bulk>(state, variant, depth);
  play_each_move(state, variant, [&](State& child) {
    total += depth == 2 ? count_last_ply<Bulk>(child, variant)
                        : count_plainly<Bulk>(child, variant, depth - 1);
  });
  return total;
}

}  // namespace supertris::detail
