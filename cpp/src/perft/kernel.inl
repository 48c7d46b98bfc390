// The last five plies of perft, with a position in each lane of a vector.
//
// Scalar code lists the first two moves from a `Base`, without playing them, and queues a lane for
// each pair. Once a vector is full, both moves are played in all its lanes (kernel_position.inl),
// and closed forms count the other three plies (kernel_forms.inl). So the lanes are busy however
// few squares are open, and no branch depends on what a single move does.
//
// This source is compiled once for each instruction set, on top of that one's `Lanes`.

#include "perft/kernel_types.inl"

#include "perft/kernel_position.inl"

#include "perft/kernel_forms.inl"

// The queued moves of one ply, a lane for each.
struct Steps {
  // There must be room for the replies to a move, and for what a wide store writes past them.
  static constexpr int kCapacity = 128 + 2 * kLanes;
  static constexpr int kMostBeforeReplies = kCapacity - 81 - kLanes;
  using Column = std::array<std::uint16_t, kCapacity>;

  alignas(64) Column board;
  alignas(64) Column cells;
  alignas(64) Column marks;

  [[nodiscard]] SUPERTRIS_INLINE Step at(int lane) const {
    return {{load(&board[lane])}, {load(&cells[lane])}, {load(&marks[lane])}};
  }

  SUPERTRIS_INLINE void put(int lane, const Step& step) {
    store(&board[lane], step.board.bits);
    store(&cells[lane], step.cells.bits);
    store(&marks[lane], step.marks.bits);
  }
};

SUPERTRIS_INLINE Step in_every_lane(Mask board, Mask cells, Mask marks) {
  return {in_every_lane(board), in_every_lane(cells), in_every_lane(marks)};
}

template <class V>
class LaneKernel final : public Kernel {
 public:
  explicit LaneKernel(const Rules& rules) : variant_{rules} {}

  std::uint64_t add(const State& state, Exits* exits, int depth) override {
    assert(state.allowed != 0 && suits_kernel(state, variant_, depth));
    const int first = state.side ^ (kDeepestKernelDepth - depth);
    setting_ = {variant_.freedom(), variant_.ties_nest(state.level), exits};
    Root root;
    set_up(root, state.game, first, variant_);
    root.replier_marks = state.game.marks[first ^ 1].data();
    root.nested = V::kFractal ? Mask{state.game.nested} : 0;
    root.is_opening = root.open == kAll && exits == nullptr && has_room(root);
    root.nearly_full = 0;
    if (V::kSudoku && setting_.ties_nest) {
      for (const int board : Members(root.open & ~root.nested)) {
        root.nearly_full |= size_of(root.empty[board]) <= 2 ? bit(board) : 0;
      }
    }
    if (depth == kDeepestKernelDepth) {
      queue_moves(root, state.game.marks[first].data(), state.allowed);
    } else {
      queue_replies(root, Step{}, root.open, state.allowed);
    }
    drain(root);
    return std::exchange(counted_, 0);
  }

  std::uint64_t finish() override {
    if (queued_ == 0) return 0;
    for (Steps& steps : steps_) steps.put(queued_, Step{});
    count_vector(0);
    queued_ = based_ = 0;
    return std::exchange(counted_, 0);
  }

 private:
  struct Root : Base<Bits> {
    const std::uint16_t* replier_marks;
    Mask nested;
    Mask nearly_full;  // Under sudoku, the boards that could nest within three plies.
    bool is_opening;   // Whether two moves that close no board leave an opening.
  };

  static SUPERTRIS_INLINE bool has_room(const Root& root) {
    int spare = 0;
    SUPERTRIS_UNROLL
    for (const Mask cells : root.empty) spare |= size_of(cells) - 5;
    return spare >= 0;
  }

  // Counts the moves of a board that end the game, and returns the others.
  SUPERTRIS_INLINE Mask skip_endings(const Side<Bits>& side, int board, Mask cells, int remaining) {
    const Mask losing = V::kSudoku ? cells & cells_in(side.full, board) : 0;
    const Mask decisive = 0 - (completing(side.won) >> board & 1);
    const Mask winning = (cells ^ losing) & side.winning[board] & decisive;
    if (V::kFractal && setting_.exits != nullptr) {
      Exits& exits = *setting_.exits;
      if (winning != 0) counted_ += size_of(winning) * exits.after(true, board, remaining);
      if (losing != 0) counted_ += size_of(losing) * exits.after(false, board, remaining);
    }
    return cells ^ losing ^ winning;
  }

  SUPERTRIS_INLINE void queue_moves(Root& root, const std::uint16_t* marks, Mask allowed) {
    const Mask nested = root.nested;
    if constexpr (V::kFractal) counted_ += std::uint64_t{kEmptyGame[5]} * size_of(allowed & nested);
    for (const int board : Members(allowed & ~nested)) {
      const Bits empty = root.empty[board];
      const Mask winning = root.sides[0].winning[board];
      const bool fills = size_of(empty) == 1;
      const Mask closing = fills && !(V::kFractal && setting_.ties_nest) ? kAll : winning;
      const Mask freeing = setting_.freedom ? winning : 0;
      Mask cells = skip_endings(root.sides[0], board, empty, 4);
      if (root.is_opening) cells ^= queue_plain_moves(root, board, cells & ~winning, marks[board]);
      for (const int cell : Members(cells)) {
        if (queued_ > Steps::kMostBeforeReplies) drain(root);
        const Mask open = root.open ^ ((closing >> cell & 1) << board);
        // Only the replies' choice of cells sees this move. The lanes get the base as it was.
        root.empty[board] = static_cast<Bits>(empty ^ bit(cell));
        if (V::kFractal && fills) root.nested |= open & bit(board);
        queue_replies(root, in_every_lane(kBits[board], kBits[cell], marks[board]), open,
                      contains(open & ~freeing, cell) ? bit(cell) : open);
        root.empty[board] = empty;
        root.nested = nested;
      }
    }
  }

  // A short cut for the opening, where nearly every move sends to a board of siblings alone.
  // Returns the moves that it has queued.
  SUPERTRIS_INLINE Mask queue_plain_moves(const Root& root, int board, Mask cells, Bits marks) {
    if (queued_ > Steps::kMostBeforeReplies) drain(root);
    const Side<Bits>& side = root.sides[1];
    int lane = queued_;
    for (int part = 0; part < 9; part += kLanes) {
      steps_[0].put(lane + part, in_every_lane(kBits[board], 0, marks));
    }
    for (const int cell : Members(cells)) {
      const auto replies = static_cast<Bits>(root.empty[cell] & ~(cell == board ? bit(cell) : 0));
      if ((replies & (side.winning[cell] | (V::kSudoku ? cells_in(side.filling, cell) : 0))) != 0) {
        cells ^= bit(cell);
        continue;
      }
      steps_[0].cells[lane] = steps_[1].board[lane] = kBits[cell];
      steps_[1].cells[lane] = replies;
      steps_[1].marks[lane++] = root.replier_marks[cell];
    }
    queued_ = lane;
    return cells;
  }

  // Queues side 1's moves in the squares `allowed`, each after the move `first`.
  SUPERTRIS_INLINE void queue_replies(const Root& root, const Step& first, Mask open,
                                      Mask allowed) {
    const Side<Bits>& side = root.sides[1];
    if constexpr (V::kFractal) {
      counted_ += std::uint64_t{kEmptyGame[4]} * size_of(allowed & root.nested);
      allowed &= ~root.nested;
    }
    int lane = queued_;
    for (const int board : Members(allowed)) {
      const Mask cells = skip_endings(side, board, root.empty[board], 3);
      Mask siblings = cells & open & ~side.winning[board];
      // Siblings must agree on the losing cells, now and after the next move.
      if constexpr (V::kSudoku) siblings &= ~(cells_in(side.filling, board) | root.nearly_full);
      const Mask leading = siblings != 0 ? siblings : cells & (0 - cells);
      const Mask others = cells ^ leading;
      const Step reply = in_every_lane(kBits[board], leading, root.replier_marks[board]);
      for (int part = 0; part < 9; part += kLanes) {
        steps_[0].put(lane + part, first);
        steps_[1].put(lane + part, reply);
      }
      std::memcpy(&steps_[1].cells[lane + 1], &kMembersApart[others], sizeof kMembersApart[0]);
      lane += (cells != 0 ? 1 : 0) + size_of(others);
    }
    queued_ = lane;
  }

  // Gives the new lanes their base, and counts every full vector.
  SUPERTRIS_NOINLINE void drain(const Root& root) {
    int done = 0;
    for (bool is_all_root = false; done + based_ < queued_; done += kLanes) {
      if (!is_all_root) spread(root);
      is_all_root = based_ == 0;
      if (queued_ - done < kLanes) break;
      count_vector(done);
      based_ = 0;
    }
    based_ = queued_ -= done;
    if (done == 0) return;
    for (Steps& steps : steps_) steps.put(0, steps.at(done));
  }

  // Puts the base in the lanes from `based_` on.
  SUPERTRIS_INLINE void spread(const Root& root) {
    const int lane = based_;
    is_opening_ = (based_ == 0 || is_opening_) && root.is_opening;
    squares_ = (based_ > 0 ? squares_ : 0) | root.open;
    for (int board = 0; board < 9; ++board) put(lane, bases_.empty[board], root.empty[board]);
    put(lane, bases_.open, root.open);
    for (int player = 0; player < 2; ++player) {
      Side<Padded>& to = bases_.sides[player];
      const Side<Bits>& from = root.sides[player];
      for (int board = 0; board < 9; ++board) put(lane, to.winning[board], from.winning[board]);
      put(lane, to.won, from.won);
      for (int i = 0; V::kSudoku && i < 3; ++i) {
        put(lane, to.full.in_band[i], from.full.in_band[i]);
        put(lane, to.full.in_stack[i], from.full.in_stack[i]);
        put(lane, to.filling.in_band[i], from.filling.in_band[i]);
        put(lane, to.filling.in_stack[i], from.filling.in_stack[i]);
      }
    }
  }

  static SUPERTRIS_INLINE void put(int lane, Padded& lanes, Mask value) {
    store(&lanes.values[lane], splat(value));
  }

  SUPERTRIS_NOINLINE void count_vector(int lane) {
    Position p;
    p.squares = squares_;
    play<V>(p, bases_, bases_, setting_, 0, steps_[0].at(lane));
    play<V>(p, p, bases_, setting_, 1, steps_[1].at(lane));
    if (!is_opening_ || any(p.open ^ Cells{constant<kAll>()})) {
      counted_ += count_three_plies<V, false>(setting_, p);
    } else {
      // Only in the opening does `freedom` cost enough to be compiled apart.
      constexpr Options kSudoku = V::kSudoku ? option::kSudoku : 0;
      counted_ += setting_.freedom
                      ? count_three_plies<Variant<kSudoku | option::kFreedom>, true>(setting_, p)
                      : count_three_plies<Variant<kSudoku>, true>(setting_, p);
    }
  }

  std::array<Steps, 2> steps_{};
  Base<Padded> bases_{};  // Of the first vector in the queue.
  V variant_;
  Setting setting_{};
  Mask squares_ = 0;         // Those open in one of `bases_`.
  bool is_opening_ = false;  // Whether all of them are.
  int queued_ = 0;
  int based_ = 0;  // The lanes at the front of the queue that have their base.
  std::uint64_t counted_ = 0;
};

inline std::unique_ptr<Kernel> kernel_for(const Rules& rules) {
  return with_kernel_variant(rules, []<class V>(V variant) -> std::unique_ptr<Kernel> {
    return std::make_unique<LaneKernel<V>>(variant.rules);
  });
}
