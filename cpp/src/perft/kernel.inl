// The last plies of perft: plays moves on a `Position` until a closed form applies.
//
// This source is compiled once for each instruction set, on top of that one's `Lanes`.

#include "perft/kernel_types.inl"

#include "perft/kernel_position.inl"

#include "perft/kernel_forms.inl"

template <class V>
class LastPlies {
 public:
  explicit LastPlies(const Setting<V>& setting) : setting_(setting) {}

  template <int Depth>
  SUPERTRIS_INLINE std::uint64_t count(const Position& p, Mask squares) const {
    if constexpr (Depth == 2) {
      return in_nested_games<2>(p, squares) + ClosedForms<V, false>(setting_, p).count_two(squares);
    } else if constexpr (Depth == 3) {
      return three(p, squares);
    } else if constexpr (Depth == 4) {
      return is_opening(p) ? four<true>(p, squares) : four<false>(p, squares);
    } else {
      return in_nested_games<Depth>(p, squares) + by_playing<Depth>(p, squares);
    }
  }

 private:
  [[nodiscard]] SUPERTRIS_INLINE bool is_opening(const Position& p) const {
    return p.open == kAll && !(V::kFractal && p.nested != 0) &&
           !(V::kSudoku && setting_.has_exits());
  }

  template <int Depth>
  static SUPERTRIS_INLINE std::uint64_t in_nested_games(const Position& p, Mask squares) {
    if constexpr (V::kFractal)
      return std::uint64_t{kEmptyGame[Depth]} * size_of(squares & p.nested);
    return 0;
  }

  // Under sudoku a tie that nests takes its board's marks off the lines, which changes the losing
  // cells elsewhere. No closed form covers that, so a move in these boards is played.
  [[nodiscard]] SUPERTRIS_INLINE Mask boards_that_clear_lines(const Position& p) const {
    if (!V::kSudoku || !setting_.ties_nest()) return 0;
    return nonempty_lanes(where(is_equal(p.size, constant<1>()), p.empty));
  }

  template <int Depth>
  SUPERTRIS_INLINE std::uint64_t after_move(const Position& p, int board, int cell) const {
    const bool loses = V::kSudoku && contains(lane_of(p.mover.losing, board), cell);
    const bool wins = contains(lane_of(p.mover.winning, board), cell);
    if (loses || (wins && contains(completing(p.mover.won), board))) {
      return setting_.has_exits() ? setting_.exits->after(!loses, board, Depth - 1) : 0;
    }
    Position next;
    if (!wins && lane_of(p.size, board) > 1) {
      play_quiet<V>(next, p, board, cell);
      count_mark<V>(next.other, board, cell);
    } else if (wins || !setting_.ties_nest()) {
      play_closing<V>(next, p, board, wins);
      count_mark<V>(next.other, board, cell);
    } else {
      play_nesting<V>(next, p, board);
    }
    const bool frees = !contains(next.open, cell) || (V::kFreedom && wins);
    return count<Depth - 1>(next, frees ? next.open : bit(cell));
  }

  template <int Depth>
  SUPERTRIS_NOINLINE std::uint64_t by_playing(const Position& p, Mask squares) const {
    std::uint64_t total = 0;
    for (const int board : Members(squares)) {
      for (const int cell : Members(lane_of(p.empty, board))) {
        total += after_move<Depth>(p, board, cell);
      }
    }
    return total;
  }

  SUPERTRIS_NOINLINE std::uint64_t three(const Position& p, Mask squares) const {
    std::uint64_t total = in_nested_games<3>(p, squares);
    if constexpr (V::kSudoku && V::kFractal) {
      const Mask clearing = squares & boards_that_clear_lines(p);
      if (clearing != 0) total += by_playing<3>(p, clearing);
      squares ^= clearing;
    }
    return total + ClosedForms<V, false>(setting_, p).count_three(squares);
  }

  // The moves of a board that `count_siblings` can count together.
  [[nodiscard]] SUPERTRIS_INLINE Mask siblings_in(const Position& p, int board) const {
    const int size = lane_of(p.size, board);
    Mask siblings = size > 1 ? lane_of(p.empty, board) & p.open : 0;
    siblings &= ~lane_of(p.mover.winning, board);
    // A move that fills a line changes the losing cells of other boards.
    if constexpr (V::kSudoku) siblings &= ~p.mover.counts.filling_cells(board);
    if (V::kSudoku && setting_.ties_nest()) {
      siblings &= ~(boards_that_clear_lines(p) | (size == 2 ? bit(board) : 0));
    }
    return siblings;
  }

  template <bool Opening>
  SUPERTRIS_NOINLINE int after_siblings(const Position& p, int board, Mask siblings) const {
    Position next;
    play_quiet<V>(next, p, board, board);
    return ClosedForms<V, Opening>(setting_, next).count_siblings(p, board, siblings);
  }

  SUPERTRIS_NOINLINE std::uint64_t after_others(const Position& p, int board, Mask cells) const {
    std::uint64_t total = 0;
    for (const int cell : Members(cells)) total += after_move<4>(p, board, cell);
    return total;
  }

  template <bool Opening>
  SUPERTRIS_INLINE std::uint64_t four(const Position& p, Mask squares) const {
    std::uint64_t total = in_nested_games<4>(p, squares);
    for (const int board : Members(squares)) {
      const Mask siblings = siblings_in(p, board);
      const Mask others = lane_of(p.empty, board) ^ siblings;
      if (siblings != 0) {
        total += in_nested_games<3>(p, siblings) + after_siblings<Opening>(p, board, siblings);
      }
      if (others != 0) total += after_others(p, board, others);
    }
    return total;
  }

  Setting<V> setting_;
};

template <class V>
std::uint64_t count_last_plies(const State& state, const Rules& rules, Exits* exits, int depth) {
  const V variant{rules};
  assert(state.allowed != 0 && suits_kernel(state, variant, depth));
  Position position;
  set_up(position, state, variant);
  const LastPlies<V> counter({variant.ties_nest(state.level), exits});
  if (depth == 3) return counter.template count<3>(position, state.allowed);
  if (depth == 4) return counter.template count<4>(position, state.allowed);
  if (depth == 5) return counter.template count<5>(position, state.allowed);
  return counter.template count<kDeepestKernelDepth<V>>(position, state.allowed);
}
