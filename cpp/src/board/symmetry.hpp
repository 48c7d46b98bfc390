// The eight symmetries of a 3x3 grid, numbered as in Python's `Board.transformed`.
#pragma once

#include <array>
#include <cstdint>

#include "board/mask.hpp"

namespace supertris::detail {

// Where a cell or square goes: k % 4 quarter turns clockwise, after a left-right flip if k >= 4.
inline constexpr auto kImageOfIndex = [] {
  std::array<std::array<std::uint8_t, 9>, 8> images{};
  for (int index = 0; index < 9; ++index) {
    images[0][index] = static_cast<std::uint8_t>(index);
    images[4][index] = static_cast<std::uint8_t>(index / 3 * 3 + 2 - index % 3);
    for (const int k : {1, 2, 3, 5, 6, 7}) {
      const int before = images[k - 1][index];
      images[k][index] = static_cast<std::uint8_t>(before % 3 * 3 + 2 - before / 3);
    }
  }
  return images;
}();

// All but the two quarter turns undo themselves.
constexpr int inverse_of(int k) { return k == 1 || k == 3 ? 4 - k : k; }

inline constexpr auto kImageOfMask = [] {
  std::array<std::array<std::uint16_t, 512>, 8> images{};
  for (int k = 0; k < 8; ++k) {
    for (Mask mask = 1; mask <= kAll; ++mask) {
      images[k][mask] = static_cast<std::uint16_t>(images[k][mask & (mask - 1)] |
                                                   bit(kImageOfIndex[k][lowest(mask)]));
    }
  }
  return images;
}();

}  // namespace supertris::detail
