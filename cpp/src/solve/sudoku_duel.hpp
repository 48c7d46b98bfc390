// A duel under `sudoku`. A move past the limit loses, so only the *safe* cells count as moves, and
// a side that is sent where it has none is lost.
#pragma once

#include <array>
#include <cassert>
#include <cstdint>

#include "board/state.hpp"
#include "board/symmetry.hpp"
#include "solve/duel.hpp"

namespace supertris::detail {

class SudokuDuel {
 public:
  static constexpr int kMostMoves = 81;

  // The marks that a side may still make in each of the three rows that cross a band of boards, or
  // the three columns of a stack, in five bits each.
  using Room = std::uint16_t;
  static constexpr int kRoomBits = 5;
  static constexpr Room kOneInEach = 1 | 1 << kRoomBits | 1 << 2 * kRoomBits;
  static constexpr Room kRoomField = (1 << kRoomBits) - 1;

  static bool covers(const Rules& rules) {
    return rules.sudoku > 0 &&
           supports(option::kMajority | option::kFreedom | option::kSudoku, rules);
  }

  SudokuDuel() = default;

  // For an open position. `mover` is the part, attacker or defender, of its side to move.
  SudokuDuel(const Rules& rules, const State& state, int mover)
      : marks_{},
        safe_{},
        open_(state.game.open),
        allowed_(state.allowed),
        mover_(static_cast<std::uint8_t>(mover)),
        limit_(static_cast<std::uint8_t>(rules.sudoku)),
        majority_(rules.majority),
        freedom_(rules.freedom) {
    const int attacker = state.side ^ mover;
    for (const int side : {kAttacker, kDefender}) {
      won_[side] = state.game.won[attacker ^ side];
      for (const int board : Members(open_)) safe_[side][board] = kAll;
      rows_[side].fill(static_cast<Room>(limit_ * kOneInEach));
      columns_[side] = rows_[side];
    }
    for (const int side : {kAttacker, kDefender}) {
      for (int board = 0; board < 9; ++board) {
        for (const int cell : Members(state.game.marks[attacker ^ side][board])) {
          mark(side, board, cell);
        }
      }
    }
  }

  [[nodiscard]] int limit() const { return limit_; }
  [[nodiscard]] bool majority() const { return majority_; }
  [[nodiscard]] bool freedom() const { return freedom_; }
  [[nodiscard]] int mover() const { return mover_; }
  [[nodiscard]] Mask allowed() const { return allowed_; }
  [[nodiscard]] Mask open() const { return open_; }
  [[nodiscard]] Mask won(int side) const { return won_[side]; }
  [[nodiscard]] Room room_in_band(int side, int band) const { return rows_[side][band]; }
  [[nodiscard]] Room room_in_stack(int side, int stack) const { return columns_[side][stack]; }

  // None in a closed board.
  [[nodiscard]] Mask safe(int side, int board) const { return safe_[side][board]; }

  [[nodiscard]] Mask marks(int side, int board) const {
    return marks_[board / 3] >> shift_of(side, board) & kAll;
  }

  // The safe cells that win a board.
  [[nodiscard]] Mask winning(int side, int board) const {
    return completing(marks(side, board)) & safe(side, board);
  }

  // The open boards in which a side has no safe cell.
  [[nodiscard]] SUPERTRIS_INLINE Mask traps(int side) const {
    Mask boards = 0;
    SUPERTRIS_UNROLL
    for (int board = 0; board < 9; ++board) boards |= safe(side, board) == 0 ? bit(board) : 0;
    return boards & open_;
  }

  // Whether a mark in this board completes a line of squares, or sends the opponent to one of
  // `their_traps`.
  [[nodiscard]] SUPERTRIS_INLINE bool is_decisive(int side, int board, Mask their_traps) const {
    const Mask wins = winning(side, board);
    // A move to its own board may close it, and one that wins a board may free the opponent.
    const Mask trapping = safe(side, board) & their_traps & ~bit(board) & ~(freedom_ ? wins : 0);
    return (trapping | (contains(completing(won(side)), board) ? wins : 0)) != 0;
  }

  template <class Visit>
  SUPERTRIS_INLINE void for_each_move(Visit visit) const {
    for_each_cell(allowed_, [&](int board) { return safe(mover_, board); }, visit);
  }

  [[nodiscard]] SUPERTRIS_INLINE SudokuDuel after(MoveCode move) const {
    const int board = move / 9;
    const int cell = move % 9;
    assert(contains(allowed_, board) && contains(safe(mover_, board), cell));
    const Mask mine = marks(mover_, board) | bit(cell);
    const bool wins = has_line(mine);
    SudokuDuel next = *this;
    next.mark(mover_, board, cell);
    if (wins || (mine | marks(mover_ ^ 1, board)) == kAll) {
      next.open_ ^= static_cast<std::uint16_t>(bit(board));
      next.won_[mover_] |= static_cast<std::uint16_t>(wins ? bit(board) : 0);
      next.safe_[kAttacker][board] = next.safe_[kDefender][board] = 0;
    }
    const bool is_free = !contains(next.open_, cell) || (freedom_ && wins);
    next.allowed_ = static_cast<std::uint16_t>(is_free ? next.open_ : bit(cell));
    next.mover_ ^= 1;
    return next;
  }

  [[nodiscard]] SUPERTRIS_INLINE bool is_lost() const {
    if (has_line(won(mover_ ^ 1))) return true;
    if (open_ == 0) {
      const bool attacker_wins = majority_ && size_of(won(kAttacker)) > size_of(won(kDefender));
      return attacker_wins != (mover_ == kAttacker);
    }
    Mask cells = 0;
    for (const int board : Members(allowed_)) cells |= safe(mover_, board);
    return cells == 0;
  }

  [[nodiscard]] SUPERTRIS_INLINE bool is_won() const {
    const Mask their_traps = traps(mover_ ^ 1);
    for (const int board : Members(allowed_)) {
      if (is_decisive(mover_, board, their_traps)) return true;
    }
    return open_ == 0;
  }

  [[nodiscard]] PositionKey key() const {
    return {{marks_[0] | std::uint64_t{allowed_} << 54, marks_[1] | std::uint64_t{mover_} << 54,
             marks_[2]}};
  }

  [[nodiscard]] SudokuDuel image(int k) const {
    State state;
    state.allowed = allowed_;
    state.side = mover_;
    state.game.open = open_;
    state.game.won = won_;
    for (const int side : {kAttacker, kDefender}) {
      for (int board = 0; board < 9; ++board) {
        state.game.marks[side][board] = static_cast<std::uint16_t>(marks(side, board));
      }
    }
    return {
        {.majority = majority_, .freedom = freedom_, .sudoku = limit_}, image_of(state, k), mover_};
  }

 private:
  static int shift_of(int side, int board) { return board % 3 * 18 + side * 9; }

  // Takes one from the room of a row or column, and tells whether that was the last.
  static bool fills(Room& room, int index) {
    room = static_cast<Room>(room - (1 << kRoomBits * index));
    return (room >> kRoomBits * index & kRoomField) == 0;
  }

  SUPERTRIS_INLINE void mark(int side, int board, int cell) {
    const auto forbid = [&](int whom, int where, Mask cells) {
      safe_[whom][where] &= static_cast<std::uint16_t>(~cells);
    };
    marks_[board / 3] |= std::uint64_t{bit(cell)} << shift_of(side, board);
    forbid(kAttacker, board, bit(cell));
    forbid(kDefender, board, bit(cell));
    const Mask row = fills(rows_[side][board / 3], cell / 3) ? kRows[cell / 3] : 0;
    const Mask column = fills(columns_[side][board % 3], cell % 3) ? kColumns[cell % 3] : 0;
    for (int i = 0; i < 3; ++i) {
      forbid(side, board / 3 * 3 + i, row);
      forbid(side, board % 3 + 3 * i, column);
    }
  }

  std::array<std::uint64_t, 3> marks_;  // Three boards each.
  std::array<std::array<std::uint16_t, 9>, 2> safe_;
  std::array<std::array<Room, 3>, 2> rows_;
  std::array<std::array<Room, 3>, 2> columns_;
  std::array<std::uint16_t, 2> won_;
  std::uint16_t open_;
  std::uint16_t allowed_;
  std::uint8_t mover_;
  std::uint8_t limit_;
  bool majority_;
  bool freedom_;
};

}  // namespace supertris::detail
