// What follows a move that closes a nested game.
#pragma once

#include <array>
#include <cstdint>

#include "board/state.hpp"

namespace supertris::detail {

// A nested game's ancestors stand still while it is played. So the count after it closes depends
// only on who won it, the square of the closing move and the plies that remain, and one small table
// lets a kernel treat a nested game as a flat one.
class Exits {
 public:
  static constexpr int kMostRemaining = 4;

  // `state` is in the nested game, and has `depth` plies to go.
  Exits(const State& state, const Rules& rules, int depth)
      : rules_(rules), state_(state), depth_(depth) {}

  // The count after a move in `square` closes the game, with `remaining` plies left.
  std::uint64_t after(bool mover_wins, int square, int remaining);

 private:
  Rules rules_;
  State state_;
  int depth_;
  // [remaining - 1][mover wins][square]: the count plus one, or zero until it is first needed.
  std::array<std::array<std::array<std::uint64_t, 9>, 2>, kMostRemaining> known_{};
};

}  // namespace supertris::detail
