// The last three plies of perft in closed form, and a fourth for most moves.
//
// Write n[j] for the number of moves in square j, and T for their sum, which is what a free move
// offers. A move takes `drop` moves from its own square: 1 if it is *quiet*, all n[j] if it closes
// the board, and 1 - 81 if it ties a board that a nested game then replaces, which counts as quiet.
//
// TWO PLIES. A move in cell k of board j is followed by
//     n[k]           replies if it *sends* the opponent to another open square,
//     n[j] - drop    if it *stays* in its own board,
//     T - drop       if it *frees* the opponent,
// and by none if it ends the game, or by what `Exits` says if it ends a nested one. The options
// only change which cell does what (`sort_moves`). Over a board's cells that makes
//     two[j] = (sum of n[k] over sending cells) + stays (n[j] - drop)
//              + quiet frees (T - drop) + closing frees (T - n[j]).
//
// For example, let squares 0, 1 and 2 be open, with n = 4, 2 and 5, so that T = 11. X is to move in
// board 0, whose cells are numbered from 0 in reading order:
//     . . o     cell 0 stays                 n[0] - 1 =  3 replies
//     x x .     cell 1 sends                 n[1]     =  2
//     o o .     cell 5 closes and frees      T - n[0] =  7
//               cell 8 is quiet and frees    T - 1    = 10, so two[0] = 22.
//
// THREE PLIES. Put a first move in another board b before those two. It changes two[j] only through
// n[b] and T, so with frees[j] cells that free, and back = 1 if a cell of j sends to b, two[j]
// becomes
//     two[j] - drop (frees[j] + back)                         after a quiet move,
//     two[j] - n[b] frees[j] + back (T - 2 n[b] - its drop)   after a closing one,
// because the cell that was worth n[b] now frees. Weight these by b's *row*: the number of first
// moves in b that let the reply be in j, one for a cell that sends there and one for each cell that
// frees. `add_replies_in` takes every first move as quiet, with a drop of 1, and the rarer moves
// that close or nest are corrected afterwards. Replies in b itself are left to `add_same_board`.
//
// In the example frees[0] = 2. Let O first play cell 0 of board 1, so that back = 1. If that move
// is quiet, 22 - 1 (2 + 1) = 19 sequences follow: cell by cell, 3 + 1 + 6 + 9. If it wins its
// board, 22 - 2 * 2 + (11 - 2 * 2 - 1) = 24 follow: 3 + 8 + 5 + 8.
//
// FOUR PLIES. Call the quiet moves of a board a that name an open square *siblings*. The positions
// that they lead to differ only in which cell of a is taken, and that matters only to a later move
// in a. So one lane counts them all: sibling c stands for the first moves in board c. The sequences
// whose next move returns to a are left out of the rows, and `add_returns` counts them with board a
// as it is after each sibling.

// A board as one player sees it.
struct Board {
  Cells name;  // Its own cell, which is also its square.
  Cells empty;
  Counts size;
  Cells winning;
  Cells losing;
  Flags is_decisive;  // Whether winning the board wins the game.
};

// One player's moves in a board, sorted by what they do.
struct Moves {
  Cells closing;  // They close the board and not the game.
  Cells sending;  // Quiet or closing.
  Flags stays;    // Whether the board's own cell stays.
  Cells freeing_quietly;
  Cells freeing_by_closing;
  Counts quiet_frees;  // The sizes of those two sets.
  Counts closing_frees;
  Flags nests;          // Whether a quiet move ties the board, and a nested game replaces it.
  Cells winning_exits;  // They end the game.
  Cells losing_exits;
};

// What the rows need to know of the second moves in a square.
struct Replies {
  Counts two;
  Counts frees;
  Cells sending;
  Cells closing;  // Of the sending cells.
  Counts drop;
};

// `Opening` promises that every square is a board with three or more empty cells, and that the game
// is the root. That makes most terms zero.
template <class V, bool Opening>
class ClosedForms {
 public:
  SUPERTRIS_INLINE ClosedForms(const Setting& setting, const Position& position)
      : setting_(setting),
        p_(position),
        closed_(position.open ^ Cells{constant<kAll>()}),
        freedom_(always_if(setting.freedom)),
        ties_nest_(always_if(setting.ties_nest)),
        decisive_{lines_with_two(position.sides[0].won), lines_with_two(position.sides[1].won)} {}

  // The sum over all lanes.
  SUPERTRIS_INLINE std::uint64_t count() {
    for (const int index : Members(Opening ? kAll : p_.squares)) add_square(index);
    if constexpr (kNesting) {
      free_moves_ = free_moves_ + sizes_of(nested_) * constant<kEmptyGame[1]>();
      add(sizes_of(p_.allowed & nested_), constant<kEmptyGame[3]>());
    }
    for (Square& square : squares()) add_replies_in(square);
    for (const Square& square : squares()) {
      if (any(square.first.closing)) correct_closing_row(square);
      if (kNesting && any(square.first.nests)) correct_nesting_row(square);
    }
    if (any(p_.source.board)) add_returns();
    return static_cast<std::uint64_t>(value_of(total_)) + after_exits_;
  }

 private:
  static constexpr bool kNesting = V::kFractal && !Opening;
  // `add_replies_in` keeps two sums of at most 81 in a lane's two bytes. This is 1 in the upper.
  static constexpr int kOneWay = 256;

  struct Square {
    Cells name;
    Counts size;    // Zero in a nested game.
    Counts weight;  // The size, and kOneWay for each first move that frees.
    Moves first;    // None where the square is not allowed.
    Replies replies;
    int index;
  };

  SUPERTRIS_INLINE std::span<Square> squares() {
    return {squares_.data(), Opening ? 9 : square_count_};
  }
  SUPERTRIS_INLINE void add(Counts ways, Counts count) { add_products(total_, ways, count); }
  [[nodiscard]] SUPERTRIS_INLINE bool has_exits() const {
    return kNesting && setting_.exits != nullptr;
  }
  [[nodiscard]] SUPERTRIS_INLINE Cells closed() const { return Opening ? Cells{} : closed_; }

  template <int Size>
  [[nodiscard]] static SUPERTRIS_INLINE Flags has_size(Counts size) {
    return Opening ? Flags{} : is_equal(size, constant<Size>());
  }

  [[nodiscard]] SUPERTRIS_INLINE Flags is_decisive(Cells square, int player) const {
    return Opening ? Flags{} : holds(decisive_[player], square);
  }

  [[nodiscard]] SUPERTRIS_INLINE Board board_of(const Square& square, int player) const {
    const Side<Cells>& side = p_.sides[player];
    return {square.name,
            p_.empty[square.index],
            square.size,
            side.winning[square.index],
            V::kSudoku ? cells_in(side.full, square.index) : Cells{},
            is_decisive(square.name, player)};
  }

  // Of the boards that a move fills, those that a nested game would replace.
  [[nodiscard]] SUPERTRIS_INLINE Flags nesting(Flags fills) const {
    return kNesting ? where(ties_nest_, fills) : Flags{};
  }

  [[nodiscard]] static SUPERTRIS_INLINE Counts drop_of(const Moves& moves) {
    return constant<1>() - where(moves.nests, constant<kEmptyGame[1]>());
  }

  // This fills `moves` field by field, since compilers copy a whole struct in slow, narrow pieces.
  SUPERTRIS_INLINE void sort_moves(const Board& board, Moves& moves) const {
    moves.losing_exits = board.empty & board.losing;
    const Cells safe = board.empty ^ moves.losing_exits;
    moves.winning_exits = where(board.is_decisive, safe & board.winning);
    const Cells live = safe ^ moves.winning_exits;
    const Flags fills = has_size<1>(board.size);
    moves.closing = live & (board.winning | all_cells_where(unless(nesting(fills), fills)));
    const Cells quiet = live ^ moves.closing;
    const Cells not_sending =
        closed() | board.name | where(V::kFreedom ? freedom_ : Flags{}, board.winning);
    moves.sending = without(live, not_sending);
    moves.stays = holds(quiet, board.name);
    moves.freeing_quietly = quiet & closed();
    moves.freeing_by_closing = moves.closing & not_sending;
    moves.quiet_frees = Opening ? Counts{} : sizes_of(moves.freeing_quietly);
    moves.closing_frees = Opening && !V::kFreedom
                              ? if_meet(moves.closing, board.name, constant<1>())
                              : sizes_of(moves.freeing_by_closing);
    moves.nests = unless(is_empty(quiet), nesting(fills));
  }

  SUPERTRIS_INLINE void add_square(int index) {
    Square& square = squares_[square_count_++];
    square.index = index;
    square.name = square_in_every_lane(index);
    square.size = sizes_of(p_.empty[index]);
    free_moves_ = free_moves_ + square.size;
    if constexpr (kNesting) {
      nested_ = nested_ | where(is_empty(p_.empty[index]), p_.open & square.name);
    }
    Board board = board_of(square, 0);
    board.empty = where(holds(p_.allowed, square.name), board.empty);
    Moves& first = square.first;
    sort_moves(board, first);
    square.weight = square.size + (first.quiet_frees + first.closing_frees) * constant<kOneWay>();
    if (has_exits()) {
      add_exits(first.winning_exits, true, index);
      add_exits(first.losing_exits, false, index);
    }
  }

  SUPERTRIS_INLINE void add_exits(Cells first_moves, bool mover_wins, int board) {
    if (!any(first_moves)) return;
    Total moves{};
    add_products(moves, sizes_of(first_moves), constant<1>());
    after_exits_ += value_of(moves) * setting_.exits->after(mover_wins, board, 2);
  }

  // The replies to those of a board's second moves that end a nested game.
  [[nodiscard]] SUPERTRIS_INLINE Counts exit_replies(Cells winning, Cells losing, int board) const {
    if (!has_exits() || !any(winning | losing)) return Counts{};
    const auto replies = [&](bool mover_wins) {
      return static_cast<unsigned>(setting_.exits->after(mover_wins, board, 1));
    };
    return sizes_of(winning) * splat(replies(true)) + sizes_of(losing) * splat(replies(false));
  }

  // The sum of n over those of these squares that are nested games, and over all of them.
  [[nodiscard]] SUPERTRIS_INLINE Counts moves_in_games(Cells set) const {
    return kNesting ? sizes_of(set & nested_) * constant<kEmptyGame[1]>() : Counts{};
  }

  SUPERTRIS_INLINE Counts moves_in(Cells set) {
    Counts sum = moves_in_games(set);
    for (const Square& square : squares()) sum = add_if_meet(sum, set, square.name, square.size);
    return sum;
  }

  // The terms of `two` for the moves that stay or free.
  [[nodiscard]] SUPERTRIS_INLINE Counts own_replies(const Moves& moves, Counts size) const {
    return where(moves.stays, size - drop_of(moves)) + moves.closing_frees * (free_moves_ - size) +
           moves.quiet_frees * (free_moves_ - drop_of(moves));
  }

  // The rows leave out the siblings' board. `fixed` is the rest of `two`.
  SUPERTRIS_INLINE void sum_up(const Square& square, const Moves& second, Counts fixed,
                               Replies& replies) const {
    const Flags returns = holds(p_.source.board, square.name);
    Counts two = fixed + own_replies(second, square.size);
    if constexpr (kNesting) {
      two = add_if_meet(two, nested_, square.name, constant<kEmptyGame[2]>());
    }
    replies.two = unless(returns, two);
    replies.frees = unless(returns, second.quiet_frees + second.closing_frees);
    replies.sending = unless(returns, second.sending);
    replies.closing = replies.sending & second.closing;
    replies.drop = drop_of(second);
  }

  // The sequences whose second move is in this square. The loop over the other squares is the
  // kernel's hottest: its low bytes sum their sizes, and its high bytes their rows.
  SUPERTRIS_INLINE void add_replies_in(Square& square) {
    Moves second;
    sort_moves(board_of(square, 1), second);
    Counts all{};
    Counts sent{};
    for (const Square& other : squares()) {
      const Counts weight =
          add_if_meet(other.weight, other.first.sending, square.name, constant<kOneWay>());
      all = all + weight;
      sent = add_if_meet(sent, second.sending, other.name, weight);
    }
    const Counts fixed = (sent & constant<kOneWay - 1>()) + moves_in_games(second.sending) +
                         exit_replies(second.winning_exits, second.losing_exits, square.index);
    Replies& replies = square.replies;
    sum_up(square, second, fixed, replies);
    add((all - square.weight) >> 8, replies.two - replies.frees);
    add(sent >> 8, minus_one(is_empty(p_.source.board & square.name)));
    add_same_board(square, second, fixed);
  }

  // Two moves in one board. The first is quiet, and stays or frees: call those cells `taken`. Each
  // pairs with every second move except the one in the same cell.
  SUPERTRIS_INLINE void add_same_board(const Square& square, const Moves& second, Counts fixed) {
    const Moves& first = square.first;
    Counts ways = first.quiet_frees - minus_one(first.stays);
    Cells taken = first.freeing_quietly | where(first.stays, square.name);
    if constexpr (kNesting) {
      add(where(first.nests, ways), constant<kEmptyGame[2]>());
      ways = unless(first.nests, ways);
      taken = unless(first.nests, taken);
    }
    add(ways, fixed);
    if constexpr (Opening && !V::kFreedom) return;
    add(ways * second.closing_frees - sizes_of(taken & second.freeing_by_closing),
        free_moves_ - square.size);
    if constexpr (Opening) return;
    // If the two moves fill the board, the second nests or else frees, even in the own cell.
    const Flags fills = has_size<2>(square.size);
    const Counts change = where(nesting(fills), constant<kEmptyGame[1]>()) - constant<2>();
    const Counts after_free = free_moves_ + change;
    add(ways * second.quiet_frees - sizes_of(taken & second.freeing_quietly), after_free);
    add(where(second.stays, ways + minus_one(holds(taken, square.name))),
        square.size + change + where(unless(nesting(fills), fills), after_free));
    if (has_exits()) {
      add(exit_replies(taken & second.winning_exits, taken & second.losing_exits, square.index),
          constant<-1>());
    }
  }

  SUPERTRIS_INLINE void correct_closing_row(const Square& board) {
    const Cells sending = board.first.sending & board.first.closing;
    const Counts fewer = board.size - constant<1>();
    const Counts freed = free_moves_ - board.size - board.size + constant<1>();
    for (const Square& square : squares()) {
      if (&square == &board) continue;
      const Replies& replies = square.replies;
      const Counts drop = kNesting ? replies.drop : constant<1>();
      const Counts back = if_meet(replies.sending, board.name, freed - drop);
      add(add_if_meet(board.first.closing_frees, sending, square.name, constant<1>()),
          add_if_meet(back, replies.closing, board.name, drop - square.size) -
              fewer * replies.frees);
    }
  }

  // The drop of a move that nests is 81 less than 1. Under sudoku it also changes the replies, as
  // its board's marks leave the lines.
  SUPERTRIS_INLINE void correct_nesting_row(const Square& board) {
    const Cells nesting_board = where(board.first.nests, board.name);
    for (const Square& square : squares()) {
      if (&square == &board) continue;
      const Counts row = where(
          board.first.nests,
          add_if_meet(board.first.quiet_frees, board.first.sending, square.name, constant<1>()));
      Replies replies = square.replies;
      add(row,
          add_if_meet(replies.frees, replies.sending, board.name, constant<1>()) - replies.two);
      if constexpr (V::kSudoku) {
        Board cleared = board_of(square, 1);
        cleared.losing = cells_in(after_nesting(p_.sides[1].full, nesting_board), square.index);
        Moves second;
        sort_moves(cleared, second);
        const Counts exits = exit_replies(second.winning_exits, second.losing_exits, square.index);
        sum_up(square, second, moves_in(second.sending) + exits, replies);
      }
      const Counts changed = add_if_meet(replies.frees, replies.sending, board.name, constant<1>());
      add(row, replies.two + changed * constant<kEmptyGame[1] - 1>());
    }
  }

  // Sibling c, a move in board c, and a move in the siblings' board again. That one cannot send
  // back to c, since the sibling has taken that cell.
  SUPERTRIS_INLINE void add_returns() {
    const Source& source = p_.source;
    Board board{source.board,   source.empty, sizes_of(source.empty) - constant<1>(),
                source.winning, Cells{},      is_decisive(source.board, 1)};
    Counts after_win{};
    Counts after_loss{};
    if (V::kSudoku || has_exits()) {
      for (const Square& square : squares()) {
        const Flags here = holds(source.board, square.name);
        board.losing = board.losing | where(here, board_of(square, 1).losing);
        const Cells one_move = where(here, square.name);
        after_win = after_win + exit_replies(one_move, Cells{}, square.index);
        if constexpr (V::kSudoku) {
          after_loss = after_loss + exit_replies(Cells{}, one_move, square.index);
        }
      }
    }
    // The lines on which a sibling would make the third cell winning.
    std::array<Cells, 8> begun;
    for (std::size_t i = 0; i < begun.size(); ++i) {
      begun[i] = {if_meet(source.marks, in_every_lane(kLines[i]), splat(kLines[i]))};
    }
    // Unless winning the board ends the game or frees, all siblings leave the same sending cells.
    const bool sends_alike =
        !(V::kFreedom && setting_.freedom) && !any(where(board.is_decisive, source.board));
    const Counts sent = moves_in(without(source.empty, closed() | source.board | board.losing));
    for (const Square& sibling : squares()) {
      const auto& lines = kLinesThrough[sibling.index];
      board.empty = without(source.empty, sibling.name);
      board.winning =
          source.winning | begun[lines[0]] | begun[lines[1]] | begun[lines[2]] | begun[lines[3]];
      Moves second;
      sort_moves(board, second);
      Counts two = own_replies(second, board.size) +
                   (sends_alike ? sent - sibling.size : moves_in(second.sending));
      if (has_exits()) {
        two = two + sizes_of(second.winning_exits) * after_win +
              sizes_of(second.losing_exits) * after_loss;
      }
      const Moves& first = sibling.first;
      const Counts frees = second.quiet_frees + second.closing_frees;
      const Flags counts = unless(holds(source.board, sibling.name), has_source());
      const Cells closing = first.sending & first.closing;
      add(where(counts, add_if_meet(first.quiet_frees, first.sending ^ closing, source.board,
                                    constant<1>())),
          two - (kNesting ? frees * drop_of(first) : frees));
      add(where(counts, add_if_meet(first.closing_frees, closing, source.board, constant<1>())),
          two - frees * sibling.size);
    }
  }

  [[nodiscard]] SUPERTRIS_INLINE Flags has_source() const {
    return unless(is_empty(p_.source.board), always_if(true));
  }

  const Setting& setting_;
  const Position& p_;
  Cells closed_;
  Flags freedom_;
  Flags ties_nest_;
  std::array<Cells, 2> decisive_;  // The squares that would win the game, by side.
  Cells nested_{};
  Counts free_moves_{};
  Total total_{};
  std::uint64_t after_exits_ = 0;
  std::size_t square_count_ = 0;
  std::array<Square, 9> squares_;
};

template <class V, bool Opening>
SUPERTRIS_NOINLINE std::uint64_t count_three_plies(const Setting& setting, const Position& p) {
  return ClosedForms<V, Opening>(setting, p).count();
}
