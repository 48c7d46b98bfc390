// Lanes that wait for a vector to fill.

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

// Its owner writes pairs of moves to `steps`, and calls `drain` before it turns to another base.
// With `Opening` they must leave what `ClosedForms` means by that.
template <class V, bool Opening>
class Queue {
 public:
  std::array<Steps, 2> steps{};
  int size = 0;

  // Gives the new lanes their base, and counts every full vector.
  SUPERTRIS_INLINE std::uint64_t drain(const Base<Bits>& base, const Setting& setting) {
    return based_ < size ? drain_new_lanes(base, setting) : 0;
  }

  // Counts the last vector, which is not full.
  std::uint64_t finish(const Setting& setting) {
    if (size == 0) return 0;
    for (Steps& ply : steps) ply.put(size, Step{});
    size = based_ = 0;
    return count_vector(0, setting);
  }

 private:
  SUPERTRIS_NOINLINE std::uint64_t drain_new_lanes(const Base<Bits>& base, const Setting& setting) {
    std::uint64_t total = 0;
    int done = 0;
    for (bool is_in_every_lane = false; done < size; done += kLanes) {
      if (!is_in_every_lane) spread(base);
      is_in_every_lane = based_ == 0;
      if (size - done < kLanes) break;
      total += count_vector(done, setting);
      based_ = 0;
    }
    based_ = size -= done;
    if (done > 0) {
      for (Steps& ply : steps) ply.put(0, ply.at(done));
    }
    return total;
  }

  // Puts the base in the lanes from `based_` on.
  SUPERTRIS_INLINE void spread(const Base<Bits>& base) {
    const int lane = based_;
    squares_ = (lane > 0 ? squares_ : 0) | base.open;
    for (int board = 0; board < 9; ++board) put(lane, bases_.empty[board], base.empty[board]);
    put(lane, bases_.open, base.open);
    for (int player = 0; player < 2; ++player) {
      Side<Padded>& to = bases_.sides[player];
      const Side<Bits>& from = base.sides[player];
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

  SUPERTRIS_NOINLINE std::uint64_t count_vector(int lane, const Setting& setting) {
    Position p;
    p.squares = squares_;
    play<V, Opening>(p, bases_, bases_, setting, 0, steps[0].at(lane));
    play<V, Opening>(p, p, bases_, setting, 1, steps[1].at(lane));
    // Only in the opening does `freedom` cost enough to be compiled apart.
    if constexpr (Opening) {
      using WithFreedom = Variant<option::kFreedom | (V::kSudoku ? option::kSudoku : 0)>;
      if (setting.freedom) return count_three_plies<WithFreedom, true>(setting, p);
    }
    return count_three_plies<V, Opening>(setting, p);
  }

  Base<Padded> bases_{};  // Of the first vector in the queue.
  Mask squares_ = 0;      // Those open in one of them.
  int based_ = 0;         // The lanes at the front of the queue that have their base.
};
