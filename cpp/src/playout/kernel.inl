// Bit-sliced playouts: every bit of the position is a Slice, which holds that bit for many games.
// One AND then acts on all of them, and no branch or address depends on a single game. The games
// start together and move in step, so the side to move is the same in all.
//
// Keep for each board its room: its empty cells if it takes marks, else 0. Then a ply is:
//
// 1. Count the moves, n. That is the target's room or, if that is 0, the total room: a closed
//    target and a free move are the same thing. Under `freedom` a won board leaves no target.
// 2. Draw a rank r below n, as streams.inl explains.
// 3. Find the board. In a free move, subtract each board's room from r in turn. The first that
//    makes it wrap holds the move, and r as it was just before is the rank within that board.
// 4. Find the cell in the same way, subtracting 1 for each empty cell. After wrapping to 15, the
//    rank cannot wrap again within nine cells.
// 5. Mark it, and update the room, the won squares and the results.
//
// A board or cell is chosen by nine slices, of which each game has one set. Reading is then an OR
// of nine ANDs. A finished game chooses no board, so nothing in it changes while the others go on.
// Steps 2 and 3 cost in proportion to the width of n, so each ply uses the least that fits.
//
// Without `playable`, `wild` and `fractal`, a square is open while it has room, and a tie is only a
// board whose room ran out. With any of them, step 5 also keeps track of the open squares. Under
// `fractal` a tie stops its game here, and dealer.hpp says how it goes on.

// The steps are kept out of line: each nearly fills the registers, and merged they spill.
class SlicedGames {
 public:
  // Every lane has this position, and none is playing yet.
  SUPERTRIS_NOINLINE SlicedGames(const State& start, const Rules& rules)
      : rules_(rules),
        tracks_open_(rules.playable || rules.wild || rules.fractal > 0),
        side_(start.side) {
    const Game& game = start.game;
    SUPERTRIS_KEEP_LOOP
    for (int side = 0; side < 2; ++side) {
      SUPERTRIS_KEEP_LOOP
      for (int board = 0; board < 9; ++board) assign(marks_[side][board], game.marks[side][board]);
      assign(won_[side], game.won[side]);
    }
    assign(open_, game.open);
    assign(nested_, game.nested);
    assign(target_, forced_board(start));
    count_room();
  }

  // Plays some lanes to the end. They are played in place, so call it on a copy.
  PlayoutResult play_out(Slice lanes, BlockStreams& streams) {
    Number<7> plies{};
    for (playing_ = lanes; any(playing_); play_ply(streams)) increment(plies, playing_);
    if (rules_.majority) decide_by_majority(without(lanes, wins_[0] | wins_[1]));
    PlayoutResult result;
    SUPERTRIS_KEEP_LOOP
    for (std::size_t i = 0; i < plies.size(); ++i) result.plies += count_games(plies[i]) << i;
    result.x_wins = count_games(wins_[0]);
    result.o_wins = count_games(wins_[1]);
    result.draws = count_games(lanes) - result.x_wins - result.o_wins;
    return result;
  }

  // Plays some lanes of the table for a round, and returns those that have stopped.
  Slice play_round(LaneTable& table, Slice lanes, GameStreams& streams) {
    load(table);
    Nine plies;
    Nine last_board{};
    Nine last_cell{};
    read_column(table.plies, plies);
    playing_ = lanes;
    for (int ply = 0; ply < kRoundPlies && any(playing_); ++ply) {
      const Slice moving = playing_;
      increment(plies, moving);
      play_ply(streams);
      const Slice stops = moving ^ playing_;
      SUPERTRIS_UNROLL
      for (int i = 0; i < 9; ++i) {
        last_board[i] = last_board[i] | (board_[i] & stops);
        last_cell[i] = last_cell[i] | (target_[i] & stops);
      }
    }
    store(table);
    write_column({wins_[0], wins_[1]}, table.winner);
    write_column(plies, table.plies);
    write_column(last_board, table.last_board);
    write_column(last_cell, table.last_cell);
    return lanes ^ playing_;
  }

 private:
  void load(const LaneTable& table) {
    for (int side = 0; side < 2; ++side) {
      for (int board = 0; board < 9; ++board) {
        read_column(table.marks[side][board], marks_[side][board]);
      }
      read_column(table.won[side], won_[side]);
    }
    read_column(table.open, open_);
    read_column(table.nested, nested_);
    read_column(table.target, target_);
    side_ = 0;
    assign(wins_, 0);
    count_room();
  }

  void store(LaneTable& table) const {
    for (int side = 0; side < 2; ++side) {
      for (int board = 0; board < 9; ++board) {
        write_column(marks_[side][board], table.marks[side][board]);
      }
      write_column(won_[side], table.won[side]);
    }
    write_column(open_, table.open);
    write_column(target_, table.target);
  }

  // Works out what the plies then keep up to date: the room, and the allowances of `sudoku`.
  SUPERTRIS_NOINLINE void count_room() {
    assign(total_room_, 0);
    SUPERTRIS_KEEP_LOOP
    for (int board = 0; board < 9; ++board) {
      const Slice takes_marks =
          rules_.playable ? without(in_all_games(true), nested_[board]) : open_[board];
      Nine room;
      for (int cell = 0; cell < 9; ++cell) {
        room[cell] = without(takes_marks, marks_[0][board][cell] | marks_[1][board][cell]);
      }
      room_[board] = sum_of(room);
      add(total_room_, room_[board]);
    }
    if (rules_.sudoku == 0) return;
    SUPERTRIS_KEEP_LOOP
    for (int side = 0; side < 2; ++side) {
      SUPERTRIS_KEEP_LOOP
      for (int line = 0; line < 9; ++line) {
        Nine row;
        Nine column;
        for (int i = 0; i < 9; ++i) {
          row[i] = marks_[side][line / 3 * 3 + i / 3][line % 3 * 3 + i % 3];
          column[i] = marks_[side][i / 3 * 3 + line / 3][i % 3 * 3 + line % 3];
        }
        row_allowance_[side][line] = allowance_after(row);
        column_allowance_[side][line] = allowance_after(column);
      }
    }
  }

  [[nodiscard]] SUPERTRIS_INLINE Number<4> allowance_after(const Nine& marks) const {
    Number<4> allowance;
    assign(allowance, static_cast<unsigned>(rules_.sudoku));
    subtract(allowance, sum_of(marks));
    return allowance;
  }

  template <class Streams>
  SUPERTRIS_INLINE void play_ply(Streams& streams) {
    count_moves();
    if (any(moves_[6])) {
      choose_board<7>(streams);
    } else if (any(moves_[5])) {
      choose_board<6>(streams);
    } else if (any(moves_[4])) {
      choose_board<5>(streams);
    } else if (any(is_free_)) {
      choose_board<4>(streams);
    } else {  // Early on, no game has a board to find.
      streams.template draw<4>(moves_, rank_);
      SUPERTRIS_UNROLL
      for (int board = 0; board < 9; ++board) board_[board] = target_[board] & playing_;
    }
    make_move();
  }

  SUPERTRIS_NOINLINE void make_move() {
    choose_cell();
    mark_cell();
    if (rules_.sudoku > 0) apply_sudoku();
    if (tracks_open_) {
      close_squares();
    } else {
      use_room(wins_board_);
      win_by_line(side_, won_[side_]);
      playing_ = playing_ & is_nonzero(total_room_);
    }
    if (rules_.freedom) {  // A game that has stopped keeps its last cell.
      const Slice is_freed = wins_board_ & playing_;
      for (Slice& target : target_) target = without(target, is_freed);
    }
    side_ ^= 1;
  }

  SUPERTRIS_NOINLINE void count_moves() {
    const Nine target = in_registers(target_);
    Number<4> in_target;
    SUPERTRIS_UNROLL
    for (int i = 0; i < 4; ++i) {
      Slice found = in_all_games(false);
      SUPERTRIS_UNROLL
      for (int board = 0; board < 9; ++board) found = found | (target[board] & room_[board][i]);
      in_target[i] = found;
    }
    is_free_ = without(playing_, is_nonzero(in_target));
    SUPERTRIS_UNROLL
    for (int i = 0; i < 7; ++i) {
      moves_[i] = (is_free_ & total_room_[i]) | (i < 4 ? in_target[i] : in_all_games(false));
    }
  }

  template <std::size_t Width, class Streams>
  SUPERTRIS_INLINE void choose_board(Streams& streams) {
    streams.template draw<Width>(moves_, rank_);
    find_board<Width>();
  }

  template <std::size_t Width>
  SUPERTRIS_NOINLINE void find_board() {
    Number<Width> rank;
    SUPERTRIS_UNROLL
    for (std::size_t i = 0; i < Width; ++i) rank[i] = rank_[i];
    const Slice is_forced = without(playing_, is_free_);
    Slice searching = is_free_;
    Number<4> within;
    SUPERTRIS_UNROLL
    for (int i = 0; i < 4; ++i) within[i] = rank[i] & is_forced;
    SUPERTRIS_KEEP_LOOP
    for (int board = 0; board < 8; ++board) {
      const Number<4> before = {rank[0], rank[1], rank[2], rank[3]};
      const Slice found = searching & subtract(rank, room_[board]);
      searching = searching ^ found;
      SUPERTRIS_UNROLL
      for (int i = 0; i < 4; ++i) within[i] = within[i] | (before[i] & found);
      board_[board] = found | (target_[board] & is_forced);
    }
    board_[8] = searching | (target_[8] & is_forced);
    SUPERTRIS_UNROLL
    for (int i = 0; i < 4; ++i) rank_[i] = within[i] | (rank[i] & searching);
  }

  // The chosen cell is the next target.
  SUPERTRIS_NOINLINE void choose_cell() {
    const Nine boards = in_registers(board_);
    Number<4> rank = {rank_[0], rank_[1], rank_[2], rank_[3]};
    const auto& mine = marks_[side_];
    const auto& theirs = marks_[side_ ^ 1];
    SUPERTRIS_KEEP_LOOP
    for (int cell = 0; cell < 9; ++cell) {
      Slice is_mine = boards[0] & mine[0][cell];
      Slice is_theirs = boards[0] & theirs[0][cell];
      SUPERTRIS_UNROLL
      for (int board = 1; board < 9; ++board) {
        is_mine = is_mine | (boards[board] & mine[board][cell]);
        is_theirs = is_theirs | (boards[board] & theirs[board][cell]);
      }
      const Slice chosen = decrement(rank, without(playing_, is_mine | is_theirs));
      target_[cell] = chosen;
      marks_in_board_[cell] = is_mine | chosen;
    }
    wins_board_ = holds_line(marks_in_board_);
    room_in_board_ = {rank_[0], rank_[1], rank_[2], rank_[3]};
    subtract(room_in_board_, rank);  // The rank fell by 1 for each empty cell.
  }

  SUPERTRIS_NOINLINE void mark_cell() {
    const Nine cells = in_registers(target_);
    auto& mine = marks_[side_];
    SUPERTRIS_KEEP_LOOP
    for (int board = 0; board < 9; ++board) {
      const Slice here = board_[board];
      SUPERTRIS_UNROLL
      for (int cell = 0; cell < 9; ++cell) {
        mine[board][cell] = mine[board][cell] | (here & cells[cell]);
      }
    }
  }

  // A mark uses up one of its row's and its column's allowance, and loses if there was none left.
  SUPERTRIS_NOINLINE void apply_sudoku() {
    const Nine cells = in_registers(target_);
    Slice loses = in_all_games(false);
    SUPERTRIS_KEEP_LOOP
    for (std::size_t outer = 0; outer < 3; ++outer) {
      const Slice band = in_row(board_, outer);
      const Slice stack = in_column(board_, outer);
      SUPERTRIS_UNROLL
      for (std::size_t inner = 0; inner < 3; ++inner) {
        const std::size_t line = 3 * outer + inner;
        loses = loses | decrement(row_allowance_[side_][line], band & in_row(cells, inner)) |
                decrement(column_allowance_[side_][line], stack & in_column(cells, inner));
      }
    }
    wins_[side_ ^ 1] = wins_[side_ ^ 1] | loses;
    playing_ = without(playing_, loses);  // The move loses even if it also completes a line.
  }

  static SUPERTRIS_INLINE Slice in_row(const Nine& chosen, std::size_t row) {
    return chosen[3 * row] | chosen[3 * row + 1] | chosen[3 * row + 2];
  }

  static SUPERTRIS_INLINE Slice in_column(const Nine& chosen, std::size_t column) {
    return chosen[column] | chosen[column + 3] | chosen[column + 6];
  }

  // A board loses one cell of room, or all of it if it is won. A tied board simply reaches 0.
  SUPERTRIS_NOINLINE void use_room(Slice wins_board) {
    Number<4> lost_room;
    // The bits of the room that change: all those set, or those that subtracting 1 reaches.
    Number<4> flipped;
    Slice borrow = without(playing_, wins_board);
    SUPERTRIS_UNROLL
    for (int i = 0; i < 4; ++i) {
      lost_room[i] = room_in_board_[i] & wins_board;
      flipped[i] = lost_room[i] | borrow;
      borrow = without(borrow, room_in_board_[i]);
    }
    lost_room[0] = flipped[0];
    Nine& won = won_[side_];
    SUPERTRIS_KEEP_LOOP
    for (int board = 0; board < 9; ++board) {
      const Slice here = board_[board];
      won[board] = won[board] | (here & wins_board);
      SUPERTRIS_UNROLL
      for (int i = 0; i < 4; ++i) room_[board][i] = room_[board][i] ^ (here & flipped[i]);
    }
    subtract(total_room_, lost_room);
  }

  SUPERTRIS_INLINE void win_by_line(int side, const Nine& squares) {
    const Slice wins_game = holds_line(squares) & playing_;
    wins_[side] = wins_[side] | wins_game;
    playing_ = playing_ ^ wins_game;
  }

  // Step 5 where the open squares are tracked.
  SUPERTRIS_NOINLINE void close_squares() {
    const Slice none = in_all_games(false);
    if (rules_.playable) {  // A won board keeps its room, and a later line in it wins nothing.
      Slice wins_board = none;
      SUPERTRIS_KEEP_LOOP
      for (int board = 0; board < 9; ++board) {
        const Slice is_won = board_[board] & open_[board] & wins_board_;
        won_[side_][board] = won_[side_][board] | is_won;
        wins_board = wins_board | is_won;
      }
      wins_board_ = wins_board;
    }
    use_room(rules_.playable ? none : wins_board_);
    Slice ties = none;
    SUPERTRIS_KEEP_LOOP
    for (int board = 0; board < 9; ++board) {
      const Slice not_won = without(open_[board], won_[side_][board]);
      open_[board] = not_won & is_nonzero(room_[board]);
      ties = ties | (not_won ^ open_[board]);
    }
    if (rules_.fractal > 0) playing_ = without(playing_, ties);
    if (rules_.wild) {
      SUPERTRIS_KEEP_LOOP
      for (const int side : {side_, side_ ^ 1}) {  // The mover wins if both have a line.
        Nine won_or_drawn;
        for (int square = 0; square < 9; ++square) {
          won_or_drawn[square] =
              without(in_all_games(true), open_[square] | won_[side ^ 1][square]);
        }
        win_by_line(side, won_or_drawn);
      }
    } else {
      win_by_line(side_, won_[side_]);
    }
    playing_ = playing_ & is_nonzero(open_);
  }

  void decide_by_majority(Slice undecided) {
    SUPERTRIS_KEEP_LOOP
    for (int side = 0; side < 2; ++side) {
      Number<4> theirs = sum_of(won_[side ^ 1]);
      wins_[side] = wins_[side] | (undecided & subtract(theirs, sum_of(won_[side])));
    }
  }

  Rules rules_;
  bool tracks_open_;
  int side_;

  // The position.
  std::array<std::array<Nine, 9>, 2> marks_;  // [side][board][cell]
  std::array<Nine, 2> won_;
  Nine open_;
  Nine nested_;
  std::array<Number<4>, 9> room_;
  Number<7> total_room_;
  Nine target_;
  // How many more marks `sudoku` allows: [side][row or column].
  std::array<std::array<Number<4>, 9>, 2> row_allowance_{};
  std::array<std::array<Number<4>, 9>, 2> column_allowance_{};
  Slice playing_{};
  std::array<Slice, 2> wins_{};

  // What one step of a ply hands to the next.
  Number<7> moves_{};
  Slice is_free_{};
  Number<7> rank_{};  // Among all the moves, and then within the board.
  Nine board_{};
  Nine marks_in_board_{};
  Number<4> room_in_board_{};  // Before the move.
  Slice wins_board_{};
};
