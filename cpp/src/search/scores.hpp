// The search's scores: log-odds for the side to move, and beyond them, proved wins and losses.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "board/game.hpp"
#include "search/network.hpp"

namespace supertris::detail {

// The longest line that a search follows. Only a game under `fractal` can last longer.
inline constexpr int kMaxPly = 120;

// A win at ply p of the search scores kWin - p. A win that no move can undo, but whose end is out
// of sight, scores kSettledWin less a guess at the plies to that end.
inline constexpr int kWin = 30'000;
inline constexpr int kInfinite = kWin + 1;
inline constexpr int kSettledWin = kWin - 1'000;
inline constexpr int kLongestGuess = 14'000;
inline constexpr int kLeastProved = kSettledWin - kLongestGuess - 1'000;
inline constexpr int kMostEstimated = 12 * kScoreScale;
static_assert(kMostEstimated < kLeastProved);

constexpr bool is_proved(int score) { return score >= kLeastProved || score <= -kLeastProved; }

// Whether a proved score counts the plies to the end of the game, and does not guess them.
constexpr bool has_length(int score) { return score > kSettledWin || score < -kSettledWin; }

// 1, 0 or -1 as the side has won, drawn or lost.
constexpr int result_for(int side, Result result) {
  if (result.winner == kNobody) return 0;
  return result.winner == side ? 1 : -1;
}

// The expected result, between -1 and 1, and back. Both work in doubles: C libraries disagree on
// the last bit of a float's tanh, which is enough to change a search under `fractal`.
inline float expectation(int score) {
  return static_cast<float>(std::tanh(score / (2.0 * kScoreScale)));
}

inline int score_of(float expected) {
  constexpr float kNearlySure = 0.99998F;
  const double clamped = std::clamp(expected, -kNearlySure, kNearlySure);
  return static_cast<int>(std::atanh(clamped) * 2 * kScoreScale);
}

}  // namespace supertris::detail
