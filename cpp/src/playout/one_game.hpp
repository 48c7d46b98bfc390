// One random game at a time, under any rules.
#pragma once

#include <array>
#include <vector>

#include "board/state.hpp"
#include "playout/streams.hpp"

namespace supertris::detail::one_game {

// Each mask's members in ascending order.
inline constexpr auto kMemberOfRank = tabulate<std::array<std::uint8_t, 9>>([](Mask mask) {
  std::array<std::uint8_t, 9> members{};
  std::size_t rank = 0;
  for (const int member : Members(mask)) members[rank++] = static_cast<std::uint8_t>(member);
  return members;
});

// A move, as a square and a rank among that square's moves.
struct Choice {
  int square;
  int rank;
};

SUPERTRIS_INLINE int moves_in(const Game& game, int square) {
  // A nested square holds no marks, so it counts as nine empty cells before this makes it 81.
  return size_of(game.empty_cells(square)) + 72 * int{contains(game.nested, square)};
}

template <class Stream>
SUPERTRIS_INLINE Choice choose(const State& state, Stream& stream) {
  if (const int square = lowest(state.allowed); state.allowed == bit(square)) {
    return {square, stream.rank_below(moves_in(state.game, square))};
  }
  // Without a branch on the random rank, which no CPU could predict.
  std::array<int, 9> moves_before;
  int moves = 0;
  SUPERTRIS_UNROLL
  for (int square = 0; square < 9; ++square) {
    moves_before[square] = moves;
    moves += moves_in(state.game, square) & -int{contains(state.allowed, square)};
  }
  const int rank = stream.rank_below(moves);
  int square = 0;
  SUPERTRIS_UNROLL
  for (int next = 1; next < 9; ++next) square += int{moves_before[next] <= rank};
  return {square, rank - moves_before[square]};
}

// A board's marks in each of its rows, and then in each of its columns, four bits apiece.
inline constexpr auto kLineCounts = tabulate<std::uint32_t>([](Mask marks) {
  unsigned counts = 0;
  for (const int cell : Members(marks)) counts += bit(4 * (cell / 3)) + bit(12 + 4 * (cell % 3));
  return counts;
});

// For a board or a cell: the first of its row and of its column, and their places in kLineCounts.
inline constexpr std::array<std::uint8_t, 9> kRowStart = {0, 0, 0, 3, 3, 3, 6, 6, 6};
inline constexpr std::array<std::uint8_t, 9> kColumnStart = {0, 1, 2, 0, 1, 2, 0, 1, 2};
inline constexpr std::array<std::uint8_t, 9> kRowShift = {0, 0, 0, 4, 4, 4, 8, 8, 8};
inline constexpr std::array<std::uint8_t, 9> kColumnShift = {12, 16, 20, 12, 16, 20, 12, 16, 20};

// Whether one more mark in this cell would break the `sudoku` limit.
SUPERTRIS_INLINE bool is_at_limit(const Game& game, int side, int board, int cell, int limit) {
  const std::uint16_t* band = &game.marks[side][kRowStart[board]];
  const std::uint16_t* stack = &game.marks[side][kColumnStart[board]];
  const unsigned rows = kLineCounts[band[0]] + kLineCounts[band[1]] + kLineCounts[band[2]];
  const unsigned columns = kLineCounts[stack[0]] + kLineCounts[stack[3]] + kLineCounts[stack[6]];
  const unsigned most = std::max(rows >> kRowShift[cell] & 15, columns >> kColumnShift[cell] & 15);
  return static_cast<int>(most) >= limit;
}

// Under these options most moves are quiet: they decide nothing, and send the opponent to an open
// board.
inline constexpr Options kQuietOptions = option::kMajority | option::kFreedom | option::kSudoku |
                                         option::kFractal | option::kPlayable | option::kWild;

// Plays quiet moves in a short loop, and leaves the first other move to the full rules.
template <class V, class Stream>
SUPERTRIS_INLINE void play_until_eventful(State& state, const V& variant, Stream& stream,
                                          Choice first) {
  Game& game = state.game;
  const Mask open_boards = variant.is_within(kQuietOptions) ? game.open & ~Mask{game.nested} : 0;
  int side = state.side;
  int board = first.square;
  Mask empty = game.empty_cells(board);
  int cell = kMemberOfRank[empty][first.rank];
  for (;; side ^= 1) {
    const Mask marks = game.marks[side][board] | bit(cell);
    if (!contains(open_boards, cell) || has_line(marks) || empty == bit(cell)) break;
    if (variant.sudoku() > 0 && is_at_limit(game, side, board, cell, variant.sudoku())) break;
    game.marks[side][board] = static_cast<std::uint16_t>(marks);
    board = cell;
    empty = game.empty_cells(board);
    cell = kMemberOfRank[empty][stream.rank_below(size_of(empty))];
  }
  state.side = static_cast<std::uint8_t>(side);
  play(state, variant, board, cell);
}

// `frames` has a place for each level. A game that is entered takes that of its parent's level.
template <class V, class Stream>
SUPERTRIS_INLINE void play_out(State& state, const V& variant, Stream& stream,
                               std::vector<Ancestor>& frames) {
  while (state.allowed != 0) {
    Choice choice = choose(state, stream);
    if (contains(state.game.nested, choice.square)) {
      state = enter(state, choice.square, frames[state.level]);
      choice = {choice.rank / 9, choice.rank % 9};
    }
    play_until_eventful(state, variant, stream, choice);
  }
}

}  // namespace supertris::detail::one_game
