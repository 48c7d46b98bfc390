// Finding the clues of a duel under `sudoku`, compiled once for each kind of `Lanes`.

// The cells whose two partners on a line are both among `cells`. The lines start at `firsts`, and
// their cells are `step` apart.
SUPERTRIS_INLINE Boards third_cells(Boards cells, Mask firsts, int step) {
  const Boards first = cells & firsts;
  const Boards second = cells >> step & firsts;
  const Boards third = cells >> 2 * step;
  return (second & third) | (first & third) * bit(step) | (first & second) * bit(2 * step);
}

// The same on any line.
SUPERTRIS_INLINE Boards third_cells(Boards cells) {
  return third_cells(cells, kColumns[0], 1) | third_cells(cells, kRows[0], 3) |
         third_cells(cells, bit(0), 4) | third_cells(cells, bit(2), 2);
}

// What a side can do in each board, as far as its rows go, or its columns.
struct Capacity {
  SUPERTRIS_INLINE Capacity(Boards safe, const std::array<SudokuDuel::Room, 3>& rooms,
                            const std::array<Mask, 3>& lines) {
    const Boards room =
        among(lines[0], rooms[0]) | among(lines[1], rooms[1]) | among(lines[2], rooms[2]);
    SUPERTRIS_UNROLL
    for (int i = 0; i < 3; ++i) {
      const Boards in_line = room >> SudokuDuel::kRoomBits * i & SudokuDuel::kRoomField;
      marks = marks + where(safe & lines[i], in_line);
      filling = filling | (equal(in_line, 1) & lines[i]);
    }
  }

  Boards marks = 0;    // Those that would use up the safe cells, wherever they are made.
  Boards filling = 0;  // The cells at which a mark would be the last in its line.
};

// What a side can do in each board.
struct Outlook {
  SUPERTRIS_INLINE Outlook(const SudokuDuel& duel, int side) : safe(duel.safe(side)) {
    const Boards marks = duel.marks(side);
    const Mask won = duel.won(side);
    winning = third_cells(marks) & safe;
    const Boards usable = where(safe, marks | safe);
    const Boards on_lines = usable & third_cells(usable);
    const Boards begun = where(on_lines, lesser(sizes_of(on_lines & marks), 3) + 1);
    const Boards threats = where(winning, lesser(sizes_of(winning), 2) + 4);
    progress = threats | (begun & equal(winning, 0)) | among(won, kProgressSteps - 1);
    attainable = boards_with(progress);
    const Mask useful = kOnLinesAvoiding[kAll ^ attainable];
    role = among(useful, 1) + among(useful & completing(won), 1);

    const Capacity rows(safe, duel.rooms(side, SudokuDuel::kAcross), kRows);
    const Capacity columns(safe, duel.rooms(side, SudokuDuel::kDown), kColumns);
    capacity = lesser(rows.marks, columns.marks);
    filling = rows.filling | columns.filling;
  }

  Boards safe;
  Boards winning;  // The safe cells that win the board.
  Boards progress;
  Boards role;      // 0 on none of the side's lines of squares, 1 on some, 2 as the last of one.
  Boards capacity;  // The fewest marks in one direction that use up the safe cells.
  Boards filling;
  Mask attainable;  // The squares that it has won, or can win with safe cells.
};

// A side's moves in each board, by what the opponent could reply.
struct Choices {
  SUPERTRIS_INLINE Choices(const SudokuDuel& duel, int side, const Outlook& mine,
                           const Outlook& theirs) {
    cells = mine.safe & cells_avoiding(duel.decisive(side ^ 1), duel.open());
    good = sizes_of(cells);
    const Boards is_roomy = equal(lesser(lesser(good, mine.capacity), 3), 3);
    const Mask cramped = duel.open() & ~boards_with(is_roomy);
    calm = sizes_of(cells & cells_avoiding(boards_with(theirs.safe & cramped), duel.open()));
    quiet = sizes_of(without(cells, mine.filling));
    escapes = sizes_of(without(cells & duel.open(), duel.senders(side ^ 1)));
  }

  Boards cells;    // The safe ones that do not lead to a decisive board.
  Boards good;     // Their number,
  Boards calm;     // and those after which it cannot be sent to a board with little room,
  Boards quiet;    // that fill no row or column,
  Boards escapes;  // and after which it cannot be sent straight back.
};

class ClueWriter {
 public:
  explicit ClueWriter(SudokuClues& clues) : next_(clues.rows.data()) {}

  SUPERTRIS_INLINE void add(std::uint16_t row) { *next_++ = row; }

  // It writes seven numbers past the nine boards, so at least seven more clues must follow.
  SUPERTRIS_INLINE void add(Boards rows) {
    rows.write_to(next_);
    next_ += 9;
  }

 private:
  std::uint16_t* next_;
};

// The clues of a side's three bands of boards, or its three stacks. The quickest way to win is a
// siege: to send the opponent to one of them again and again, until their room there is used up.
// `sent_to` has the boards in which the side may have to make its next move.
SUPERTRIS_INLINE void describe_strips(const SudokuDuel& duel, int side, int direction, Mask sent_to,
                                      ClueWriter& clues) {
  const int waits = side ^ duel.mover();
  const auto& rooms = duel.rooms(side, direction);
  const auto& theirs = duel.rooms(side ^ 1, direction);
  const int room_to_send = theirs[0] + theirs[1] + theirs[2];
  SUPERTRIS_UNROLL
  for (int i = 0; i < 3; ++i) {
    const Mask strip = duel.open() & kLines[3 * direction + i];
    const int room = total_of(rooms[i]);
    const int sendings = SudokuDuel::room_in(room_to_send, i);
    clues.add(SudokuClues::RoomRows::at(waits, size_of(strip), kKindOfRoom[rooms[i]]));
    clues.add(SudokuClues::SiegeRows::capped(
        waits, room, size_of(strip), std::max(room - sendings + 1, 0), (strip & sent_to) != 0));
  }
}

// The clues that each side has.
SUPERTRIS_INLINE void describe_side(const SudokuDuel& duel, int side, const Outlook& outlook,
                                    const Choices& choices, Mask sent_to, ClueWriter& clues) {
  using Rows = SudokuClues;
  const unsigned waits = side ^ duel.mover();
  clues.add(capped(Rows::AccessRows{}, waits, among(duel.open(), 1) + sizes_of(outlook.safe),
                   outlook.capacity, sizes_of(duel.senders(side ^ 1))));
  clues.add(capped(Rows::EscapeRows{}, waits, choices.good, choices.escapes, choices.quiet,
                   choices.calm));

  const Mask won = duel.won(side);
  const Mask near = won | boards_with(outlook.winning);
  const Mask lines = kLinesWith<3>[outlook.attainable];
  clues.add(Rows::LineRows::capped(waits, size_of(lines), size_of(lines & kLinesWith<1>[won]),
                                   size_of(lines & kLinesWith<2>[won])));
  clues.add(Rows::NearLineRows::capped(waits, size_of(won), size_of(lines & kLinesWith<2>[near]),
                                       size_of(lines & kLinesWith<3>[near])));
  describe_strips(duel, side, SudokuDuel::kAcross, sent_to, clues);
  describe_strips(duel, side, SudokuDuel::kDown, sent_to, clues);
  int safe_cells = 0;
  SUPERTRIS_UNROLL
  for (int board = 0; board < 9; ++board) safe_cells += size_of(duel.safe(side)[board]);
  clues.add(Rows::SafeRows::at(waits, safe_cells / 2));
}

void find_clues(const SudokuDuel& duel, SudokuClues& found) {
  using Rows = SudokuClues;
  const int me = duel.mover();
  const Outlook mine(duel, me);
  const Outlook theirs(duel, me ^ 1);
  const Choices choices(duel, me, mine, theirs);
  const Choices replies(duel, me ^ 1, theirs, mine);
  // A free move reads a lane that is no board.
  const int target = target_of(duel.allowed());

  // The boards that a good move leads to, a quiet or winning one, and one that wins a board.
  Mask reached = 0;
  Mask reached_well = 0;
  Mask reached_winning = 0;
  int moves = 0;
  const Boards winning = choices.cells & mine.winning;
  const Boards strong = without(choices.cells, mine.filling) | winning;
  for (const int board : Members(duel.allowed())) {
    reached |= choices.cells[board];
    reached_well |= strong[board];
    reached_winning |= winning[board];
    moves += choices.good[board];
  }

  ClueWriter clues(found);
  describe_side(duel, me, mine, choices, bit(target), clues);
  describe_side(duel, me ^ 1, theirs, replies, reached, clues);
  clues.add(capped(Rows::SquareRows{}, mine.progress, theirs.progress, mine.role, theirs.role));
  clues.add(capped(Rows::DestinationRows{},
                   among(reached, 1) + among(reached_well, 1) + among(reached_winning, 1),
                   among(duel.open(), 1) + replies.good, replies.quiet, replies.escapes,
                   where(theirs.role, theirs.winning)));

  clues.add(Rows::LengthRows::capped(room_of(duel, me), room_of(duel, me) > room_of(duel, me ^ 1)));
  clues.add(Rows::ThreatRows::capped(size_of(duel.decisive(me)), size_of(duel.decisive(me ^ 1)),
                                     size_of(duel.open())));
  clues.add(Rows::RuleRows::at(me, duel.limit() - 1, duel.majority(), duel.freedom()));
  clues.add(Rows::ChoiceRows::capped(moves, target == kFreeTarget));
  clues.add(
      Rows::TargetRows::at(mine.progress[target], theirs.progress[target], mine.role[target]));
  clues.add(Rows::TargetAccessRows::capped(size_of(mine.safe[target]), mine.capacity[target],
                                           replies.good[target]));
  clues.add(Rows::TargetEscapeRows::capped(choices.good[target], choices.escapes[target],
                                           choices.quiet[target], choices.calm[target]));
}
