// One thread's walk of the move tree, down to the depth where a kernel takes over.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <stdexcept>

#include "perft/kernel.hpp"
#include "perft/plain.hpp"
#include "platform/workers.hpp"

namespace supertris::detail {

// `total + times * count`, or std::overflow_error: a count never wraps.
inline std::uint64_t checked_sum(std::uint64_t total, std::uint64_t count,
                                 std::uint64_t times = 1) {
  const std::uint64_t room = std::numeric_limits<std::uint64_t>::max() - total;
  if (count > (times == 1 ? room : room / times)) {
    throw std::overflow_error("the count does not fit in 64 bits");
  }
  return total + times * count;
}

template <class V>
class Walker {
 public:
  // Without a kernel, every move is played.
  Walker(const V& variant, Kernel kernel, Worker& worker)
      : variant_(variant), kernel_(kernel), worker_(worker) {}

  // Counts from a state whose game may differ from the last call's.
  std::uint64_t count(const State& state, int depth) {
    if (!V::kFractal || state.level == 0) return count_within(state, nullptr, depth);
    Exits exits(state, variant_.rules, depth);
    return count_within(state, &exits, depth);
  }

 private:
  // Leaves between checks: a few milliseconds of the slowest counting.
  static constexpr std::uint64_t kCheckInterval = 1 << 20;
  // What a node is charged besides its leaves, since a deep count may have none.
  static constexpr std::uint64_t kNodeCost = 64;

  std::uint64_t count_within(const State& state, Exits* exits, int depth) {
    if (state.playable == 0) return depth == 0 ? 1 : 0;
    if (depth < kShallowestKernelDepth) {
      return charge(kernel_ != nullptr ? count_plainly<true>(state, variant_, depth)
                                       : count_plainly<false>(state, variant_, depth));
    }
    if (kernel_ != nullptr && suits_kernel(state, variant_, depth)) {
      return charge(kernel_(state, variant_.rules, exits, depth));
    }
    std::uint64_t total = charge(0);
    for (const int square : Members(playable_games<V>(state))) {
      Ancestor frame;
      total = checked_sum(total, count(enter(state, square, frame), depth));
    }
    for_each_child(state, variant_, [&](const State& child) {
      const bool has_left = V::kFractal && child.level != state.level;
      total = checked_sum(
          total, has_left ? count(child, depth - 1) : count_within(child, exits, depth - 1));
    });
    return total;
  }

  std::uint64_t charge(std::uint64_t leaves) {
    unchecked_ += leaves + kNodeCost;
    if (unchecked_ >= kCheckInterval) {
      unchecked_ = 0;
      worker_.check();
    }
    return leaves;
  }

  V variant_;
  Kernel kernel_;
  Worker& worker_;
  std::uint64_t unchecked_ = 0;
};

}  // namespace supertris::detail
