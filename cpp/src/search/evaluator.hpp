// One thread's use of the network.
//
// A move changes the pattern of one square, or of a few under sudoku. So a position's lanes are
// those of the one before, less the old pattern's and plus the new one's. A search meets few
// patterns, so it nearly always finds their lanes in a cache, and seldom runs the encoder.
#pragma once

#include <array>

#include "platform/zeroed_array.hpp"
#include "search/network.hpp"

namespace supertris::detail {

// The lanes as X sees the game, and as O does.
using Views = std::array<Units<kViewLanes>, 2>;

// A game's features, and the lanes that they add up to before the target is known.
struct Accumulator {
  Views views;
  Features features;
};

// The lanes of recent patterns, for each placement.
struct PlacementCache {
  static constexpr int kIndexBits = 9;

  // Inverted, so that zeros are no pattern.
  std::array<std::array<SquarePattern, 1 << kIndexBits>, kPlacements> inverted_patterns;
  alignas(64) std::array<std::array<Views, 1 << kIndexBits>, kPlacements> views;
};

class Evaluator {
 public:
  Evaluator(const Network& network, const Rules& rules);

  // Works out the lanes from the features alone.
  void refresh(Accumulator& game, unsigned flags) {
    kernels_.refresh(*expert_, cache_[0], game, flags);
  }

  // The same, from a game under the same flags whose other squares are the same.
  void update(const Accumulator& before, Mask squares, Accumulator& after) {
    kernels_.update(*expert_, cache_[0], before, squares, after);
  }

  // The score for the side to move.
  int evaluate(const Accumulator& game, unsigned flags, int side, int target) {
    return kernels_.evaluate(*expert_, cache_[0], game, flags, side, target);
  }

 private:
  struct Kernels {
    void (*refresh)(const Expert&, PlacementCache&, Accumulator&, unsigned);
    void (*update)(const Expert&, PlacementCache&, const Accumulator&, Mask, Accumulator&);
    int (*evaluate)(const Expert&, PlacementCache&, const Accumulator&, unsigned, int, int);
  };

  const Expert* expert_;
  Kernels kernels_;
  ZeroedArray<PlacementCache> cache_{1};
};

}  // namespace supertris::detail
