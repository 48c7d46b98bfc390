// What a search knows of the games that hold a nested one.
//
// The network values one flat game, from -1 to 1. A parent is evaluated with its square won and
// with it lost, and the nested game's value says where between the two it stands. So every game's
// value maps linearly onto its parent's, and all can be compared on one scale. That scale is the
// searched game's own: on the root's, a deep game's moves would differ by less than one unit of
// score.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "board/state.hpp"
#include "search/evaluator.hpp"

namespace supertris::detail {

// One game's value for X on another's scale: `middle + swing` if X wins, `middle - swing` if O
// does.
struct Stakes {
  double middle = 0;
  double swing = 1;

  [[nodiscard]] double value_for(int side, double expected) const {
    return (side == 0 ? middle : -middle) + swing * expected;
  }

  // The stakes of a game that has `inner` on the scale of this one.
  [[nodiscard]] Stakes nested(Stakes inner) const {
    return {middle + swing * inner.middle, swing * inner.swing};
  }
};

// A game's place in a search.
struct Standing {
  Stakes stakes;  // On the searched game's scale.
  // Stands for that scale and the game's ancestors in a table's key. The games that hold the
  // searched position get names; those entered during the search get a hash, which proves nothing.
  std::uint32_t scope = 0;

  static constexpr std::uint32_t kHashedScope = 1U << 24;

  [[nodiscard]] bool is_named() const { return scope < kHashedScope; }
};

struct Frame : Ancestor {
  Standing nested;                   // Of the game in its square.
  std::array<int, 2> best_at_root;   // Each side's `best_result` in the root game.
  std::array<int, 2> plies_outside;  // Each side's `plies_to_close` in this game and its ancestors.
};

// Every ancestor in a search is a Frame. Null in the root game.
inline const Frame* frame_of(const State& state) { return static_cast<const Frame*>(state.parent); }

// The best result, 1, 0 or -1, that a side can still get in the root game without sudoku, if it can
// win these squares.
template <class V>
SUPERTRIS_INLINE int best_result(const Game& game, const V& variant, int side, Mask winnable) {
  const Mask attainable = game.won[side] | winnable;
  if (has_line(variant.wild() ? kAll ^ game.won[side ^ 1] : attainable)) return 1;
  if (!variant.majority(0)) return 0;
  return std::clamp(size_of(attainable) - size_of(game.won[side ^ 1]), -1, 1);
}

// Completes a frame that `enter` has just filled. `own` and `level` are those of its own game.
void appraise(Frame& frame, const Standing& own, int level, Evaluator& evaluator,
              const Rules& rules);

// The position to search, with a Frame for each game that holds it.
class Origin {
 public:
  // Moves on to another position. With the same ancestors it keeps their names, so the table still
  // serves. Returns false if the names ran out and began again: clear the table.
  bool move_to(const Tree& tree, const Network& network);

  [[nodiscard]] const State& state() const { return state_; }
  [[nodiscard]] const Standing& root() const { return root_; }

  // The search's score for a game's expected result. Both are for `side`.
  [[nodiscard]] int score(const Stakes& stakes, int side, double expected) const;

  // What the side to move expects of the whole game, given a score that is no proof.
  [[nodiscard]] double expected_at_root(int score) const;

 private:
  [[nodiscard]] bool has_ancestors_of(const State& state, const Rules& rules) const;
  void build_frames(const State& state, const Network& network);

  Rules rules_;
  std::vector<Frame> frames_;
  State state_;
  Standing root_;
  Stakes at_root_;  // Those of the searched game, on the root's scale.
  std::uint32_t last_scope_ = 0;
};

}  // namespace supertris::detail
