// What the guides' input features, called clues, have in common. Each clue is the index of a row of
// weights.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "board/mask.hpp"

namespace supertris::detail {

// A block of rows, from `First` on, with one for each combination of values below these limits.
template <int First, int... Limits>
struct ClueRows {
  static constexpr int kEnd = First + (Limits * ...);

  template <class... Values>
  static constexpr std::uint16_t at(Values... values) {
    int index = 0;
    ((index = index * Limits + static_cast<int>(values)), ...);
    return static_cast<std::uint16_t>(First + index);
  }

  // The same, with any value past its limit taken as the highest.
  template <class... Values>
  static constexpr std::uint16_t capped(Values... values) {
    return at(std::min(static_cast<int>(values), Limits - 1)...);
  }
};

// How near a side is to winning a board, from 0 (it cannot) to 7 (it has).
inline constexpr int kProgressSteps = 8;

inline constexpr int kKindsOfLine = 85;  // Three steps of progress in any order, or a dead line.

// By the progress in a line's three squares, as the digits of a number in base 8.
inline constexpr auto kKindOfLine = tabulate<std::uint8_t>([](unsigned digits) {
  const unsigned low = std::min({digits & 7, digits >> 3 & 7, digits >> 6});
  const unsigned high = std::max({digits & 7, digits >> 3 & 7, digits >> 6});
  const unsigned middle = (digits & 7) + (digits >> 3 & 7) + (digits >> 6) - low - high;
  // The rank of a sorted triple in the combinatorial number system.
  return low == 0 ? 0 : (high + 1) * high * (high - 1) / 6 + middle * (middle - 1) / 2 + low;
});
static_assert(kKindOfLine[kAll] == kKindsOfLine - 1);

}  // namespace supertris::detail
