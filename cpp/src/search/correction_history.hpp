// The correction history: by how much searches have lately differed from the network, in positions
// of one kind. The network's errors are alike throughout one search, so this mends many of them.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "board/state.hpp"

namespace supertris::detail {

class CorrectionHistory {
 public:
  [[nodiscard]] SUPERTRIS_INLINE int correction(const State& state) const {
    int sum = 0;
    for (const std::size_t index : kinds_of(state)) sum += errors_[index];
    return sum / kUnitsPerScore;
  }

  // The error is that of an evaluation that was already corrected.
  SUPERTRIS_INLINE void update(const State& state, int error, int depth) {
    const int change = std::clamp(error * std::min(depth, kFullDepth) / kFullDepth, -kMostError / 4,
                                  kMostError / 4);
    for (const std::size_t index : kinds_of(state)) {
      std::int16_t& old = errors_[index];
      old = static_cast<std::int16_t>(old + change - old * std::abs(change) / kMostError);
    }
  }

 private:
  static constexpr int kIndexBits = 14;
  static constexpr int kMostError = 1'024;
  static constexpr int kUnitsPerScore = 3;
  static constexpr int kFullDepth = 8;  // A shallower search counts for less.

  // A position is of two kinds, each with its turn: by who owns each square, and by the marks in
  // the target, or the open squares for a free move.
  SUPERTRIS_INLINE static std::array<std::size_t, 2> kinds_of(const State& state) {
    const Game& game = state.game;
    const int target = target_of(state.allowed);
    const auto index = [&](std::uint64_t kind, std::uint64_t first, std::uint64_t second) {
      const std::uint64_t key = kind << 23 | first << 14 | second << 5 | target << 1 | state.side;
      return static_cast<std::size_t>(key * 0x9E3779B97F4A7C15 >> (64 - kIndexBits));
    };
    return {index(game.open, game.won[0], game.won[1]),
            target == kFreeTarget ? index(kAll + 1, game.open, 0)
                                  : index(kAll + 1, game.marks[0][target], game.marks[1][target])};
  }

  std::vector<std::int16_t> errors_ = std::vector<std::int16_t>(1 << kIndexBits);
};

}  // namespace supertris::detail
