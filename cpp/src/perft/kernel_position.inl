// A flat game with a board in each lane, kept up to date move by move.

SUPERTRIS_INLINE Lanes lanes_in(Mask squares) { return load(kLanesIn[squares]); }

// All ones where a lane's mask holds `flag`, which is one bit.
SUPERTRIS_INLINE Lanes holds(Lanes masks, Lanes flag) { return equal(masks & flag, flag); }

struct Side {
  Lanes marks;
  Lanes winning;      // The cells that would win each board, taken ones included.
  Lanes losing;       // Under sudoku, the cells whose row or column is full.
  LineCounts counts;  // Under sudoku.
  Mask won;
};

struct Position {
  Side mover;
  Side other;
  Lanes empty;      // None in a closed or nested square.
  Lanes size;       // The number of empty cells.
  Weights weights;  // `size` again, ready for subset sums.
  int free_moves;   // The number of moves that a free move offers.
  Mask open;
  Mask nested;  // The open nested games, which are empty.
};

SUPERTRIS_INLINE Lanes full_lines(const LineCounts& counts) {
  Lanes cells{};
  for (int line = 0; line < 9; ++line) {
    cells = cells | load(kCellsOfRow[counts.is_row_full(line) ? line : 9]) |
            load(kCellsOfColumn[counts.is_column_full(line) ? line : 9]);
  }
  return cells;
}

template <class V>
SUPERTRIS_INLINE Side side_of(const Game& game, int index, const V& variant) {
  LaneValues marks{};
  LaneValues winning{};
  Side side{};
  if constexpr (V::kSudoku) side.counts = LineCounts::none(variant.sudoku());
  for (int board = 0; board < 9; ++board) {
    marks.lane[board] = static_cast<std::int16_t>(game.marks[index][board]);
    winning.lane[board] = static_cast<std::int16_t>(completing(game.marks[index][board]));
    if constexpr (V::kSudoku) side.counts.add(board, game.marks[index][board]);
  }
  side.marks = load(marks);
  side.winning = load(winning);
  if constexpr (V::kSudoku) side.losing = full_lines(side.counts);
  side.won = game.won[index];
  return side;
}

template <class V>
SUPERTRIS_INLINE Position position_of(const State& state, const V& variant) {
  Position p{};
  p.mover = side_of(state.game, state.side, variant);
  p.other = side_of(state.game, state.side ^ 1, variant);
  p.open = state.game.open;
  p.nested = V::kFractal ? p.open & state.game.nested : 0;
  p.empty = without(splat(kAll), p.mover.marks | p.other.marks) & lanes_in(p.open ^ p.nested);
  p.size = sizes_of(p.empty);
  p.free_moves = kEmptyGame[1] * size_of(p.nested);
  for (int board = 0; board < 9; ++board) {
    p.weights = adjusted(p.weights, board, lane_of(p.size, board));
    p.free_moves += lane_of(p.size, board);
  }
  return p;
}

// After a move that leaves its board open, leaving sudoku's counts to `count_mark`.
SUPERTRIS_INLINE Position after_quiet(const Position& p, int board, int cell) {
  const Lanes here = lanes_in(bit(board));
  const Lanes mark = here & splat(bit(cell));
  const auto marks = static_cast<Mask>(lane_of(p.mover.marks, board)) | bit(cell);
  return {p.other,
          {p.mover.marks | mark, p.mover.winning | (here & splat(completing(marks))),
           p.mover.losing, p.mover.counts, p.mover.won},
          without(p.empty, mark),
          p.size + here,
          adjusted(p.weights, board, -1),
          p.free_moves - 1,
          p.open,
          p.nested};
}

// After a move that wins or ties its board, likewise.
SUPERTRIS_INLINE Position after_closing(const Position& p, int board, bool wins) {
  const Lanes here = lanes_in(bit(board));
  const int size = lane_of(p.size, board);
  return {p.other,
          {p.mover.marks, p.mover.winning, p.mover.losing, p.mover.counts,
           p.mover.won | (wins ? bit(board) : 0)},
          without(p.empty, here),
          without(p.size, here),
          adjusted(p.weights, board, -size),
          p.free_moves - size,
          p.open ^ bit(board),
          p.nested};
}

template <class V>
SUPERTRIS_INLINE void count_mark(Side& side, int board, int cell) {
  if constexpr (V::kSudoku) {
    const int row = board / 3 * 3 + cell / 3;
    const int column = board % 3 * 3 + cell % 3;
    side.counts.add(board, bit(cell));
    side.losing = side.losing | load(kCellsOfRow[side.counts.is_row_full(row) ? row : 9]) |
                  load(kCellsOfColumn[side.counts.is_column_full(column) ? column : 9]);
  }
}

// After a move whose tied board is replaced by a nested game.
template <class V>
SUPERTRIS_INLINE Position after_nesting(const Position& p, int board) {
  Position next = after_closing(p, board, false);
  next.open = p.open;
  next.nested |= bit(board);
  next.free_moves += kEmptyGame[1];
  if constexpr (V::kSudoku) {
    for (Side* side : {&next.mover, &next.other}) {
      side->counts.remove(board, static_cast<Mask>(lane_of(side->marks, board)));
      side->losing = full_lines(side->counts);
    }
  }
  return next;
}
