#include "perft/exits.hpp"

#include <cassert>

#include "board/variant.hpp"
#include "perft/plain.hpp"

namespace supertris::detail {

std::uint64_t Exits::after(bool mover_wins, int square, int remaining) {
  assert(1 <= remaining && remaining <= kMostRemaining && remaining < depth_);
  std::uint64_t& known = known_[remaining - 1][mover_wins ? 1 : 0][square];
  if (known == 0) {
    const AnyVariant variant{rules_};
    State outside = state_;
    outside.side ^= static_cast<std::uint8_t>((depth_ - remaining - 1) & 1);
    const int winner = mover_wins ? outside.side : outside.side ^ 1;
    finish_move(outside, variant, square, Effect{decided(winner, Reason::kLine)});
    known = 1 + count_plainly<true>(outside, variant, remaining);
  }
  return known - 1;
}

}  // namespace supertris::detail
