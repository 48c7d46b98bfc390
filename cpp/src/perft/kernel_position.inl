// A flat game with a board in each lane, kept up to date move by move.

struct Side {
  Cells marks;
  Cells winning;      // The cells that would win each board, taken ones included.
  Cells losing;       // Under sudoku, the cells whose row or column is full.
  LineCounts counts;  // Under sudoku.
  Mask won;
};

// The functions below fill a Position field by field, and never copy or clear one whole: compilers
// do that in narrow pieces, which stalls the wide loads that follow.
struct Position {
  Side mover;
  Side other;
  Cells empty;      // None in a closed or nested square.
  Counts size;      // The number of empty cells.
  Weights weights;  // `size` again, ready for subset sums.
  int free_moves;   // The number of moves that a free move offers.
  Mask open;
  Mask nested;  // The open nested games, which are empty.
};

SUPERTRIS_INLINE Cells full_line_cells(const LineCounts& counts, int row, int column) {
  return {load(kCellsOfRow[counts.is_row_full(row) ? row : 9]) |
          load(kCellsOfColumn[counts.is_column_full(column) ? column : 9])};
}

SUPERTRIS_INLINE void find_losing_cells(Side& side) {
  Cells cells = in_every_lane(0);
  for (int line = 0; line < 9; ++line) cells = cells | full_line_cells(side.counts, line, line);
  side.losing = cells;
}

template <class V>
SUPERTRIS_INLINE void set_up_side(Side& side, const Game& game, int index, const V& variant) {
  const auto& marks = game.marks[index];
  side.marks = side.winning = in_every_lane(0);
  for (int board = 0; board < 9; ++board) {
    side.marks = side.marks | where(lanes_in(bit(board)), in_every_lane(marks[board]));
    side.winning =
        side.winning | where(lanes_in(bit(board)), in_every_lane(completing(marks[board])));
  }
  side.won = game.won[index];
  if constexpr (V::kSudoku) {
    side.counts = LineCounts::none(variant.sudoku());
    for (int board = 0; board < 9; ++board) side.counts.add(board, marks[board]);
    find_losing_cells(side);
  }
}

template <class V>
SUPERTRIS_INLINE void set_up(Position& p, const State& state, const V& variant) {
  set_up_side(p.mover, state.game, state.side, variant);
  set_up_side(p.other, state.game, state.side ^ 1, variant);
  p.open = state.game.open;
  p.nested = V::kFractal ? p.open & state.game.nested : 0;
  p.empty = where(lanes_in(p.open ^ p.nested),
                  without(in_every_lane(kAll), p.mover.marks | p.other.marks));
  p.size = sizes_of(p.empty);
  p.free_moves = kEmptyGame[1] * size_of(p.nested);
  clear(p.weights);
  for (int board = 0; board < 9; ++board) {
    adjust(p.weights, p.weights, board, lane_of(p.size, board));
    p.free_moves += lane_of(p.size, board);
  }
}

template <class V>
SUPERTRIS_INLINE void copy_side(Side& to, const Side& from) {
  to.marks = from.marks;
  to.winning = from.winning;
  to.won = from.won;
  if constexpr (V::kSudoku) {
    to.losing = from.losing;
    to.counts.rows = from.counts.rows;
    to.counts.columns = from.counts.columns;
  }
}

template <class V>
SUPERTRIS_INLINE void pass_turn(Position& next, const Position& p) {
  copy_side<V>(next.mover, p.other);
  copy_side<V>(next.other, p.mover);
  next.open = p.open;
  next.nested = V::kFractal ? p.nested : 0;
}

// A move that leaves its board open. The caller updates sudoku's counts, with `count_mark`.
template <class V>
SUPERTRIS_INLINE void play_quiet(Position& next, const Position& p, int board, int cell) {
  const Flags here = lanes_in(bit(board));
  const Cells mark = where(here, cell_in_every_lane(cell));
  const Mask marks = lane_of(p.mover.marks, board) | bit(cell);
  pass_turn<V>(next, p);
  next.other.marks = p.mover.marks | mark;
  next.other.winning = p.mover.winning | where(here, in_every_lane(completing(marks)));
  next.empty = without(p.empty, mark);
  next.size = p.size + minus_one(here);
  adjust(next.weights, p.weights, board, -1);
  next.free_moves = p.free_moves - 1;
}

// The same for a move that wins or ties its board.
template <class V>
SUPERTRIS_INLINE void play_closing(Position& next, const Position& p, int board, bool wins) {
  const Flags here = lanes_in(bit(board));
  const int size = lane_of(p.size, board);
  pass_turn<V>(next, p);
  next.other.won = p.mover.won | (wins ? bit(board) : 0);
  next.empty = unless(here, p.empty);
  next.size = unless(here, p.size);
  adjust(next.weights, p.weights, board, -size);
  next.free_moves = p.free_moves - size;
  next.open = p.open ^ bit(board);
}

template <class V>
SUPERTRIS_INLINE void count_mark(Side& side, int board, int cell) {
  if constexpr (V::kSudoku) {
    side.counts.add(board, bit(cell));
    side.losing = side.losing |
                  full_line_cells(side.counts, board / 3 * 3 + cell / 3, board % 3 * 3 + cell % 3);
  }
}

// A move whose tied board is replaced by a nested game.
template <class V>
SUPERTRIS_INLINE void play_nesting(Position& next, const Position& p, int board) {
  play_closing<V>(next, p, board, false);
  next.open = p.open;
  next.nested |= bit(board);
  next.free_moves += kEmptyGame[1];
  if constexpr (V::kSudoku) {
    for (Side* side : {&next.mover, &next.other}) {
      side->counts.remove(board, lane_of(side->marks, board));
      find_losing_cells(*side);
    }
  }
}
