// A duel under `sudoku`. A move past the limit loses, so only the *safe* cells count as moves, and
// a side that is sent where it has none is lost.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstdint>

#include "board/state.hpp"
#include "solve/duel.hpp"

namespace supertris::detail {

// A mask for each board, padded with zeros to fill a vector.
using PerBoard = std::array<std::uint16_t, 16>;

// By a set of boards and a set of cells, both from `sets`: those cells in each of those boards.
template <std::size_t Size>
constexpr auto cells_in_boards(const std::array<Mask, Size>& sets) {
  std::array<std::array<PerBoard, Size>, Size> table{};
  for (std::size_t boards = 0; boards < Size; ++boards) {
    for (std::size_t cells = 0; cells < Size; ++cells) {
      for (const int board : Members(sets[boards])) {
        table[boards][cells][board] = static_cast<std::uint16_t>(sets[cells]);
      }
    }
  }
  return table;
}

inline constexpr auto kOneCell = cells_in_boards<9>({1, 2, 4, 8, 16, 32, 64, 128, 256});
inline constexpr auto kWholeRow = cells_in_boards(kRows);
inline constexpr auto kWholeColumn = cells_in_boards(kColumns);

class SudokuDuel {
 public:
  static constexpr int kMostMoves = 81;

  // The marks that a side may still make in each of the three rows that cross a band of boards, or
  // the three columns of a stack, in five bits each.
  using Room = std::uint16_t;
  static constexpr int kRoomBits = 5;
  static constexpr Room kOneInEach = 1 | 1 << kRoomBits | 1 << 2 * kRoomBits;
  static constexpr Room kRoomField = (1 << kRoomBits) - 1;

  static constexpr int room_in(int room, int index) {
    return room >> kRoomBits * index & kRoomField;
  }

  // The directions of rows and bands, and of columns and stacks.
  static constexpr int kAcross = 0;
  static constexpr int kDown = 1;

  static bool covers(const Rules& rules) {
    return rules.sudoku > 0 &&
           supports(option::kMajority | option::kFreedom | option::kSudoku, rules);
  }

  SudokuDuel() = default;

  // For an open position. `mover` is the part, attacker or defender, of its side to move.
  SudokuDuel(const Rules& rules, const State& state, int mover)
      : marks_{},
        safe_{},
        senders_{},
        key_{},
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
      std::fill_n(senders_[side].begin(), 9, open_);
      for (auto& strips : rooms_[side]) strips.fill(static_cast<Room>(limit_ * kOneInEach));
    }
    for (const int side : {kAttacker, kDefender}) {
      for (int board = 0; board < 9; ++board) {
        for (const int cell : Members(state.game.marks[attacker ^ side][board])) {
          mark(side, board, cell);
        }
      }
    }
    find_decisive();
  }

  [[nodiscard]] int limit() const { return limit_; }
  [[nodiscard]] bool majority() const { return majority_; }
  [[nodiscard]] bool freedom() const { return freedom_; }
  [[nodiscard]] int mover() const { return mover_; }
  [[nodiscard]] Mask allowed() const { return allowed_; }
  [[nodiscard]] Mask open() const { return open_; }
  [[nodiscard]] Mask won(int side) const { return won_[side]; }

  // Of the three bands, or the three stacks.
  [[nodiscard]] const std::array<Room, 3>& rooms(int side, int direction) const {
    return rooms_[side][direction];
  }

  [[nodiscard]] const PerBoard& marks(int side) const { return marks_[side]; }
  // None in a closed board.
  [[nodiscard]] const PerBoard& safe(int side) const { return safe_[side]; }
  // For each board, those in which the side has a safe cell that leads to it.
  [[nodiscard]] const PerBoard& senders(int side) const { return senders_[side]; }

  // Boards in which one mark wins the duel for a side. There may be more.
  [[nodiscard]] Mask decisive(int side) const { return decisive_[side]; }

  template <class Visit>
  SUPERTRIS_INLINE void for_each_move(Visit visit) const {
    for_each_cell(allowed_, [&](int board) { return worth_trying(board); }, visit);
  }

  [[nodiscard]] SUPERTRIS_INLINE SudokuDuel after(MoveCode move) const {
    const int board = move / 9;
    const int cell = move % 9;
    assert(contains(allowed_, board) && contains(safe_[mover_][board], cell));
    const Mask mine = marks_[mover_][board] | bit(cell);
    const bool wins = has_line(mine);
    SudokuDuel next = *this;
    next.mark(mover_, board, cell);
    if (wins || (mine | marks_[mover_ ^ 1][board]) == kAll) {
      next.open_ ^= static_cast<std::uint16_t>(bit(board));
      next.won_[mover_] |= static_cast<std::uint16_t>(wins ? bit(board) : 0);
      for (const int side : {kAttacker, kDefender}) {
        next.safe_[side][board] = 0;
        for (std::uint16_t& boards : next.senders_[side]) boards &= next.open_;
      }
    }
    const bool is_free = !contains(next.open_, cell) || (freedom_ && wins);
    next.allowed_ = static_cast<std::uint16_t>(is_free ? next.open_ : bit(cell));
    next.mover_ ^= 1;
    next.find_decisive();
    return next;
  }

  [[nodiscard]] SUPERTRIS_INLINE bool is_lost() const {
    if (has_line(won(mover_ ^ 1))) return true;
    if (open_ == 0) {
      const bool attacker_wins = majority_ && size_of(won(kAttacker)) > size_of(won(kDefender));
      return attacker_wins != (mover_ == kAttacker);
    }
    Mask cells = 0;
    for (const int board : Members(allowed_)) cells |= worth_trying(board);
    return cells == 0;
  }

  [[nodiscard]] bool is_won() const { return (allowed_ & decisive(mover_)) != 0 || open_ == 0; }

  [[nodiscard]] PositionKey key() const {
    return {
        {key_[0] | std::uint64_t{allowed_} << 54, key_[1] | std::uint64_t{mover_} << 54, key_[2]}};
  }

  [[nodiscard]] SudokuDuel image(int k) const {
    State state;
    state.allowed = allowed_;
    state.side = mover_;
    state.game.open = open_;
    state.game.won = won_;
    for (const int side : {kAttacker, kDefender}) {
      std::copy_n(marks_[side].begin(), 9, state.game.marks[side].begin());
    }
    return {
        {.majority = majority_, .freedom = freedom_, .sudoku = limit_}, image_of(state, k), mover_};
  }

 private:
  // The open boards in which a side has no safe cell: those that are no board's senders.
  [[nodiscard]] SUPERTRIS_INLINE Mask traps(int side) const {
    const auto words = std::bit_cast<std::array<std::uint64_t, 4>>(senders_[side]);
    std::uint64_t boards = words[0] | words[1] | words[2];
    boards |= boards >> 32;
    return open_ & ~static_cast<Mask>(boards | boards >> 16);
  }

  SUPERTRIS_INLINE static void remove(PerBoard& masks, const PerBoard& members) {
    SUPERTRIS_KEEP_LOOP
    for (std::size_t i = 0; i < masks.size(); ++i)
      masks[i] &= static_cast<std::uint16_t>(~members[i]);
  }

  // Takes one from the room of a row or column, and tells whether that was the last.
  static bool fills(Room& room, int index) {
    room = static_cast<Room>(room - (1 << kRoomBits * index));
    return room_in(room, index) == 0;
  }

  // The safe cells that win a board.
  [[nodiscard]] SUPERTRIS_INLINE Mask winning(int side, int board) const {
    return completing(marks_[side][board]) & safe_[side][board];
  }

  // A board's safe cells, without those that win nothing and lead to a decisive board.
  [[nodiscard]] SUPERTRIS_INLINE Mask worth_trying(int board) const {
    const Mask bearable = cells_avoiding(decisive(mover_ ^ 1) & ~bit(board), open_);
    return (safe_[mover_][board] & bearable) | winning(mover_, board);
  }

  SUPERTRIS_INLINE void find_decisive() {
    for (const int side : {kAttacker, kDefender}) {
      Mask boards = 0;
      for (const int board : Members(completing(won(side)) & open_)) {
        boards |= winning(side, board) != 0 ? bit(board) : 0;
      }
      for (const int trap : Members(traps(side ^ 1))) {
        // A move to its own board may close it, and one that wins a board may free the opponent.
        const Mask senders = senders_[side][trap] & ~bit(trap);
        Mask freeing = 0;
        for (const int board : Members(freedom_ ? senders : 0)) {
          freeing |= contains(winning(side, board), trap) ? bit(board) : 0;
        }
        boards |= senders ^ freeing;
      }
      decisive_[side] = static_cast<std::uint16_t>(boards);
    }
  }

  SUPERTRIS_INLINE void mark(int side, int board, int cell) {
    // `senders_` is `safe_` with boards and cells exchanged.
    const auto forbid = [&](int whom, const auto& table, int boards, int cells) {
      remove(safe_[whom], table[boards][cells]);
      remove(senders_[whom], table[cells][boards]);
    };
    key_[board / 3] |= std::uint64_t{bit(cell)} << (board % 3 * 18 + side * 9);
    marks_[side][board] |= static_cast<std::uint16_t>(bit(cell));
    forbid(kAttacker, kOneCell, board, cell);
    forbid(kDefender, kOneCell, board, cell);
    auto& [bands, stacks] = rooms_[side];
    if (fills(bands[board / 3], cell / 3)) forbid(side, kWholeRow, board / 3, cell / 3);
    if (fills(stacks[board % 3], cell % 3)) forbid(side, kWholeColumn, board % 3, cell % 3);
  }

  std::array<PerBoard, 2> marks_;
  std::array<PerBoard, 2> safe_;
  std::array<PerBoard, 2> senders_;
  std::array<std::uint64_t, 3> key_;  // The marks again, three boards to a word.
  std::array<std::array<std::array<Room, 3>, 2>, 2> rooms_;
  std::array<std::uint16_t, 2> won_;
  std::array<std::uint16_t, 2> decisive_;
  std::uint16_t open_;
  std::uint16_t allowed_;
  std::uint8_t mover_;
  std::uint8_t limit_;
  bool majority_;
  bool freedom_;
};

}  // namespace supertris::detail
