// Two, three and four plies of perft in closed form, with a board in each lane.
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
// THREE PLIES. Put a first move in another board b before those two. It changes two[j] only through
// n[b] and T, so with frees[j] cells that free, and back = 1 if a cell of j sends to b, two[j]
// becomes
//     two[j] - drop (frees[j] + back)                         after a quiet move,
//     two[j] - n[b] frees[j] + back (T - 2 n[b] - its drop)   after a closing one,
// because the cell that was worth n[b] now frees. Weight these by the number of first moves in b
// that let the reply be in j: one for a cell that sends there, and one for each cell that frees
// (`add_quiet_rows`, `add_closing_rows`). Replies in b itself are left to `add_same_board`.
//
// FOUR PLIES. Call the quiet moves of a board a that name an open square *siblings*. The positions
// that they lead to differ only in which cell of a is taken, and that matters only to a later move
// in a. So one three-ply count serves all siblings at once: sibling c is the lane of board c
// (`count_siblings`). The sequences whose third move returns to a are left out of it, and counted
// with lane c holding board a as it is after c (`add_returns`).
//
// `Opening` promises that no square is closed or nested and that no move leaves a nested game,
// which makes most terms zero.

// One player's moves in each lane's board, sorted by what they do.
struct Moves {
  Lanes closing;       // The cells that close the board and not the game.
  Lanes sending;       // Quiet or closing.
  Lanes staying;       // All ones if the board's own cell stays.
  Lanes quiet_free;    // The quiet cells that free.
  Lanes closing_free;  // The closing cells that free.
  Lanes quiet_frees;   // The sizes of those two sets.
  Lanes closing_frees;
  Lanes drop;           // Of a quiet move.
  Lanes winning_exits;  // The cells that end the game.
  Lanes losing_exits;
};

// Each lane's board, as one player sees it.
struct Boards {
  Lanes own_bit;
  Lanes empty;
  Lanes size;
  Lanes winning;
  Lanes losing;
  Lanes decisive;  // All ones if winning the board wins the game.
};

// What the game's level means for the count.
template <class V>
struct Setting {
  bool nests;
  Exits* exits;

  [[nodiscard]] SUPERTRIS_INLINE bool ties_nest() const { return V::kFractal && nests; }
  [[nodiscard]] SUPERTRIS_INLINE bool has_exits() const { return V::kFractal && exits != nullptr; }
};

template <class V, bool Opening>
class ClosedForms {
 public:
  SUPERTRIS_INLINE ClosedForms(const Setting<V>& setting, const Position& position)
      : setting_(setting), p_(position) {}

  // These count from the position's boards in `squares`; nested games are the caller's.
  SUPERTRIS_INLINE int count_two(Mask squares) {
    const Moves moves = sort_moves(boards_of(p_.mover));
    add(fixed_replies(moves) + own_replies(moves, p_.size), lanes_in(squares) & constant<1>());
    return value_of(total_);
  }

  SUPERTRIS_INLINE int count_three(Mask squares) {
    add_three_plies(sort_moves(boards_of(p_.mover)), squares, kAll);
    return value_of(total_) + after_exits_;
  }

  // The position must be `before` after a quiet move in the own cell of `board`. If that cell is
  // not a sibling, or not even empty, no harm is done: only that sibling reads what the move
  // changed.
  SUPERTRIS_INLINE int count_siblings(const Position& before, int board, Mask siblings) {
    const Moves first = sort_moves(boards_of(p_.mover));
    add_returns(first, before, board, siblings & ~bit(board));
    add_three_plies(first, siblings, kAll ^ bit(board));
    return value_of(total_) + after_exits_;
  }

 private:
  static constexpr bool kNesting = V::kFractal && !Opening;

  SUPERTRIS_INLINE void add(Lanes ways, Lanes count) { add_products(total_, ways, count); }

  [[nodiscard]] SUPERTRIS_INLINE Boards boards_of(const Side& side) const {
    return {load(kOwnBit),
            p_.empty,
            p_.size,
            side.winning,
            V::kSudoku ? side.losing : splat(0),
            Opening ? splat(0) : lanes_in(completing(side.won))};
  }

  // The lanes of `is_last`, which have one cell left, where a tie would nest.
  [[nodiscard]] SUPERTRIS_INLINE Lanes nesting(Lanes is_last) const {
    return V::kFractal ? is_last & lanes_in(setting_.ties_nest() ? kAll : 0) : splat(0);
  }

  [[nodiscard]] SUPERTRIS_INLINE Moves sort_moves(const Boards& boards) const {
    const Lanes losing = boards.empty & boards.losing;
    const Lanes winning = without(boards.empty & boards.winning & boards.decisive, losing);
    const Lanes live = boards.empty ^ losing ^ winning;
    const Lanes is_last = equal(boards.size, constant<1>());
    const Lanes nests = nesting(is_last);
    const Lanes closing = live & (boards.winning | (is_last ^ nests));
    const Lanes quiet = live ^ closing;
    const Lanes closed = Opening ? splat(0) : splat(kAll ^ p_.open);
    const Lanes not_sending = closed | boards.own_bit | (V::kFreedom ? boards.winning : splat(0));
    const Lanes closing_free = closing & not_sending;
    return {closing,
            without(live, not_sending),
            holds(quiet, boards.own_bit),
            quiet & closed,
            closing_free,
            Opening ? splat(0) : sizes_of(quiet & closed),
            Opening && !V::kFreedom ? equal(closing_free, boards.own_bit) & constant<1>()
                                    : sizes_of(closing_free),
            constant<1>() - (nests & constant<kEmptyGame[1]>()),
            winning,
            losing};
  }

  [[nodiscard]] SUPERTRIS_INLINE Lanes sent_replies(const Moves& moves) const {
    const Lanes replies = subset_sums(moves.sending, p_.weights);
    if (!kNesting || p_.nested == 0) return replies;
    return replies + sizes_of(moves.sending & splat(p_.nested)) * constant<kEmptyGame[1]>();
  }

  [[nodiscard]] static SUPERTRIS_INLINE Lanes exit_replies(const Moves& moves, Lanes after_win,
                                                           Lanes after_loss) {
    const Lanes replies = sizes_of(moves.winning_exits) * after_win;
    return V::kSudoku ? replies + sizes_of(moves.losing_exits) * after_loss : replies;
  }

  // The terms of `two` that do not depend on the lane's own board staying as it is...
  [[nodiscard]] SUPERTRIS_INLINE Lanes fixed_replies(const Moves& moves) const {
    if (!kNesting || !setting_.has_exits()) return sent_replies(moves);
    return sent_replies(moves) + exit_replies(moves, load(setting_.exits->replies(true)),
                                              load(setting_.exits->replies(false)));
  }

  // ...and those that do.
  [[nodiscard]] SUPERTRIS_INLINE Lanes own_replies(const Moves& moves, Lanes size) const {
    const Lanes total = splat(p_.free_moves);
    const Lanes replies =
        (moves.staying & (size - moves.drop)) + moves.closing_frees * (total - size);
    return Opening ? replies : replies + moves.quiet_frees * (total - moves.drop);
  }

  // The second move may be in the squares `allowed`, or in the board of the first.
  SUPERTRIS_INLINE void add_three_plies(const Moves& first, Mask squares, Mask allowed) {
    const Moves second = sort_moves(boards_of(p_.other));
    const Lanes fixed = fixed_replies(second);
    add_same_board(first, second, fixed, lanes_in(squares));

    const Lanes kept = lanes_in(allowed);
    const Lanes in_nested = kNesting ? lanes_in(p_.nested) & constant<kEmptyGame[2]>() : splat(0);
    const Replies replies{(fixed + own_replies(second, p_.size) + in_nested) & kept,
                          (second.quiet_frees + second.closing_frees) & kept, second.sending & kept,
                          second.closing, second.drop};
    add_quiet_rows(first, replies, squares);
    add_closing_rows(first, replies, squares);
    if (kNesting && setting_.has_exits()) {
      add_exits(first.winning_exits, true, squares);
      if constexpr (V::kSudoku) add_exits(first.losing_exits, false, squares);
    }
  }

  // What the rows need to know of the second move.
  struct Replies {
    Lanes two;
    Lanes frees;
    Lanes sending;
    Lanes closing;
    Lanes drop;
  };

  SUPERTRIS_INLINE void add_quiet_rows(const Moves& first, const Replies& replies, Mask squares) {
    LaneValues sending;
    store(sending, without(first.sending, first.closing) & lanes_in(squares));
    // Both sums are negative, as `lanes_in` and `holds` give -1 for each member.
    Lanes ways = splat(0);
    Lanes ways_back = splat(0);
    if constexpr (Opening) {
      // Nearly every board is wanted, and a fixed loop has no branch to mispredict.
      SUPERTRIS_UNROLL
      for (int board = 0; board < 9; ++board) {
        const Lanes row = lanes_in(static_cast<std::uint16_t>(sending.lane[board]));
        ways = ways + row;
        ways_back = ways_back | (row & load(kBitEverywhere[board]));
      }
      ways_back = splat(0) - sizes_of(ways_back & replies.sending);
    } else {
      LaneValues frees;
      store(frees, first.quiet_frees);
      for (const int board : Members(squares)) {
        const Lanes row = lanes_in(static_cast<std::uint16_t>(sending.lane[board])) -
                          without(splat(frees.lane[board]), lanes_in(bit(board)));
        ways = ways + row;
        ways_back = ways_back + (row & holds(replies.sending, load(kBitEverywhere[board])));
      }
    }
    add(ways, replies.frees - replies.two);
    add(ways_back, constant<1>());
    if constexpr (V::kFractal) add_nesting_rows(first, replies, squares);
  }

  // The quiet rows took every drop as 1, which is 81 too many for a move that nests.
  SUPERTRIS_INLINE void add_nesting_rows(const Moves& first, const Replies& replies, Mask squares) {
    const Lanes nesting_cells = without(p_.empty, equal(first.drop, constant<1>()));
    for (const int board : Members(squares & nonzero_lanes(nesting_cells))) {
      const Lanes row = row_of(without(first.sending, first.closing), first.quiet_frees, board);
      const Lanes back = holds(replies.sending, load(kBitEverywhere[board]));
      add(row * constant<kEmptyGame[1]>(), replies.frees - back);
    }
  }

  SUPERTRIS_INLINE void add_closing_rows(const Moves& first, const Replies& replies, Mask squares) {
    for (const int board : Members(squares & nonzero_lanes(first.closing))) {
      const Lanes flag = load(kBitEverywhere[board]);
      const Lanes size = splat(extract(p_.size, board));
      const Lanes drop = replies.drop + (holds(replies.closing, flag) & (p_.size - replies.drop));
      const Lanes freed =
          holds(replies.sending, flag) & (splat(p_.free_moves) - size - size - drop);
      add(row_of(first.sending & first.closing, first.closing_frees, board),
          replies.two - replies.frees * size + freed);
    }
  }

  // How many of a board's moves, given as in `Moves`, let the reply be in each other square.
  [[nodiscard]] static SUPERTRIS_INLINE Lanes row_of(Lanes sending, Lanes frees, int board) {
    return without(splat(extract(frees, board)), lanes_in(bit(board))) -
           lanes_in(static_cast<Mask>(extract(sending, board)));
  }

  // Two moves in one board. The first is quiet, and stays or frees: call those cells `taken`. Each
  // pairs with each second move, but for the one in the same cell.
  SUPERTRIS_INLINE void add_same_board(const Moves& first, const Moves& second, Lanes fixed,
                                       Lanes wanted) {
    Lanes ways = (first.quiet_frees - first.staying) & wanted;
    Lanes taken = (first.quiet_free | (first.staying & load(kOwnBit))) & wanted;
    if constexpr (V::kFractal) {
      const Lanes is_board = equal(first.drop, constant<1>());
      add(without(ways, is_board), constant<kEmptyGame[2]>());
      ways = ways & is_board;
      taken = taken & is_board;
    }
    add(ways, fixed);
    if constexpr (!Opening || V::kFreedom) {
      add(ways * second.closing_frees - sizes_of(taken & second.closing_free),
          splat(p_.free_moves) - p_.size);
    }
    if constexpr (!Opening) {
      // If the two moves fill the board, the second nests or else frees, even in the own cell.
      const Lanes fills = equal(p_.size, constant<2>());
      const Lanes nests = nesting(fills);
      const Lanes change = (nests & constant<kEmptyGame[1]>()) - constant<2>();
      const Lanes after_free = splat(p_.free_moves) + change;
      add(ways * second.quiet_frees - sizes_of(taken & second.quiet_free), after_free);
      add((ways + holds(taken, load(kOwnBit))) & second.staying,
          p_.size + change + ((fills ^ nests) & after_free));
    }
    if (kNesting && setting_.has_exits()) {
      add(splat(0) - sizes_of(taken & second.winning_exits), load(setting_.exits->replies(true)));
      add(splat(0) - sizes_of(taken & second.losing_exits), load(setting_.exits->replies(false)));
    }
  }

  SUPERTRIS_INLINE void add_exits(Lanes cells, bool mover_wins, Mask squares) {
    for (const int board : Members(squares & nonzero_lanes(cells))) {
      after_exits_ += size_of(static_cast<Mask>(extract(cells, board))) *
                      static_cast<int>(setting_.exits->after(mover_wins, board, 2));
    }
  }

  // Sibling c, a move in board c, and a move in `board` again. That one cannot send back to c,
  // since the sibling has taken that cell.
  SUPERTRIS_INLINE void add_returns(const Moves& first, const Position& before, int board,
                                    Mask siblings) {
    const Lanes flag = load(kBitEverywhere[board]);
    const Lanes size = splat(lane_of(before.size, board)) - constant<1>();
    const Moves second =
        sort_moves({flag, without(splat(lane_of(before.empty, board)), load(kOwnBit)), size,
                    load(kCompletingAfter[mask_in(before.mover.marks, board)]),
                    V::kSudoku ? splat(lane_of(before.mover.losing, board)) : splat(0),
                    Opening ? splat(0) : holds(splat(completing(before.mover.won)), flag)});
    Lanes two = sent_replies(second) + own_replies(second, size);
    if (kNesting && setting_.has_exits()) {
      two = two + exit_replies(second, splat(setting_.exits->replies(true).lane[board]),
                               splat(setting_.exits->replies(false).lane[board]));
    }
    const Lanes frees = second.quiet_frees + second.closing_frees;
    const Lanes sends_here = holds(first.sending, flag);
    const Lanes by_closing = holds(first.closing, flag);
    add((first.quiet_frees - without(sends_here, by_closing)) & lanes_in(siblings),
        two - (V::kFractal ? frees * first.drop : frees));
    add((first.closing_frees - (sends_here & by_closing)) & lanes_in(siblings),
        two - frees * p_.size);
  }

  const Setting<V>& setting_;
  const Position& p_;
  Total total_{};
  int after_exits_ = 0;
};
