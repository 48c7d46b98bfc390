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

// A win at ply p of the search scores kWin - p.
inline constexpr int kWin = 30'000;
inline constexpr int kInfinite = kWin + 1;
inline constexpr int kLeastProved = kWin - 1'000;
inline constexpr int kMostEstimated = 12 * kScoreScale;

constexpr bool is_proved(int score) { return score >= kLeastProved || score <= -kLeastProved; }

// 1, 0 or -1 as the side has won, drawn or lost.
constexpr int result_for(int side, Result result) {
  if (result.winner == kNobody) return 0;
  return result.winner == side ? 1 : -1;
}

// The expected result, between -1 and 1, and back.
inline float expectation(int score) {
  return std::tanh(static_cast<float>(score) / (2 * kScoreScale));
}

inline int score_of(float expected) {
  constexpr float kNearlySure = 0.99998F;
  return static_cast<int>(std::atanh(std::clamp(expected, -kNearlySure, kNearlySure)) * 2 *
                          kScoreScale);
}

}  // namespace supertris::detail
