// Bit-sliced playouts: every bit of the position is a Slice, which holds that bit for many games.
// One AND then acts on all of them, and no branch or address depends on a single game. The games
// start together and move in step, so the side to move is the same in all.
//
// Keep for each board its room: its empty cells if it is open, else 0. Then a ply is:
//
// 1. Count the moves, n. That is the target's room or, if that is 0, the total room: a closed
//    target and a free move are the same thing. Under `freedom` a won board leaves no target.
// 2. Draw a rank r = floor(f * n), where the fraction f has the bits 0.f[19]...f[0]. By Horner's
//    rule f * n = (f[19] * n + (f[18] * n + ...) / 2) / 2. Rounding down after each halving changes
//    nothing, since floor((k + floor(x)) / 2) = floor((k + x) / 2) for a whole k. So 20 rounds of
//    "add n if the bit is set, and halve" give r exactly, in a number no wider than n.
// 3. Find the board. In a free move, subtract each board's room from r in turn. The first that
//    makes it wrap holds the move, and r as it was just before is the rank within that board.
// 4. Find the cell in the same way, subtracting 1 for each empty cell. After wrapping to 15, the
//    rank cannot wrap again within nine cells.
// 5. Mark it, and update the room, the won squares and the results.
//
// A board or cell is chosen by nine slices, of which each game has one set. Reading is then an OR
// of nine ANDs. A finished game chooses no board, so nothing in it changes while the others go on.
// Steps 2 and 3 cost in proportion to the width of n, so each ply uses the least that fits.

#include "playout/circuits.inl"

inline constexpr std::uint64_t kSliceGames = 8 * sizeof(Slice);

// The steps are kept out of line: each nearly fills the registers, and merged they spill.
class SlicedGames {
 public:
  SlicedGames(const State& start, const Rules& rules) : rules_(rules), side_(start.side) {
    const Game& game = start.game;
    unsigned total_room = 0;
    for (int board = 0; board < 9; ++board) {
      const unsigned room = contains(game.open, board) ? size_of(game.empty_cells(board)) : 0;
      assign(room_[board], room);
      total_room += room;
    }
    assign(total_room_, total_room);
    assign(target_, size_of(start.allowed) == 1 ? start.allowed : 0);
    for (int side = 0; side < 2; ++side) {
      for (int board = 0; board < 9; ++board) assign(marks_[side][board], game.marks[side][board]);
      assign(won_[side], game.won[side]);
      if (rules.sudoku > 0) set_allowances(game, side);
    }
  }

  // Plays at most kSliceGames games. They are played in place, so call it on a copy.
  PlayoutResult play(const GameRun& run) {
    assert(run.count <= kSliceGames && run.first % kBlockGames == 0);
    start(run);
    const Slice all = playing_;
    PlayoutResult result;
    for (; any(playing_); side_ ^= 1) {
      result.plies += count_games(playing_);
      play_ply();
    }
    if (rules_.majority) decide_by_majority(without(all, wins_[0] | wins_[1]));
    result.x_wins = count_games(wins_[0]);
    result.o_wins = count_games(wins_[1]);
    result.draws = run.count - result.x_wins - result.o_wins;
    return result;
  }

 private:
  void set_allowances(const Game& game, int side) {
    for (int line = 0; line < 9; ++line) {
      int in_row = 0;
      int in_column = 0;
      for (int i = 0; i < 3; ++i) {
        in_row += size_of(game.marks[side][line / 3 * 3 + i] & kRows[line % 3]);
        in_column += size_of(game.marks[side][line / 3 + 3 * i] & kColumns[line % 3]);
      }
      assign(row_allowance_[side][line], static_cast<unsigned>(rules_.sudoku - in_row));
      assign(column_allowance_[side][line], static_cast<unsigned>(rules_.sudoku - in_column));
    }
  }

  void start(const GameRun& run) {
    std::array<SliceWords, 3> seeds{};
    SliceWords used{};
    for (std::size_t block = 0; block * kBlockGames < run.count; ++block) {
      for (int word = 0; word < 3; ++word) {
        seeds[word][block] = block_seed(run.seed, run.first / kBlockGames + block, word);
      }
      const std::uint64_t left = run.count - block * kBlockGames;
      used[block] = left < kBlockGames ? (1ULL << left) - 1 : ~0ULL;
    }
    random_ = {slice_of(seeds[0]), slice_of(seeds[1]), slice_of(seeds[2]), every_word(1)};
    playing_ = slice_of(used);
  }

  SUPERTRIS_INLINE void play_ply() {
    count_moves();
    if (any(moves_[6])) {
      choose_board<7>();
    } else if (any(moves_[5])) {
      choose_board<6>();
    } else if (any(moves_[4])) {
      choose_board<5>();
    } else {
      choose_board<4>();
    }
    choose_cell();
    mark_cell();
    if (rules_.sudoku > 0) apply_sudoku();
    close_grids();
    if (rules_.freedom) {
      for (Slice& target : target_) target = without(target, wins_board_);
    }
  }

  SUPERTRIS_INLINE void count_moves() {
    Number<4> in_target;
    SUPERTRIS_UNROLL
    for (int i = 0; i < 4; ++i) {
      Slice found = in_all_games(false);
      SUPERTRIS_UNROLL
      for (int board = 0; board < 9; ++board) found = found | (target_[board] & room_[board][i]);
      in_target[i] = found;
    }
    is_free_ = without(playing_, is_nonzero(in_target));
    SUPERTRIS_UNROLL
    for (int i = 0; i < 7; ++i) {
      moves_[i] = (is_free_ & total_room_[i]) | (i < 4 ? in_target[i] : in_all_games(false));
    }
  }

  template <std::size_t Width>
  SUPERTRIS_NOINLINE void choose_board() {
    Number<Width> rank;
    SUPERTRIS_UNROLL
    for (Slice& slice : rank) slice = in_all_games(false);
    RandomBits random = random_;
    SUPERTRIS_KEEP_LOOP
    for (int i = 0; i < kSlicedBits; ++i) add_and_halve(rank, moves_, random.next());
    random_ = random;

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
    for (int i = 0; i < 4; ++i) rank_in_board_[i] = within[i] | (rank[i] & searching);
  }

  // The chosen cell is the next target.
  SUPERTRIS_NOINLINE void choose_cell() {
    Number<4> rank = {rank_in_board_[0], rank_in_board_[1], rank_in_board_[2], rank_in_board_[3]};
    const auto& mine = marks_[side_];
    const auto& theirs = marks_[side_ ^ 1];
    const Slice playing = playing_;
    SUPERTRIS_KEEP_LOOP
    for (int cell = 0; cell < 9; ++cell) {
      Slice is_mine = board_[0] & mine[0][cell];
      Slice is_theirs = board_[0] & theirs[0][cell];
      SUPERTRIS_UNROLL
      for (int board = 1; board < 9; ++board) {
        is_mine = is_mine | (board_[board] & mine[board][cell]);
        is_theirs = is_theirs | (board_[board] & theirs[board][cell]);
      }
      const Slice chosen = decrement(rank, without(playing, is_mine | is_theirs));
      target_[cell] = chosen;
      marks_in_board_[cell] = is_mine | chosen;
    }
    wins_board_ = holds_line(marks_in_board_);
  }

  SUPERTRIS_NOINLINE void mark_cell() {
    const Nine cells = {target_[0], target_[1], target_[2], target_[3], target_[4],
                        target_[5], target_[6], target_[7], target_[8]};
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
    Slice loses = in_all_games(false);
    for (std::size_t outer = 0; outer < 3; ++outer) {
      const Slice band = in_row(board_, outer);
      const Slice stack = in_column(board_, outer);
      SUPERTRIS_UNROLL
      for (std::size_t inner = 0; inner < 3; ++inner) {
        const std::size_t line = 3 * outer + inner;
        loses = loses | decrement(row_allowance_[side_][line], band & in_row(target_, inner)) |
                decrement(column_allowance_[side_][line], stack & in_column(target_, inner));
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
  SUPERTRIS_NOINLINE void close_grids() {
    const Slice wins_board = wins_board_;
    const Slice none = in_all_games(false);
    Number<4> lost_room = {without(playing_, wins_board), none, none, none};
    Nine& won = won_[side_];
    SUPERTRIS_KEEP_LOOP
    for (int board = 0; board < 9; ++board) {
      const Slice is_won = board_[board] & wins_board;
      won[board] = won[board] | is_won;
      Slice borrow = board_[board];
      SUPERTRIS_UNROLL
      for (int i = 0; i < 4; ++i) {
        const Slice before = room_[board][i];
        lost_room[i] = lost_room[i] | (before & is_won);
        room_[board][i] = without(before ^ borrow, is_won);
        borrow = without(borrow, before);
      }
    }
    subtract(total_room_, lost_room);
    const Slice wins_game = holds_line(won) & playing_;
    wins_[side_] = wins_[side_] | wins_game;
    playing_ = without(playing_, wins_game) & is_nonzero(total_room_);
  }

  // The circuits only subtract, so this compares the numbers of squares that each side has not won.
  void decide_by_majority(Slice undecided) {
    for (int side = 0; side < 2; ++side) {
      std::array<Number<4>, 2> not_won;
      for (int owner = 0; owner < 2; ++owner) {
        assign(not_won[owner], 9);
        for (const Slice& square : won_[owner]) decrement(not_won[owner], square);
      }
      wins_[side] = wins_[side] | (undecided & subtract(not_won[side], not_won[side ^ 1]));
    }
  }

  Rules rules_;
  int side_;
  RandomBits random_{};

  // The position.
  std::array<std::array<Nine, 9>, 2> marks_;  // [side][board][cell]
  std::array<Nine, 2> won_;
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
  Nine board_{};
  Number<4> rank_in_board_{};
  Nine marks_in_board_{};
  Slice wins_board_{};
};

inline PlayoutResult play_sliced(const State& start, const Rules& rules, const GameRun& run) {
  const SlicedGames unplayed(start, rules);
  PlayoutResult result;
  for (std::uint64_t done = 0; done < run.count; done += kSliceGames) {
    SlicedGames games = unplayed;
    result += games.play({run.seed, run.first + done, std::min(kSliceGames, run.count - done)});
  }
  return result;
}
