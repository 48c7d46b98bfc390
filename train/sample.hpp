// What self_play.cpp writes, and gradient.cpp learns from.
#pragma once

#include <cstdint>

#include "search/features.hpp"

namespace supertris::detail {

// One position, all from the mover's side.
struct Sample {
  Features features;
  std::uint8_t flags;
  std::uint8_t target;
  std::uint16_t padding;
  float score;  // The expected result, from -1 to 1.
};

static_assert(sizeof(Sample) == 112, "fit.py reads samples of this size");

}  // namespace supertris::detail
