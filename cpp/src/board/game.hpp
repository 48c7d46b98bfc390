// One flat 9x9 game as bitboards, and the rules of a move within it.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>
#include <tuple>

#include "board/mask.hpp"
#include "platform/inline.hpp"
#include "supertris/rules.hpp"

namespace supertris::detail {

// Sides are 0 (X) and 1 (O). These two complete the possible owners of a grid.
inline constexpr int kNobody = 2;
inline constexpr int kUndecided = 3;

struct Result {
  std::uint8_t winner = kUndecided;
  Reason reason = Reason::kDraw;

  [[nodiscard]] bool is_open() const { return winner == kUndecided; }
};

constexpr Result decided(int winner, Reason reason) {
  return {static_cast<std::uint8_t>(winner), reason};
}

struct Game {
  std::array<std::array<std::uint16_t, 9>, 2> marks{};  // [side][square]; none in a nested square.
  std::array<std::uint16_t, 2> won{};
  std::uint16_t open = kAll;  // The squares that are neither won nor drawn.
  std::uint16_t nested = 0;

  friend bool operator==(const Game&, const Game&) = default;
  // Not a defaulted <=>, which std::array lacks in older releases of Apple's standard library.
  friend bool operator<(const Game& a, const Game& b) {
    return std::tie(a.marks, a.won, a.open, a.nested) < std::tie(b.marks, b.won, b.open, b.nested);
  }

  [[nodiscard]] Mask empty_cells(int board) const {
    return kAll ^ marks[0][board] ^ marks[1][board];
  }

  // The side's marks in the whole row that one of a board's three rows is part of.
  [[nodiscard]] int marks_in_row(int side, int board, int row) const {
    int count = 0;
    for (int i = 0; i < 3; ++i) count += size_of(marks[side][board / 3 * 3 + i] & kRows[row]);
    return count;
  }

  [[nodiscard]] int marks_in_column(int side, int board, int column) const {
    int count = 0;
    for (int i = 0; i < 3; ++i) count += size_of(marks[side][board % 3 + 3 * i] & kColumns[column]);
    return count;
  }

  // The side's marks in the row or in the column through a cell, whichever has more.
  [[nodiscard]] int fullest_line(int side, int board, int cell) const {
    return std::max(marks_in_row(side, board, cell / 3), marks_in_column(side, board, cell % 3));
  }

  void close_square(int square, int winner) {
    open &= static_cast<std::uint16_t>(~bit(square));
    if (winner != kNobody) won[winner] |= static_cast<std::uint16_t>(bit(square));
  }

  void reopen_square(int square) {
    open |= static_cast<std::uint16_t>(bit(square));
    for (std::uint16_t& squares : won) squares &= static_cast<std::uint16_t>(~bit(square));
  }

  void nest(int square) {
    marks[0][square] = marks[1][square] = 0;
    nested |= static_cast<std::uint16_t>(bit(square));
  }

  // The squares that moves may go to while the game is open.
  template <class V>
  [[nodiscard]] SUPERTRIS_INLINE Mask taking_marks(const V& variant) const {
    Mask squares = open;
    if (variant.playable()) {
      for (const int board : Members((won[0] | won[1]) & ~Mask{nested})) {
        if (empty_cells(board) != 0) squares |= bit(board);
      }
    }
    return squares;
  }

  // Whether a side may still win a square. A tie that nests gives both a new chance.
  [[nodiscard]] bool is_winnable(int side, int square, bool ties_nest) const {
    return contains(open, square) && (kOnLinesAvoiding[marks[side ^ 1][square]] != 0 || ties_nest);
  }

  [[nodiscard]] Mask winnable_squares(int side, bool ties_nest) const {
    Mask squares = 0;
    for (const int square : Members(open)) {
      if (is_winnable(side, square, ties_nest)) squares |= bit(square);
    }
    return squares;
  }

  // The squares that count for a side in a line.
  template <class V>
  [[nodiscard]] SUPERTRIS_INLINE Mask squares_held(const V& variant, int side) const {
    return variant.wild() ? kAll ^ open ^ won[side ^ 1] : won[side];
  }

  template <class V>
  [[nodiscard]] SUPERTRIS_INLINE bool has_line_of_squares(const V& variant, int side) const {
    return has_line(squares_held(variant, side));
  }

  // The result after a move by `mover`, who wins if both sides have a line.
  template <class V>
  [[nodiscard]] SUPERTRIS_INLINE Result result_by_squares(const V& variant, int level,
                                                          int mover) const {
    if (has_line_of_squares(variant, mover)) return decided(mover, Reason::kLine);
    if (has_line_of_squares(variant, mover ^ 1)) return decided(mover ^ 1, Reason::kLine);
    if (open != 0) return {};
    const int lead = size_of(won[0]) - size_of(won[1]);
    if (variant.majority(level) && lead != 0) return decided(lead > 0 ? 0 : 1, Reason::kMajority);
    return decided(kNobody, Reason::kDraw);
  }
};

// What a move did to one game.
struct Effect {
  Result result;
  Mask next = 0;  // The squares that the opponent may play in; none if the game closed.
  bool is_free = false;
};

// The move lay in cell or square `k` of the grid that it closed, or of its board if it closed none.
template <class V>
SUPERTRIS_INLINE Effect send_opponent(const Game& game, const V& variant, int k, bool mover_won) {
  const Mask squares = game.taking_marks(variant);
  const bool is_free = !contains(squares, k) || (variant.freedom() && mover_won);
  return {{}, is_free ? squares : bit(k), is_free};
}

// Gives a square to `winner`, after a move by `side` in its cell or square `k`.
template <class V>
SUPERTRIS_INLINE Effect decide_square(Game& game, const V& variant, int level, int side, int square,
                                      int k, int winner) {
  game.close_square(square, winner);
  const Result result = game.result_by_squares(variant, level, side);
  return result.is_open() ? send_opponent(game, variant, k, winner == side) : Effect{result};
}

// Plays an empty cell of a board that takes marks.
template <class V>
SUPERTRIS_INLINE Effect mark_cell(Game& game, const V& variant, int level, int side, int board,
                                  int cell) {
  assert(contains(game.taking_marks(variant) & ~Mask{game.nested}, board));
  assert(contains(game.empty_cells(board), cell));
  const Mask marks = game.marks[side][board] |= static_cast<std::uint16_t>(bit(cell));
  const bool was_open = !variant.playable() || contains(game.open, board);
  const bool wins = was_open && has_line(marks);
  const bool closes = wins || (was_open && game.empty_cells(board) == 0);
  const int winner = wins ? side : kNobody;
  if (variant.sudoku() > 0 && game.fullest_line(side, board, cell) > variant.sudoku()) {
    if (closes) game.close_square(board, winner);
    return {decided(side ^ 1, Reason::kSudoku)};
  }
  if (closes) {
    if (wins || !variant.ties_nest(level)) {
      return decide_square(game, variant, level, side, board, cell, winner);
    }
    game.nest(board);
  }
  return send_opponent(game, variant, cell, false);
}

}  // namespace supertris::detail
