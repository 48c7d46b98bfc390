// The position as the hot loops see it: one flat game, and a stack of the games that hold it.
//
// Only the games on the path to the target can change, and every other open nested game is empty.
// So a State is trivially copyable, playing a move allocates nothing, and undo is keeping the copy.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "board/tree.hpp"

namespace supertris::detail {

// A game that is waiting for the nested game in one of its squares. It never changes, so any number
// of states can share it.
struct Ancestor {
  Game game;
  int square = 0;
  const Ancestor* parent = nullptr;
};

struct State {
  Game game;
  std::uint16_t allowed = kAll;  // The squares to move in; none once the root has closed.
  std::uint8_t side = 0;
  std::uint8_t level = 0;
  const Ancestor* parent = nullptr;
  Result result;  // The root's.
};

// A target in four bits: its square, or this for a free move.
inline constexpr int kFreeTarget = 9;

inline int target_of(Mask allowed) {
  return (allowed & (allowed - 1)) != 0 ? kFreeTarget : lowest(allowed);
}

// The state of a free move in the empty game in `square`. `frame` must outlive all play in there.
inline State enter(const State& state, int square, Ancestor& frame) {
  frame = {state.game, square, state.parent};
  return {{}, kAll, state.side, static_cast<std::uint8_t>(state.level + 1), &frame, {}};
}

// Ends the turn of a move in square `k` of the state's game, leaving each game that it closed.
template <class V>
SUPERTRIS_INLINE void finish_move(State& state, const V& variant, int k, Effect effect) {
  if constexpr (V::kFractal) {
    while (state.parent != nullptr && !effect.result.is_open()) {
      const Ancestor& outer = *state.parent;
      state.game = outer.game;
      state.parent = outer.parent;
      --state.level;
      effect = decide_square(state.game, variant, state.level, state.side, outer.square, k,
                             effect.result.winner);
      k = outer.square;
    }
  }
  state.allowed = static_cast<std::uint16_t>(effect.next);
  state.result = effect.result;
  state.side ^= 1;
}

// Plays an empty cell of an allowed board.
template <class V>
SUPERTRIS_INLINE void play(State& state, const V& variant, int board, int cell) {
  finish_move(state, variant, board,
              mark_cell(state.game, variant, state.level, state.side, board, cell));
}

template <class V>
SUPERTRIS_INLINE Mask allowed_games(const State& state) {
  return V::kFractal ? Mask{state.allowed} & state.game.nested : 0;
}

template <class V>
SUPERTRIS_INLINE Mask allowed_boards(const State& state) {
  return state.allowed ^ allowed_games<V>(state);
}

template <class V>
SUPERTRIS_INLINE int count_moves(const State& state) {
  int moves = 81 * size_of(allowed_games<V>(state));
  for (const int board : Members(allowed_boards<V>(state))) {
    moves += size_of(state.game.empty_cells(board));
  }
  return moves;
}

// The most moves that the game can still last; nothing if a tie may add a new game.
template <class V = AnyVariant>
std::optional<int> most_moves_left(const State& state, const V& variant) {
  if (variant.ties_nest(0)) return std::nullopt;
  State anywhere = state;
  anywhere.allowed = static_cast<std::uint16_t>(state.game.taking_marks(variant));
  return count_moves<V>(anywhere);
}

// Calls `visit(child)` after each move in the allowed boards of the state's own game.
template <class V, class Visit>
SUPERTRIS_INLINE void for_each_child(const State& state, const V& variant, Visit visit) {
  for (const int board : Members(allowed_boards<V>(state))) {
    for (const int cell : Members(state.game.empty_cells(board))) {
      State child = state;
      play(child, variant, board, cell);
      visit(child);
    }
  }
}

// A tree's position as a State that owns its ancestors.
class Snapshot {
 public:
  explicit Snapshot(const Tree& tree) {
    NodeId id = tree.target().node;
    const Node& active = tree.nodes()[id];
    ancestors_.resize(active.level);
    for (; id != 0; id = tree.nodes()[id].parent) {
      const Node& node = tree.nodes()[id];
      const std::size_t outer = node.level - 1U;
      ancestors_[outer] = {tree.nodes()[node.parent].game, node.square,
                           outer > 0 ? &ancestors_[outer - 1] : nullptr};
    }
    state_ = {active.game,
              static_cast<std::uint16_t>(tree.allowed_squares()),
              static_cast<std::uint8_t>(tree.side()),
              active.level,
              ancestors_.empty() ? nullptr : &ancestors_.back(),
              tree.nodes()[0].result};
  }

  Snapshot(const Snapshot&) = delete;
  Snapshot& operator=(const Snapshot&) = delete;

  [[nodiscard]] const State& state() const { return state_; }

 private:
  std::vector<Ancestor> ancestors_;
  State state_;
};

}  // namespace supertris::detail
