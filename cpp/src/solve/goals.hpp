// A win, draw or loss follows from two yes-or-no questions: can the mover win, and avoid losing?
#pragma once

#include <cstdint>

#include "board/move_code.hpp"

namespace supertris::detail {

// Whether the side to move can force a result of at least some goal: 1 to win, 0 not to lose.
enum class Answer : std::uint8_t { kNo, kYes, kUnknown };

struct Proof {
  int result;  // 1, 0 or -1 for the side to move.
  MoveCode move;
};

}  // namespace supertris::detail
