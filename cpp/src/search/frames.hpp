// What a search knows of the games that hold a nested one.
#pragma once

#include <cstdint>
#include <vector>

#include "board/state.hpp"
#include "search/network.hpp"

namespace supertris::detail {

// The network values one flat game. A nested game's value counts towards the root's through its
// stakes: X expects `middle + swing` at the root after winning it, and `middle - swing` after
// losing it.
struct Frame : Ancestor {
  float middle = 0;
  float swing = 1;
  // Stands for the whole chain of ancestors in a table's key. Those of the searched position get
  // names of their own; those entered during the search get only a hash, which can prove nothing.
  std::uint32_t scope = 0;

  static constexpr std::uint32_t kHashedScope = 1U << 24;

  [[nodiscard]] bool is_named() const { return scope < kHashedScope; }
};

// Every ancestor in a search is a Frame. Null in the root game.
inline const Frame* frame_of(const State& state) { return static_cast<const Frame*>(state.parent); }

// Turns the network's score for a nested game into one for the root. Both are for `side`.
int score_at_root(const Frame& frame, int side, int score);

// Completes a frame that `enter` has just filled. `level` is that of its own game.
void appraise(Frame& frame, int level, const Network& network, const Rules& rules);

// The position to search, with a Frame for each game that holds it.
class Origin {
 public:
  // Moves on to another position. Ancestors that it shares with the last one keep their names, so
  // the table still serves. Returns false if the names ran out and began again: clear the table.
  bool move_to(const Tree& tree, const Network& network);

  [[nodiscard]] const State& state() const { return state_; }

 private:
  std::vector<Frame> frames_;
  State state_;
  std::uint32_t last_scope_ = 0;
};

}  // namespace supertris::detail
