// What lanes_portable.inl and lanes_avx2.inl share: lanes in memory, and tables of them.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <functional>

#include "platform/inline.hpp"

namespace supertris::detail {

struct alignas(32) LaneValues {
  std::array<std::int16_t, 16> lane;
};

// Fills the first nine lanes; the others are zero.
template <class Function>
constexpr LaneValues nine_lanes(Function value_for) {
  LaneValues values{};
  for (int i = 0; i < 9; ++i) values.lane[i] = static_cast<std::int16_t>(value_for(i));
  return values;
}

SUPERTRIS_INLINE int read_lane(const void* lanes, int index) {
  std::int16_t value = 0;
  std::memcpy(&value, static_cast<const char*>(lanes) + sizeof value * index, sizeof value);
  return value;
}

// Lane i holds bit i. No nine-bit mask has the bit of a spare lane, so tests against it fail there.
inline constexpr LaneValues kOwnBit = {
    {1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 512, 512, 512, 512, 512, 512}};

constexpr LaneValues everywhere(int value) {
  LaneValues values{};
  values.lane.fill(static_cast<std::int16_t>(value));
  return values;
}

template <int Value>
inline constexpr LaneValues kEverywhere = everywhere(Value);

inline constexpr auto kBitEverywhere = [] {
  std::array<LaneValues, 9> table{};
  for (int i = 0; i < 9; ++i) table[i] = everywhere(1 << i);
  return table;
}();

// All ones, which is -1, in the lanes of a mask's members.
inline constexpr auto kLanesIn = [] {
  std::array<LaneValues, 512> table{};
  for (int mask = 0; mask < 512; ++mask) {
    table[mask] = nine_lanes([mask](int i) { return -(mask >> i & 1); });
  }
  return table;
}();

}  // namespace supertris::detail
