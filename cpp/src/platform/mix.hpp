#pragma once

#include <cstdint>

namespace supertris::detail {

// SplitMix64's finaliser: a bijection in which every bit affects every other.
constexpr std::uint64_t mix(std::uint64_t word) {
  word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9;
  word = (word ^ word >> 27) * 0x94D049BB133111EB;
  return word ^ word >> 31;
}

}  // namespace supertris::detail
