// The engine's levels. Work limits them, not the clock, so they play alike on every machine.
#pragma once

#include <array>
#include <cstdint>

#include "supertris/limits.hpp"

namespace supertris::detail {

struct Level {
  int depth;
  std::uint64_t nodes;
  int noise;  // The largest error added to an estimate, in score units.
};

inline constexpr std::array<Level, kStrongestLevel> kLevels = {{
    {1, 1'000, 6'000},
    {1, 1'000, 2'000},
    {2, 1'000, 1'500},
    {3, 1'000, 1'000},
    {4, 1'000, 700},
    {kMaxDepth, 1'500, 550},
    {kMaxDepth, 4'000, 400},
    {kMaxDepth, 12'000, 280},
    {kMaxDepth, 40'000, 180},
    {kMaxDepth, 300'000, 0},
}};

}  // namespace supertris::detail
