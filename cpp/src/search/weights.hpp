// The shape of one expert of the network. The engine has it in integers, and training in floats.
//
// 1. The *encoder* turns a square's pattern, as one player sees it, into a short code.
// 2. A *placement* turns that code into lanes: there is one for each square, and one more for each
//    square as the target. A player's lanes are the sum of those, of a row for each feature of the
//    whole game, and of a row for each rule.
// 3. The *head* turns both players' lanes, the mover's first, into the score. Its first layer is
//    chosen by the target.
//
// Every layer's input is clipped to [0, 1].
#pragma once

#include <array>

#include "search/features.hpp"

namespace supertris::detail {

inline constexpr int kPatternBits = 64;
inline constexpr int kEncoderUnits = 64;
inline constexpr int kCodeUnits = 32;
inline constexpr int kViewLanes = 64;
inline constexpr int kFirstUnits = 32;
inline constexpr int kSecondUnits = 32;

inline constexpr int kTargets = 10;
// Square s has placement s, and also 9 + s while it is the target.
inline constexpr int kPlacements = 18;

// A `Layer<inputs, outputs>` is a matrix, and a `Vector<size>` is added as it is. This is the order
// of the file, and train/model.py mirrors it.
template <template <int, int> class Layer, template <int> class Vector>
struct WeightsOf {
  std::array<Vector<kEncoderUnits>, kPatternBits> encoder;
  Vector<kEncoderUnits> encoder_bias;
  Layer<kEncoderUnits, kCodeUnits> coder;
  Vector<kCodeUnits> coder_bias;

  std::array<Layer<kCodeUnits, kViewLanes>, kPlacements> placements;
  // By whether the feature is the viewer's or the other player's, then by its word and its bit.
  std::array<std::array<std::array<Vector<kViewLanes>, 32>, kOverviewWords>, 2> overview;
  std::array<Vector<kViewLanes>, kRuleFlags> rules;
  std::array<Vector<kViewLanes>, kTargets> targets;

  std::array<Layer<2 * kViewLanes, kFirstUnits>, kTargets> first;
  std::array<Vector<kFirstUnits>, kTargets> first_bias;
  Layer<kFirstUnits, kSecondUnits> second;
  std::array<Vector<kSecondUnits>, kRuleFlags> second_bias;
  Vector<kSecondUnits> output;
  Vector<kFirstUnits> shortcut;  // From the first layer, unclipped, straight to the score.
};

}  // namespace supertris::detail
