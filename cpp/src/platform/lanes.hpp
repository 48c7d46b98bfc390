// What the lanes_*.inl files need included before them, and their constants in memory.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <functional>

#include "platform/inline.hpp"

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#elif defined(__SSE2__)
#include <emmintrin.h>
#endif

namespace supertris::detail {

inline constexpr int kMostLanes = 32;

struct alignas(64) LaneValues {
  std::array<std::uint16_t, kMostLanes> lane;
};

constexpr LaneValues everywhere(int value) {
  LaneValues values{};
  values.lane.fill(static_cast<std::uint16_t>(value));
  return values;
}

template <int Value>
inline constexpr LaneValues kEverywhere = everywhere(Value);

inline constexpr auto kBitEverywhere = [] {
  std::array<LaneValues, 9> table{};
  for (int i = 0; i < 9; ++i) table[i] = everywhere(1 << i);
  return table;
}();

// Hides from GCC what a pointer points to.
SUPERTRIS_INLINE const std::uint16_t* opaque(const std::uint16_t* pointer) {
#if defined(__GNUC__) && !defined(__clang__)
  asm("" : "+r"(pointer));
#endif
  return pointer;
}

// The number of bits in each value of a nibble, as often as the widest byte shuffle needs it.
inline constexpr LaneValues kNibbleSizes = [] {
  LaneValues sizes{};
  for (unsigned i = 0; i < kMostLanes; ++i) {
    sizes.lane[i] = static_cast<std::uint16_t>(std::popcount(2 * i % 16) |
                                               std::popcount((2 * i + 1) % 16) << 8);
  }
  return sizes;
}();

}  // namespace supertris::detail
