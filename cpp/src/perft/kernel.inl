// The last five plies of perft, with a position in each lane of a vector.
//
// Scalar code lists the first two moves from a `Base`, without playing them, and queues a lane for
// each pair (kernel_queue.inl). Once a vector is full, both moves are played in all its lanes
// (kernel_position.inl), and closed forms count the other three plies (kernel_forms.inl). So the
// lanes are busy however few squares are open, and no branch depends on what a single move does.
//
// This source is compiled once for each instruction set, on top of that one's `Lanes`.

#include "perft/kernel_types.inl"

#include "perft/kernel_position.inl"

#include "perft/kernel_forms.inl"

#include "perft/kernel_queue.inl"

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
    counted_ += opening_.drain(root, setting_) + rest_.drain(root, setting_);
    return std::exchange(counted_, 0);
  }

  std::uint64_t finish() override { return opening_.finish(setting_) + rest_.finish(setting_); }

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
        if (rest_.size > Steps::kMostBeforeReplies) counted_ += rest_.drain(root, setting_);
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

  // In the opening nearly every move sends to a board of siblings alone. Queues those moves, and
  // returns them.
  SUPERTRIS_INLINE Mask queue_plain_moves(const Root& root, int board, Mask cells, Bits marks) {
    if (opening_.size > Steps::kMostBeforeReplies) counted_ += opening_.drain(root, setting_);
    const Side<Bits>& side = root.sides[1];
    int lane = opening_.size;
    for (int part = 0; part < 9; part += kLanes) {
      opening_.steps[0].put(lane + part, in_every_lane(kBits[board], 0, marks));
    }
    for (const int cell : Members(cells)) {
      const auto replies = static_cast<Bits>(root.empty[cell] & ~(cell == board ? bit(cell) : 0));
      if ((replies & (side.winning[cell] | (V::kSudoku ? cells_in(side.filling, cell) : 0))) != 0) {
        cells ^= bit(cell);
        continue;
      }
      opening_.steps[0].cells[lane] = opening_.steps[1].board[lane] = kBits[cell];
      opening_.steps[1].cells[lane] = replies;
      opening_.steps[1].marks[lane++] = root.replier_marks[cell];
    }
    opening_.size = lane;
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
    int lane = rest_.size;
    for (const int board : Members(allowed)) {
      const Mask cells = skip_endings(side, board, root.empty[board], 3);
      Mask siblings = cells & open & ~side.winning[board];
      // Siblings must agree on the losing cells, now and after the next move.
      if constexpr (V::kSudoku) siblings &= ~(cells_in(side.filling, board) | root.nearly_full);
      const Mask leading = siblings != 0 ? siblings : cells & (0 - cells);
      const Mask others = cells ^ leading;
      const Step reply = in_every_lane(kBits[board], leading, root.replier_marks[board]);
      for (int part = 0; part < 9; part += kLanes) {
        rest_.steps[0].put(lane + part, first);
        rest_.steps[1].put(lane + part, reply);
      }
      std::memcpy(&rest_.steps[1].cells[lane + 1], &kMembersApart[others], 8 * sizeof(Bits));
      lane += (cells != 0 ? 1 : 0) + size_of(others);
    }
    rest_.size = lane;
  }

  // The opening's closed forms cost less than half as much, but one lane that closes a board would
  // deny them to its whole vector. So the lanes that close none have a queue of their own.
  Queue<Variant<V::kSudoku ? option::kSudoku : 0>, true> opening_;
  Queue<V, false> rest_;
  V variant_;
  Setting setting_{};
  std::uint64_t counted_ = 0;
};

inline std::unique_ptr<Kernel> kernel_for(const Rules& rules) {
  return with_kernel_variant(rules, []<class V>(V variant) -> std::unique_ptr<Kernel> {
    return std::make_unique<LaneKernel<V>>(variant.rules);
  });
}
