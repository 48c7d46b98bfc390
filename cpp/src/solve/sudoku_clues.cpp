#include "solve/sudoku_clues.hpp"

#include <algorithm>

namespace supertris::detail {
namespace {

// For a set of cells, the fields of a Room that belong to its rows, or to its columns.
constexpr auto room_fields(const std::array<Mask, 3>& lines) {
  return tabulate<SudokuDuel::Room>([&](Mask cells) {
    int fields = 0;
    for (int i = 0; i < 3; ++i) {
      if ((cells & lines[i]) != 0) fields |= SudokuDuel::kRoomField << SudokuDuel::kRoomBits * i;
    }
    return fields;
  });
}

constexpr auto kRowFields = room_fields(kRows);
constexpr auto kColumnFields = room_fields(kColumns);

// What one side can do in each board.
struct Outlook {
  SUPERTRIS_INLINE Outlook(const SudokuDuel& duel, int side) {
    const Mask their_traps = duel.traps(side ^ 1);
    Mask attainable = duel.won(side);
    SUPERTRIS_UNROLL
    for (int board = 0; board < 9; ++board) {
      const Mask safe = duel.safe(side, board);
      const Mask mine = duel.marks(side, board);
      const Mask on_lines = kOnLinesAvoiding[kAll ^ (mine | safe)];
      const int threats = size_of(duel.winning(side, board));
      const int steps = threats > 0     ? 4 + std::min(threats, 2)
                        : on_lines != 0 ? 1 + std::min(size_of(on_lines & mine), 3)
                                        : 0;
      progress[board] = static_cast<std::uint8_t>(contains(duel.won(side), board) ? 7 : steps);
      attainable |= steps != 0 ? bit(board) : 0;
      decisive |= duel.is_decisive(side, board, their_traps) ? bit(board) : 0;
      ways_to += kBitToNibble[safe];
      safe_cells += size_of(safe);
    }
    const Mask useful = kOnLinesAvoiding[kAll ^ attainable];
    roles = kBitToNibble[useful] + kBitToNibble[useful & completing(duel.won(side))];
  }

  std::array<std::uint8_t, 9> progress;
  Mask decisive = 0;  // The boards in which it would win at once.
  int safe_cells = 0;
  // A nibble for each square: the safe cells that lead to it,
  std::uint64_t ways_to = 0;
  std::uint64_t
      roles;  // and whether it is on none of the side's lines, on some, or the last of one.
};

// The sum of a Room's three fields.
constexpr int total_of(int room) {
  return room * SudokuDuel::kOneInEach >> 2 * SudokuDuel::kRoomBits & SudokuDuel::kRoomField;
}

// By a Room: its fields in any order, each up to 4.
constexpr auto kKindOfRoom = [] {
  std::array<std::uint8_t, kMaxSudoku * SudokuDuel::kOneInEach + 1> kinds{};
  for (std::size_t room = 0; room < kinds.size(); ++room) {
    const auto digit = [&](int index) {
      return 1 + std::min<std::size_t>(
                     room >> SudokuDuel::kRoomBits * index & SudokuDuel::kRoomField, 4);
    };
    kinds[room] = kKindOfLine[64 * digit(0) + 8 * digit(1) + digit(2)];
  }
  return kinds;
}();

// The fewest marks in one direction that can use up a side's safe cells in a board.
SUPERTRIS_INLINE int marks_to_exhaust(const SudokuDuel& duel, int side, int board) {
  const Mask safe = duel.safe(side, board);
  return std::min(total_of(duel.room_in_band(side, board / 3) & kRowFields[safe]),
                  total_of(duel.room_in_stack(side, board % 3) & kColumnFields[safe]));
}

// The cells of a board at which a side's mark would be the last in its row or column.
SUPERTRIS_INLINE Mask filling_cells(const SudokuDuel& duel, int side, int board) {
  Mask cells = 0;
  for (int i = 0; i < 3; ++i) {
    const auto is_last = [&](int room) {
      return (room >> SudokuDuel::kRoomBits * i & SudokuDuel::kRoomField) == 1;
    };
    cells |= is_last(duel.room_in_band(side, board / 3)) ? kRows[i] : 0;
    cells |= is_last(duel.room_in_stack(side, board % 3)) ? kColumns[i] : 0;
  }
  return cells;
}

constexpr int nibble(std::uint64_t nibbles, int index) {
  return static_cast<int>(nibbles >> 4 * index & 15);
}

}  // namespace

SudokuClues::SudokuClues(const SudokuDuel& duel) : head(std::clamp(duel.limit(), 2, 5) - 2) {
  int found = 0;
  const auto add = [&](std::uint16_t row) { rows[found++] = row; };

  // From here on, 0 stands for the mover and 1 for the opponent.
  const int me = duel.mover();
  const std::array<Outlook, 2> outlooks = {Outlook(duel, me), Outlook(duel, me ^ 1)};
  const auto& [mine, theirs] = outlooks;
  const Mask open = duel.open();
  // A good cell is safe, and does not send the opponent to a decisive board.
  const auto good_cells = [&](int who, int board) {
    const Mask decisive = outlooks[who ^ 1].decisive;
    return duel.safe(me ^ who, board) & (decisive != 0 ? open & ~decisive : kAll);
  };

  // For each square, the best kind of move to it: none, one that fills a line, quiet, or winning.
  Mask reached = 0;
  Mask quietly = 0;
  Mask winning = 0;
  int moves = 0;
  for (const int board : Members(duel.allowed())) {
    const Mask cells = good_cells(0, board);
    reached |= cells;
    quietly |= cells & ~filling_cells(duel, me, board);
    winning |= cells & duel.winning(me, board);
    moves += size_of(cells);
  }
  const std::uint64_t reach =
      kBitToNibble[reached] + kBitToNibble[quietly | winning] + kBitToNibble[winning];

  SUPERTRIS_UNROLL
  for (int board = 0; board < 9; ++board) {
    const int is_open = contains(open, board) ? 1 : 0;
    SUPERTRIS_UNROLL
    for (int who = 0; who < 2; ++who) {
      add(AccessRows::capped(who, is_open + size_of(duel.safe(me ^ who, board)),
                             marks_to_exhaust(duel, me ^ who, board),
                             nibble(outlooks[who ^ 1].ways_to, board)));
    }
    add(SquareRows::at(mine.progress[board], theirs.progress[board], nibble(mine.roles, board),
                       nibble(theirs.roles, board)));
    const int my_good = size_of(good_cells(0, board));
    const int their_good = size_of(good_cells(1, board));
    const Mask usable = duel.safe(0, board) | duel.safe(1, board);
    add(BalanceRows::capped(my_good, their_good, contains(duel.safe(me, board), board),
                            contains(duel.safe(me ^ 1, board), board),
                            (usable | duel.marks(0, board) | duel.marks(1, board)) == kAll));
    const int danger = theirs.progress[board] >= 5 ? 1 + nibble(theirs.roles, board) : 0;
    add(DestinationRows::capped(nibble(reach, board), is_open + their_good, danger, my_good));
  }

  std::array<int, 2> room{};
  SUPERTRIS_UNROLL
  for (int who = 0; who < 2; ++who) {
    SUPERTRIS_UNROLL
    for (const Mask line : kLines)
      add(LineRows::at(who, kind_of_line(outlooks[who].progress, line)));
    SUPERTRIS_UNROLL
    for (int i = 0; i < 3; ++i) {
      const int in_band = duel.room_in_band(me ^ who, i);
      add(RoomRows::at(who, size_of(open & detail::kRows[i]), kKindOfRoom[in_band]));
      add(RoomRows::at(who, size_of(open & kColumns[i]),
                       kKindOfRoom[duel.room_in_stack(me ^ who, i)]));
      room[who] += total_of(in_band);
    }
    add(SafeRows::at(who, outlooks[who].safe_cells / 2));
  }

  const bool is_free = size_of(duel.allowed()) > 1;
  const int target = lowest(duel.allowed());
  add(is_free ? TargetRows::at(7, 7, 0)
              : TargetRows::at(mine.progress[target], theirs.progress[target],
                               nibble(mine.roles, target)));
  add(ChoiceRows::capped(is_free, moves));
  add(ThreatRows::capped(size_of(mine.decisive), size_of(theirs.decisive), size_of(open)));
  add(LengthRows::capped(room[0], room[0] > room[1]));
  add(RuleRows::at(me, duel.limit() - 1, duel.majority(), duel.freedom()));
}

}  // namespace supertris::detail
