// The last plies of perft in closed form, with a board in each lane.

#include "perft/kernel_position.inl"

// One player's moves in each lane's board, sorted by what they do.
struct Moves {
  Lanes closing;       // The cells that close the board and not the game.
  Lanes sending;       // The cells that send the opponent to another, open square.
  Lanes staying;       // All ones if the board's own cell sends the opponent back to it.
  Lanes quiet_free;    // The cells that give a free move and leave the board open...
  Lanes closing_free;  // ...and those that give one and close it.
  Lanes quiet_frees;   // How many there are of each.
  Lanes closing_frees;
  Lanes drop;           // How many moves a quiet move takes from its square.
  Lanes winning_exits;  // The cells that close the game.
  Lanes losing_exits;
};

// What a lane's board is, in the terms that `sort_moves` needs.
struct Boards {
  Lanes own_bit;
  Lanes empty;
  Lanes size;
  Lanes winning;
  Lanes losing;
  Lanes decisive;  // All ones if winning the board wins the game.
};

template <class V>
class LastPlies {
 public:
  LastPlies(const V& variant, int level, Exits* exits)
      : ties_nest_(variant.ties_nest(level)), exits_(exits) {}

  template <int Depth>
  std::uint64_t count(const Position& p, Mask squares) {
    if constexpr (Depth == 2) {
      Total total{};
      const Moves moves = sort_moves<false>(p, boards_of<false>(p, p.mover));
      add_products(total, splat(1) & lanes_in(squares),
                   fixed_replies<false>(p, moves) + own_replies<false>(p, moves, p.size));
      return static_cast<std::uint64_t>(value_of(total));
    } else if constexpr (Depth == 3) {
      Sum sum{};
      add_three(sum, p, squares);
      return sum.value();
    } else if constexpr (Depth == 4) {
      return is_opening(p) ? four<true>(p, squares) : four<false>(p, squares);
    } else {
      return in_nested_games<Depth>(p, squares) + by_playing<Depth>(p, squares);
    }
  }

 private:
  template <int Depth>
  SUPERTRIS_NOINLINE std::uint64_t by_playing(const Position& p, Mask squares) {
    std::uint64_t total = 0;
    for (const int board : Members(squares)) {
      for (const int cell : Members(static_cast<Mask>(lane_of(p.empty, board)))) {
        Position next;
        const Mask replies = play<Depth>(p, board, cell, next, total);
        if (replies != 0) total += count<Depth - 1>(next, replies);
      }
    }
    return total;
  }

  [[nodiscard]] SUPERTRIS_INLINE Mask boards_that_reset_lines(const Position& p) const {
    return V::kSudoku && ties_nest() ? nonzero_lanes(equal(p.size, splat(1)) & splat(1)) : 0;
  }

  struct Sum {
    Total lanes;
    std::uint64_t rest;

    [[nodiscard]] SUPERTRIS_INLINE std::uint64_t value() const {
      return static_cast<std::uint64_t>(value_of(lanes)) + rest;
    }
  };

  [[nodiscard]] bool ties_nest() const { return V::kFractal && ties_nest_; }
  [[nodiscard]] bool has_exits() const { return V::kFractal && exits_ != nullptr; }

  [[nodiscard]] SUPERTRIS_INLINE bool is_opening(const Position& p) const {
    return p.open == kAll && !(V::kFractal && p.nested != 0) && !(V::kSudoku && has_exits());
  }

  template <int Depth>
  static SUPERTRIS_INLINE std::uint64_t in_nested_games(const Position& p, Mask squares) {
    return V::kFractal ? static_cast<std::uint64_t>(kEmptyGame[Depth] * size_of(squares & p.nested))
                       : 0;
  }

  // Plays one move. Returns the squares for the reply, or none if the game closed.
  template <int Depth>
  SUPERTRIS_INLINE Mask play(const Position& p, int board, int cell, Position& next,
                             std::uint64_t& total) {
    const bool loses = V::kSudoku && contains(lane_of(p.mover.losing, board), cell);
    const bool wins = contains(lane_of(p.mover.winning, board), cell);
    if (loses || (wins && contains(completing(p.mover.won), board))) {
      if (has_exits()) total += exits_->after(!loses, board, Depth - 1);
      return 0;
    }
    if (!wins && lane_of(p.size, board) > 1) {
      next = after_quiet(p, board, cell);
      count_mark<V>(next.other, board, cell);
    } else if (wins || !ties_nest()) {
      next = after_closing(p, board, wins);
      count_mark<V>(next.other, board, cell);
    } else {
      next = after_nesting<V>(p, board);
    }
    return contains(next.open, cell) && !(V::kFreedom && wins) ? bit(cell) : next.open;
  }

  template <bool Opening>
  SUPERTRIS_NOINLINE std::uint64_t four(const Position& p, Mask squares) {
    Sum sum{{}, Opening ? 0 : in_nested_games<4>(p, squares)};
    for (const int board : Members(squares)) {
      const auto cells = static_cast<Mask>(lane_of(p.empty, board));
      Mask siblings = cells & p.open & ~static_cast<Mask>(lane_of(p.mover.winning, board));
      if constexpr (V::kSudoku) siblings &= ~p.mover.counts.filling_cells(board);
      if (V::kSudoku && ties_nest()) {
        siblings &= ~boards_that_reset_lines(p) & ~(lane_of(p.size, board) == 2 ? bit(board) : 0);
      }
      if (lane_of(p.size, board) == 1) siblings = 0;
      if (siblings != 0) add_siblings<Opening>(sum, p, board, siblings);
      for (const int cell : Members(cells ^ siblings)) {
        Position next;
        const Mask replies = play<4>(p, board, cell, next, sum.rest);
        if (replies != 0) add_three(sum, next, replies);
      }
    }
    return sum.value();
  }

  SUPERTRIS_NOINLINE void add_three(Sum& sum, const Position& p, Mask squares) {
    if constexpr (V::kSudoku && V::kFractal) {
      if (const Mask resetting = squares & boards_that_reset_lines(p); resetting != 0) {
        sum.rest += by_playing<3>(p, resetting);
        squares ^= resetting;
      }
    }
    if (V::kSudoku && is_opening(p)) {
      add_three_outside<true>(sum, p, squares, 0, sort_moves<true>(p, boards_of<true>(p, p.mover)));
    } else {
      add_three_outside<false>(sum, p, squares, 0,
                               sort_moves<false>(p, boards_of<false>(p, p.mover)));
    }
  }

  template <bool Opening>
  SUPERTRIS_INLINE void add_siblings(Sum& sum, const Position& before, int board, Mask siblings) {
    const Position p = after_quiet(before, board, board);
    const Moves first = sort_moves<Opening>(p, boards_of<Opening>(p, p.mover));
    add_three_outside<Opening>(sum, p, siblings, bit(board), first);

    const Lanes own_bit = splat(bit(board));
    const Boards revisited{own_bit,
                           without(splat(lane_of(before.empty, board)), load(kOwnBit)),
                           splat(lane_of(before.size, board) - 1),
                           load(kCompletingAfter[lane_of(before.mover.marks, board)]),
                           V::kSudoku ? splat(lane_of(before.mover.losing, board)) : Lanes{},
                           splat(contains(completing(before.mover.won), board) ? -1 : 0)};
    const Moves second = sort_moves<Opening>(p, revisited);
    Lanes two = sent_replies<Opening>(p, second) + own_replies<Opening>(p, second, revisited.size);
    if (!Opening && has_exits()) {
      two = two + sizes_of(second.winning_exits) * splat(exits_->replies(true).lane[board]);
      if constexpr (V::kSudoku) {
        two = two + sizes_of(second.losing_exits) * splat(exits_->replies(false).lane[board]);
      }
    }
    const Lanes frees = second.quiet_frees + second.closing_frees;
    const Lanes wanted = lanes_in(siblings & ~bit(board));
    const Lanes quiet_ways =
        first.quiet_frees - holds(without(first.sending, first.closing), own_bit);
    const Lanes closing_ways = first.closing_frees - holds(first.sending & first.closing, own_bit);
    add_products(sum.lanes, quiet_ways & wanted, two - times_drop(frees, first));
    add_products(sum.lanes, closing_ways & wanted, two - frees * p.size);
  }

  template <bool Opening>
  static SUPERTRIS_INLINE Boards boards_of(const Position& p, const Side& side) {
    return {load(kOwnBit), p.empty,     p.size,
            side.winning,  side.losing, Opening ? Lanes{} : lanes_in(completing(side.won))};
  }

  template <bool Opening>
  [[nodiscard]] SUPERTRIS_INLINE Moves sort_moves(const Position& p, const Boards& boards) const {
    Moves moves{};
    Lanes live = boards.empty;
    if constexpr (V::kSudoku) {
      moves.losing_exits = live & boards.losing;
      live = live ^ moves.losing_exits;
    }
    if constexpr (!Opening) {
      moves.winning_exits = live & boards.winning & boards.decisive;
      live = live ^ moves.winning_exits;
    }
    const Lanes is_last = equal(boards.size, splat(1));
    const Lanes nests = V::kFractal ? is_last & splat(ties_nest() ? -1 : 0) : Lanes{};
    moves.drop = splat(1) - (nests & splat(kEmptyGame[1]));
    moves.closing = live & (boards.winning | (is_last ^ nests));
    const Lanes quiet = live ^ moves.closing;
    const Lanes closed = Opening ? Lanes{} : splat(kAll ^ p.open);
    const Lanes liberating = V::kFreedom ? boards.winning : Lanes{};
    moves.quiet_free = quiet & closed;
    moves.closing_free = moves.closing & (closed | boards.own_bit | liberating);
    moves.sending = without(live, closed | boards.own_bit | liberating);
    moves.staying = holds(quiet, boards.own_bit);
    if constexpr (!Opening) moves.quiet_frees = sizes_of(moves.quiet_free);
    moves.closing_frees = Opening && !V::kFreedom ? Lanes{} - holds(moves.closing, boards.own_bit)
                                                  : sizes_of(moves.closing_free);
    return moves;
  }

  static SUPERTRIS_INLINE Lanes times_drop(Lanes number, const Moves& moves) {
    return V::kFractal ? number * moves.drop : number;
  }

  template <bool Opening>
  static SUPERTRIS_INLINE Lanes sent_replies(const Position& p, const Moves& moves) {
    Lanes replies = subset_sums(moves.sending, p.weights);
    if (V::kFractal && !Opening && p.nested != 0) {
      replies = replies + sizes_of(moves.sending & splat(p.nested)) * splat(kEmptyGame[1]);
    }
    return replies;
  }

  template <bool Opening>
  static SUPERTRIS_INLINE Lanes own_replies(const Position& p, const Moves& moves, Lanes size) {
    const Lanes total = splat(p.free_moves);
    Lanes replies = (moves.staying & (size - moves.drop)) + moves.closing_frees * (total - size);
    if constexpr (!Opening) replies = replies + moves.quiet_frees * (total - moves.drop);
    return replies;
  }

  template <bool Opening>
  SUPERTRIS_INLINE void add_three_outside(Sum& sum, const Position& p, Mask squares, Mask skipped,
                                          const Moves& first) {
    const Moves second = sort_moves<Opening>(p, boards_of<Opening>(p, p.other));
    const Lanes fixed = fixed_replies<Opening>(p, second);
    if constexpr (V::kFractal && !Opening) {
      sum.rest += in_nested_games<3>(p, squares);
      if (has_exits()) add_exits(sum, squares, first);
    }
    add_same_board<Opening>(sum, p, squares, first, second, fixed);

    const Lanes kept = lanes_in(kAll ^ skipped);
    const Lanes two = (fixed + own_replies<Opening>(p, second, p.size)) & kept;
    const Lanes frees = (second.quiet_frees + second.closing_frees) & kept;
    const Lanes sending = second.sending & kept;

    const Lanes quiet_sending = without(first.sending, first.closing);
    const Lanes after_quiet = frees - two;
    for (const int board : Members(squares)) {
      Lanes ways = lanes_in(static_cast<Mask>(lane_of(quiet_sending, board)));
      if constexpr (!Opening) {
        ways = without(ways - splat(lane_of(first.quiet_frees, board)), lanes_in(bit(board)));
      }
      const Lanes sends_back = holds(sending, splat(bit(board)));
      if constexpr (V::kFractal) {
        add_products(sum.lanes, ways,
                     (frees - sends_back) * splat(lane_of(first.drop, board)) - two);
      } else {
        add_products(sum.lanes, ways, after_quiet - sends_back);
      }
    }

    const Lanes closing_sending = first.sending & first.closing;
    for (const int board : Members(squares & nonzero_lanes(first.closing))) {
      const Lanes flag = splat(bit(board));
      const Lanes size = splat(lane_of(p.size, board));
      const Lanes ways = without(splat(lane_of(first.closing_frees, board)) -
                                     lanes_in(static_cast<Mask>(lane_of(closing_sending, board))),
                                 lanes_in(bit(board)));
      const Lanes drop = second.drop + (holds(second.closing, flag) & (p.size - second.drop));
      const Lanes freed = holds(sending, flag) & (splat(p.free_moves) - size - size - drop);
      add_products(sum.lanes, ways, two - frees * size + freed);
    }
  }

  template <bool Opening>
  SUPERTRIS_INLINE void add_same_board(Sum& sum, const Position& p, Mask squares,
                                       const Moves& first, const Moves& second, Lanes fixed) {
    Lanes wanted = lanes_in(squares);
    const Lanes ways = first.quiet_frees - first.staying;
    if constexpr (V::kFractal) {
      const Lanes is_quiet = equal(first.drop, splat(1));
      add_products(sum.lanes, without(ways & wanted, is_quiet), splat(kEmptyGame[2]));
      wanted = wanted & is_quiet;
    }
    const Lanes after_closing = splat(p.free_moves) - p.size;
    const Lanes taken = first.quiet_free | (first.staying & load(kOwnBit));
    add_products(sum.lanes, ways & wanted, fixed);
    if constexpr (!Opening || V::kFreedom) {
      const Lanes pairs = ways * second.closing_frees - sizes_of(taken & second.closing_free);
      add_products(sum.lanes, pairs & wanted, after_closing);
    }
    if constexpr (!Opening) {
      const Lanes is_last = equal(p.size, splat(2));
      const Lanes nests = V::kFractal ? is_last & splat(ties_nest() ? -1 : 0) : Lanes{};
      const Lanes gained = nests & splat(kEmptyGame[1]);
      const Lanes after_quiet = splat(p.free_moves - 2) + gained;
      const Lanes pairs = ways * second.quiet_frees - sizes_of(taken & second.quiet_free);
      add_products(sum.lanes, pairs & wanted, after_quiet);
      const Lanes after_staying = p.size - splat(2) + gained + ((is_last ^ nests) & after_quiet);
      add_products(sum.lanes, first.quiet_frees & second.staying & wanted, after_staying);
      if (has_exits()) {
        add_products(sum.lanes, (Lanes{} - sizes_of(taken & second.winning_exits)) & wanted,
                     load(exits_->replies(true)));
        add_products(sum.lanes, (Lanes{} - sizes_of(taken & second.losing_exits)) & wanted,
                     load(exits_->replies(false)));
      }
    }
  }

  SUPERTRIS_INLINE void add_exits(Sum& sum, Mask squares, const Moves& first) {
    for (const int board : Members(squares & nonzero_lanes(first.winning_exits))) {
      sum.rest += size_of(lane_of(first.winning_exits, board)) * exits_->after(true, board, 2);
    }
    for (const int board : Members(squares & nonzero_lanes(first.losing_exits))) {
      sum.rest += size_of(lane_of(first.losing_exits, board)) * exits_->after(false, board, 2);
    }
  }

  template <bool Opening>
  SUPERTRIS_INLINE Lanes fixed_replies(const Position& p, const Moves& moves) {
    Lanes replies = sent_replies<Opening>(p, moves);
    if constexpr (V::kFractal && !Opening) {
      replies = replies + (lanes_in(p.nested) & splat(kEmptyGame[2]));
      if (has_exits()) {
        replies = replies + sizes_of(moves.winning_exits) * load(exits_->replies(true)) +
                  sizes_of(moves.losing_exits) * load(exits_->replies(false));
      }
    }
    return replies;
  }

  bool ties_nest_;
  Exits* exits_;
};

template <class V>
std::uint64_t count_last_plies(const State& state, const Rules& rules, Exits* exits, int depth) {
  const V variant{rules};
  const Position position = position_of(state, variant);
  LastPlies<V> counter(variant, state.level, exits);
  if (depth == 3) return counter.template count<3>(position, state.playable);
  if (depth == 4) return counter.template count<4>(position, state.playable);
  return counter.template count<5>(position, state.playable);
}
