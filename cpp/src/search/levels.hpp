// The engine's levels. Work limits them, not the clock, so they play alike on every machine.
// When the engine changes, tune them until each draws a match with the same level of the release.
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
    {1, 1'000, 8'500},
    {1, 1'000, 3'000},
    {2, 1'000, 2'200},
    {3, 1'000, 1'380},
    {4, 1'000, 1'000},
    {kMaxDepth, 1'400, 930},
    {kMaxDepth, 3'500, 780},
    {kMaxDepth, 9'000, 670},
    {kMaxDepth, 24'000, 550},
    {kMaxDepth, 120'000, 0},
}};

}  // namespace supertris::detail
