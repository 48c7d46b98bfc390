// A flat game in each lane, and the two moves that lead there from a `Base`.

// What the rules and the game's level mean for the count. It is the same in every lane.
struct Setting {
  bool freedom;
  bool ties_nest;
  Exits* exits;  // Null in the root game.
};

// A queued move. One with no cell changes nothing.
struct Step {
  Cells board;
  Cells cells;  // One cell, or the siblings that the lane stands for.
  Cells marks;  // The mover's, in that board.
};

// A move's board as its player saw it before the move.
struct Source {
  Cells board;
  Cells empty;
  Cells marks;
  Cells winning;
};

// A vector in memory, with room for a whole one to be stored from any of its lanes on.
struct Padded {
  alignas(64) std::array<Bits, std::size_t{2} * kLanes> values;
};

SUPERTRIS_INLINE Cells read(const Padded& padded) { return {load(padded.values.data())}; }
SUPERTRIS_INLINE Cells read(Cells cells) { return cells; }

struct Position : Base<Cells> {
  Mask squares;   // Those that may be open in some lane. The closed forms skip the others.
  Cells allowed;  // Where side 0 may move.
  Source source;  // The siblings' board, and none in a lane that stands for one position.
};

SUPERTRIS_INLINE Cells cells_in(const GameLines<Cells>& lines, int board) {
  return lines.in_band[board / 3] | lines.in_stack[board % 3];
}

// The cells of each line that has two or three of these cells. That makes the third one winning.
SUPERTRIS_INLINE Cells lines_with_two(Cells cells) {
  const Lanes m = cells.bits;
  const Lanes rows = ((m & m >> 1) | ((m | m >> 1) & m >> 2)) & constant<kColumns[0]>();
  const Lanes columns = ((m & m >> 3) | ((m | m >> 3) & m >> 6)) & constant<kRows[0]>();
  Cells lines = {rows * constant<kRows[0]>() | columns * constant<kColumns[0]>()};
  for (const Cells diagonal : {Cells{constant<kLines[6]>()}, Cells{constant<kLines[7]>()}}) {
    const Cells on_it = cells & diagonal;
    lines = lines | Cells{if_meet(on_it, Cells{on_it.bits - constant<1>()}, diagonal.bits)};
  }
  return lines;
}

// Which of a grid's three rows, or three columns, holds a cell.
SUPERTRIS_INLINE Cells line_through(Cells cell, const std::array<Mask, 3>& lines) {
  Lanes found{};
  for (const Mask line : lines) found = add_if_meet(found, cell, in_every_lane(line), splat(line));
  return {found};
}

SUPERTRIS_INLINE GameLines<Cells> after_marking(const Side<Padded>& side, Cells board, Cells cell) {
  GameLines<Cells> full;
  const Cells row = line_through(cell, kRows);
  const Cells column = line_through(cell, kColumns);
  for (int i = 0; i < 3; ++i) {
    const Cells in_band = {if_meet(board, in_every_lane(kRows[i]), row.bits)};
    const Cells in_stack = {if_meet(board, in_every_lane(kColumns[i]), column.bits)};
    full.in_band[i] = read(side.full.in_band[i]) | (read(side.filling.in_band[i]) & in_band);
    full.in_stack[i] = read(side.full.in_stack[i]) | (read(side.filling.in_stack[i]) & in_stack);
  }
  return full;
}

// A tied board has marks of both players in each row and column, so none stays full when it nests.
SUPERTRIS_INLINE GameLines<Cells> after_nesting(GameLines<Cells> full, Cells board) {
  for (int i = 0; i < 3; ++i) {
    full.in_band[i] = where(is_empty(board & in_every_lane(kRows[i])), full.in_band[i]);
    full.in_stack[i] = where(is_empty(board & in_every_lane(kColumns[i])), full.in_stack[i]);
  }
  return full;
}

// Plays side 0's move from the base, or side 1's after it. Neither ends the game. Siblings are
// played as one of them: as the board's own cell if that is one, since the closed forms read that
// board only for that sibling.
template <class V, bool Opening, class Set>
SUPERTRIS_INLINE void play(Position& p, const Base<Set>& before, const Base<Padded>& base,
                           const Setting& setting, int player, const Step& step) {
  Side<Cells>& side = p.sides[player];
  const Cells cell = choose(holds(step.cells, step.board), step.board, lowest_of(step.cells));
  const Cells lines = lines_with_two(step.marks | cell);
  const Cells winning = lines_with_two(step.marks);
  const Flags keeps_open = Opening ? always_if(true) : is_empty(cell & winning);
  const Cells gone = cell | unless(keeps_open, Cells{constant<kAll>()});
  Cells empty{};
  SUPERTRIS_UNROLL
  for (int board = 0; board < 9; ++board) {
    const Flags here = is_equal(step.board.bits, square_in_every_lane(board).bits);
    empty = empty | where(here, read(before.empty[board]));
    p.empty[board] = without(read(before.empty[board]), where(here, gone));
    side.winning[board] = read(base.sides[player].winning[board]) | where(here, lines);
  }
  const Cells won = unless(keeps_open, step.board);
  const Cells tied = Opening ? Cells{} : where(holds(cell, empty), step.board ^ won);
  side.won = read(base.sides[player].won) | won;
  p.open =
      without(read(before.open), won | unless(always_if(V::kFractal && setting.ties_nest), tied));
  if constexpr (V::kSudoku) {
    side.full = after_marking(base.sides[player], step.board, cell);
    if (V::kFractal && player == 1 && setting.ties_nest && any(tied)) {
      for (Side<Cells>& either : p.sides) either.full = after_nesting(either.full, tied);
    }
  }
  const Cells freeing = without(cell, p.open) | where(always_if(setting.freedom), won);
  p.allowed = choose(is_empty(freeing), step.cells, p.open);
  p.source = {unless(holds(cell, step.cells), step.board), empty, step.marks, winning};
}
