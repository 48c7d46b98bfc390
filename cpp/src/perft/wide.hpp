// Integers modulo 2^128, which not every compiler has.
#pragma once

#include <cstdint>

namespace supertris::detail {

struct Wide {
  std::uint64_t low = 0;
  std::uint64_t high = 0;

  static Wide from_signed(std::int64_t number) {
    return {static_cast<std::uint64_t>(number), static_cast<std::uint64_t>(number >> 63)};
  }

  friend bool operator==(const Wide&, const Wide&) = default;

  Wide& operator+=(const Wide& other) {
    low += other.low;
    high += other.high + (low < other.low ? 1 : 0);
    return *this;
  }

  Wide operator-() const { return Wide{~low, ~high} += Wide{1}; }
  Wide& operator-=(const Wide& other) { return *this += -other; }

  Wide operator*(int factor) const {
    const auto size = static_cast<std::uint64_t>(factor < 0 ? -factor : factor);
    const std::uint64_t carry = ((low >> 32) * size + ((low & 0xFFFFFFFF) * size >> 32)) >> 32;
    const Wide product{low * size, high * size + carry};
    return factor < 0 ? -product : product;
  }
};

}  // namespace supertris::detail
