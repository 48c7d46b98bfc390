// Finding a win, draw or loss with two null-window questions: can the mover win, and avoid losing?
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "board/move_code.hpp"

namespace supertris::detail {

// Whether the side to move can force a result of at least some goal: 1 to win, 0 not to lose.
enum class Answer : std::uint8_t { kNo, kYes, kUnknown };

struct Proof {
  int result;  // 1, 0 or -1 for the side to move.
  MoveCode move;
};

// `ask(goal, move)` returns an Answer, and sets a legal move: after a yes, one that reaches the
// goal.
template <class Ask>
std::optional<Proof> prove_by_goals(bool looks_won, Ask ask) {
  // Ask first what will probably settle it alone: "won?" if it looks so, else "lost?".
  const int first_goal = looks_won ? 1 : 0;
  std::array<Answer, 2> answers{};
  std::array<MoveCode, 2> moves{};
  for (const int goal : {first_goal, 1 - first_goal}) {
    answers[goal] = ask(goal, moves[goal]);
    if (goal == 1 && answers[1] == Answer::kYes) return Proof{1, moves[1]};
    if (goal == 0 && answers[0] == Answer::kNo) return Proof{-1, moves[0]};
  }
  if (answers[0] == Answer::kYes && answers[1] == Answer::kNo) return Proof{0, moves[0]};
  return std::nullopt;
}

}  // namespace supertris::detail
