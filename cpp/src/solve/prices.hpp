// Proof numbers: the work that a proof is expected to take.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "solve/guide.hpp"

namespace supertris::detail {

// Zero is the price of what has been proved, and of nothing else.
using Price = std::uint64_t;

inline constexpr Price kPriceOfNode = kLogScale;
inline constexpr Price kDearest = Price{1} << 60;  // Of what is still open.
inline constexpr Price kEndless = Price{1} << 62;  // Of what has been refuted.

// A number as a 16-bit float: exact below 2 * kLogScale and for powers of two, else rounded down.
// Above kLogScale that is nearly a logarithm, so `unpack` also serves as the exponential.
constexpr std::int16_t pack(std::uint64_t number) {
  const int shift = static_cast<int>(std::bit_width(number / kLogScale | 1)) - 1;
  return static_cast<std::int16_t>(shift * kLogScale + static_cast<int>(number >> shift));
}

constexpr std::uint64_t unpack(int packed) {
  const int shift = std::max(packed / kLogScale - 1, 0);
  return static_cast<std::uint64_t>(packed - shift * kLogScale) << shift;
}

static_assert(unpack(pack(0)) == 0 && unpack(pack(1)) == 1 && unpack(pack(kEndless)) == kEndless);

struct Prices {
  Price to_win;
  Price to_lose;

  static constexpr Prices won() { return {0, kEndless}; }
  static constexpr Prices lost() { return {kEndless, 0}; }

  // What one success costs, counting the attempts that end the other way.
  static Prices from(const Forecast& forecast) {
    const auto price = [](int log_nodes) {
      return unpack(pack(kPriceOfNode) + std::clamp(log_nodes, 0, 40 * kLogScale));
    };
    return {price(forecast.work_if_won) + price(forecast.work_if_lost - forecast.odds),
            price(forecast.work_if_lost) + price(forecast.work_if_won + forecast.odds)};
  }

  [[nodiscard]] bool is_won() const { return to_win == 0; }
  [[nodiscard]] bool is_lost() const { return to_lose == 0; }
  [[nodiscard]] bool is_settled() const { return is_won() || is_lost(); }
  [[nodiscard]] bool reaches(Prices limits) const {
    return to_win >= limits.to_win || to_lose >= limits.to_lose;
  }
};

}  // namespace supertris::detail
