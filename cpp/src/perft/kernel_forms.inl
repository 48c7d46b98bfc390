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
// because the cell that was worth n[b] now frees. Weight these by the number of first moves in b
// that let the reply be in j: one for a cell that sends there, and one for each cell that frees
// (`add_quiet_rows`, `add_closing_rows`). Replies in b itself are left to `add_same_board`.
//
// In the example frees[0] = 2. Let O first play cell 0 of board 1, so that back = 1. If that move
// is quiet, 22 - 1 (2 + 1) = 19 sequences follow: cell by cell, 3 + 1 + 6 + 9. If it wins its
// board, 22 - 2 * 2 + (11 - 2 * 2 - 1) = 24 follow: 3 + 8 + 5 + 8.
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
  Cells closing;  // They close the board and not the game.
  Cells sending;  // Quiet or closing.
  Flags stays;    // Whether the board's own cell stays.
  Cells freeing_quietly;
  Cells freeing_by_closing;
  Counts quiet_free_count;  // The sizes of those two sets.
  Counts closing_free_count;
  Counts drop;          // Of a quiet move.
  Cells winning_exits;  // They end the game.
  Cells losing_exits;
};

// Each lane's board, as one player sees it.
struct Boards {
  Cells own_cell;
  Cells empty;
  Counts size;
  Cells winning;
  Cells losing;
  Flags is_decisive;  // Whether winning the board wins the game.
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
    add(fixed_replies(moves) + own_replies(moves, p_.size),
        where(lanes_in(squares), constant<1>()));
    return value_of(total_);
  }

  SUPERTRIS_INLINE int count_three(Mask squares) {
    add_three_plies(sort_moves(boards_of(p_.mover)), squares, kAll);
    return value_of(total_) + after_exits_;
  }

  // The position must be `before` after a quiet move in the own cell of `board`. That cell need not
  // be a sibling, or even empty: what the move changed is read only in that sibling's lane.
  SUPERTRIS_INLINE int count_siblings(const Position& before, int board, Mask siblings) {
    const Moves first = sort_moves(boards_of(p_.mover));
    add_returns(first, before, board, siblings & ~bit(board));
    add_three_plies(first, siblings, kAll ^ bit(board));
    return value_of(total_) + after_exits_;
  }

 private:
  static constexpr bool kNesting = V::kFractal && !Opening;

  SUPERTRIS_INLINE void add(Counts ways, Counts count) { add_products(total_, ways, count); }

  [[nodiscard]] SUPERTRIS_INLINE Boards boards_of(const Side& side) const {
    return {own_cells(),
            p_.empty,
            p_.size,
            side.winning,
            V::kSudoku ? side.losing : Cells{},
            Opening ? Flags{} : lanes_in(completing(side.won))};
  }

  // Of the boards that a move fills, those that a nested game would replace.
  [[nodiscard]] SUPERTRIS_INLINE Flags nesting(Flags fills) const {
    return V::kFractal ? where(fills, lanes_in(setting_.ties_nest() ? kAll : 0)) : Flags{};
  }

  [[nodiscard]] SUPERTRIS_INLINE Moves sort_moves(const Boards& boards) const {
    const Cells losing = boards.empty & boards.losing;
    const Cells winning = without(where(boards.is_decisive, boards.empty & boards.winning), losing);
    const Cells live = boards.empty ^ losing ^ winning;
    const Flags fills = is_equal(boards.size, constant<1>());
    const Flags nests = nesting(fills);
    const Cells closing = live & (boards.winning | all_cells_where(unless(nests, fills)));
    const Cells quiet = live ^ closing;
    const Cells closed = Opening ? Cells{} : in_every_lane(kAll ^ p_.open);
    const Cells not_sending = closed | boards.own_cell | (V::kFreedom ? boards.winning : Cells{});
    const Cells freeing_by_closing = closing & not_sending;
    return {closing,
            without(live, not_sending),
            holds(quiet, boards.own_cell),
            quiet & closed,
            freeing_by_closing,
            Opening ? Counts{} : sizes_of(quiet & closed),
            Opening && !V::kFreedom ? where(holds(closing, boards.own_cell), constant<1>())
                                    : sizes_of(freeing_by_closing),
            constant<1>() - where(nests, constant<kEmptyGame[1]>()),
            winning,
            losing};
  }

  [[nodiscard]] SUPERTRIS_INLINE Counts sent_replies(const Moves& moves) const {
    const Counts replies = subset_sums(moves.sending.bits, p_.weights);
    if (!kNesting || p_.nested == 0) return replies;
    return replies + sizes_of(moves.sending & in_every_lane(p_.nested)) * constant<kEmptyGame[1]>();
  }

  [[nodiscard]] static SUPERTRIS_INLINE Counts exit_replies(const Moves& moves, Counts after_win,
                                                            Counts after_loss) {
    const Counts replies = sizes_of(moves.winning_exits) * after_win;
    return V::kSudoku ? replies + sizes_of(moves.losing_exits) * after_loss : replies;
  }

  // The terms of `two` that an earlier move in the lane's own board does not change.
  [[nodiscard]] SUPERTRIS_INLINE Counts fixed_replies(const Moves& moves) const {
    if (!kNesting || !setting_.has_exits()) return sent_replies(moves);
    return sent_replies(moves) + exit_replies(moves, load(setting_.exits->replies(true)),
                                              load(setting_.exits->replies(false)));
  }

  // The other terms of `two`: those of the moves that stay or free.
  [[nodiscard]] SUPERTRIS_INLINE Counts own_replies(const Moves& moves, Counts size) const {
    const Counts total = splat(p_.free_moves);
    const Counts replies =
        where(moves.stays, size - moves.drop) + moves.closing_free_count * (total - size);
    return Opening ? replies : replies + moves.quiet_free_count * (total - moves.drop);
  }

  // The second move may be in the squares `allowed`, or in the board of the first.
  SUPERTRIS_INLINE void add_three_plies(const Moves& first, Mask squares, Mask allowed) {
    const Moves second = sort_moves(boards_of(p_.other));
    const Counts fixed = fixed_replies(second);
    add_same_board(first, second, fixed, lanes_in(squares));

    const Flags kept = lanes_in(allowed);
    const Counts in_nested =
        kNesting ? where(lanes_in(p_.nested), constant<kEmptyGame[2]>()) : Counts{};
    const Replies replies{where(kept, fixed + own_replies(second, p_.size) + in_nested),
                          where(kept, second.quiet_free_count + second.closing_free_count),
                          where(kept, second.sending), second.closing, second.drop};
    add_quiet_rows(first, replies, squares);
    add_closing_rows(first, replies, squares);
    if (kNesting && setting_.has_exits()) {
      add_exits(first.winning_exits, true, squares);
      if constexpr (V::kSudoku) add_exits(first.losing_exits, false, squares);
    }
  }

  // What the rows need to know of the second move.
  struct Replies {
    Counts two;
    Counts frees;
    Cells sending;
    Cells closing;
    Counts drop;
  };

  SUPERTRIS_INLINE void add_quiet_rows(const Moves& first, const Replies& replies, Mask squares) {
    const Cells sending = where(lanes_in(squares), without(first.sending, first.closing));
    // Both sums are negated, which saves an instruction a row.
    Counts ways{};
    Counts ways_back{};
    if constexpr (Opening) {
      // Nearly every board is wanted, and a fixed loop has no branch to mispredict.
      Cells senders{};
      SUPERTRIS_UNROLL
      for (int board = 0; board < 9; ++board) {
        const Flags row = lanes_in(lane_of(sending, board));
        ways = ways + minus_one(row);
        senders = senders | where(row, cell_in_every_lane(board));
      }
      ways_back = Counts{} - sizes_of(senders & replies.sending);
    } else {
      const Counts frees = first.quiet_free_count;
      for (const int board : Members(squares)) {
        const Counts row = minus_one(lanes_in(lane_of(sending, board))) -
                           unless(lanes_in(bit(board)), splat(lane_of(frees, board)));
        ways = ways + row;
        ways_back = ways_back + where(holds(replies.sending, cell_in_every_lane(board)), row);
      }
    }
    add(ways, replies.frees - replies.two);
    add(ways_back, constant<1>());
    if constexpr (V::kFractal) add_nesting_rows(first, replies, squares);
  }

  // The quiet rows took every drop as 1, which is 81 too many for a move that nests.
  SUPERTRIS_INLINE void add_nesting_rows(const Moves& first, const Replies& replies, Mask squares) {
    const Cells nesting_cells = unless(is_equal(first.drop, constant<1>()), p_.empty);
    for (const int board : Members(squares & nonempty_lanes(nesting_cells))) {
      const Counts row =
          row_of(without(first.sending, first.closing), first.quiet_free_count, board);
      const Flags back = holds(replies.sending, cell_in_every_lane(board));
      add(row * constant<kEmptyGame[1]>(), replies.frees - minus_one(back));
    }
  }

  SUPERTRIS_INLINE void add_closing_rows(const Moves& first, const Replies& replies, Mask squares) {
    for (const int board : Members(squares & nonempty_lanes(first.closing))) {
      const Cells back = cell_in_every_lane(board);
      const Counts size = splat(extract(p_.size, board));
      const Counts drop =
          replies.drop + where(holds(replies.closing, back), p_.size - replies.drop);
      const Counts freed =
          where(holds(replies.sending, back), splat(p_.free_moves) - size - size - drop);
      add(row_of(first.sending & first.closing, first.closing_free_count, board),
          replies.two - replies.frees * size + freed);
    }
  }

  // A board's *row*: how many of these moves in it let the reply be in each other square.
  [[nodiscard]] static SUPERTRIS_INLINE Counts row_of(Cells sending, Counts frees, int board) {
    return unless(lanes_in(bit(board)), splat(extract(frees, board))) -
           minus_one(lanes_in(extract(sending, board)));
  }

  // Two moves in one board. The first is quiet, and stays or frees: call those cells `taken`. Each
  // pairs with every second move except the one in the same cell.
  SUPERTRIS_INLINE void add_same_board(const Moves& first, const Moves& second, Counts fixed,
                                       Flags wanted) {
    Counts ways = where(wanted, first.quiet_free_count - minus_one(first.stays));
    Cells taken = where(wanted, first.freeing_quietly | where(first.stays, own_cells()));
    if constexpr (V::kFractal) {
      const Flags is_board = is_equal(first.drop, constant<1>());
      add(unless(is_board, ways), constant<kEmptyGame[2]>());
      ways = where(is_board, ways);
      taken = where(is_board, taken);
    }
    add(ways, fixed);
    if constexpr (!Opening || V::kFreedom) {
      add(ways * second.closing_free_count - sizes_of(taken & second.freeing_by_closing),
          splat(p_.free_moves) - p_.size);
    }
    if constexpr (!Opening) {
      // If the two moves fill the board, the second nests or else frees, even in the own cell.
      const Flags fills = is_equal(p_.size, constant<2>());
      const Flags nests = nesting(fills);
      const Counts change = where(nests, constant<kEmptyGame[1]>()) - constant<2>();
      const Counts after_free = splat(p_.free_moves) + change;
      add(ways * second.quiet_free_count - sizes_of(taken & second.freeing_quietly), after_free);
      add(where(second.stays, ways + minus_one(holds(taken, own_cells()))),
          p_.size + change + where(unless(nests, fills), after_free));
    }
    if (kNesting && setting_.has_exits()) {
      add(Counts{} - sizes_of(taken & second.winning_exits), load(setting_.exits->replies(true)));
      add(Counts{} - sizes_of(taken & second.losing_exits), load(setting_.exits->replies(false)));
    }
  }

  SUPERTRIS_INLINE void add_exits(Cells cells, bool mover_wins, Mask squares) {
    for (const int board : Members(squares & nonempty_lanes(cells))) {
      after_exits_ += size_of(extract(cells, board)) *
                      static_cast<int>(setting_.exits->after(mover_wins, board, 2));
    }
  }

  // Sibling c, a move in board c, and a move in `board` again. That one cannot send back to c,
  // since the sibling has taken that cell.
  SUPERTRIS_INLINE void add_returns(const Moves& first, const Position& before, int board,
                                    Mask siblings) {
    const Cells back = cell_in_every_lane(board);
    const Counts size = splat(lane_of(before.size, board)) - constant<1>();
    const Moves second =
        sort_moves({back, without(in_every_lane(lane_of(before.empty, board)), own_cells()), size,
                    Cells{load(kCompletingAfter[lane_of(before.mover.marks, board)])},
                    V::kSudoku ? in_every_lane(lane_of(before.mover.losing, board)) : Cells{},
                    Opening ? Flags{} : holds(in_every_lane(completing(before.mover.won)), back)});
    Counts two = sent_replies(second) + own_replies(second, size);
    if (kNesting && setting_.has_exits()) {
      two = two + exit_replies(second, splat(setting_.exits->replies(true).lane[board]),
                               splat(setting_.exits->replies(false).lane[board]));
    }
    const Counts frees = second.quiet_free_count + second.closing_free_count;
    const Flags sends_here = holds(first.sending, back);
    const Flags closes = holds(first.closing, back);
    add(where(lanes_in(siblings), first.quiet_free_count - minus_one(unless(closes, sends_here))),
        two - (V::kFractal ? frees * first.drop : frees));
    add(where(lanes_in(siblings), first.closing_free_count - minus_one(where(closes, sends_here))),
        two - frees * p_.size);
  }

  const Setting<V>& setting_;
  const Position& p_;
  Total total_{};
  int after_exits_ = 0;
};
