// Splitting a count into parts for threads to share.
#pragma once

#include <cstdint>
#include <deque>
#include <limits>
#include <stdexcept>

#include "board/state.hpp"
#include "perft/table.hpp"

namespace supertris::detail {

[[noreturn]] inline void throw_count_overflow() {
  throw std::overflow_error("the count does not fit in 64 bits");
}

// `total + times * count`, or std::overflow_error: a count never wraps.
inline std::uint64_t checked_sum(std::uint64_t total, std::uint64_t count,
                                 std::uint64_t times = 1) {
  const std::uint64_t room = std::numeric_limits<std::uint64_t>::max() - total;
  if (count > (times == 1 ? room : room / times)) throw_count_overflow();
  return total + times * count;
}

struct Part {
  State state;
  int depth;
  std::uint64_t times;  // How many lines of play lead to it.
};

// Positions whose counts add up to the whole.
class Parts {
 public:
  // With a table, parts that share a key are merged, so that no two threads count the same one.
  Parts(const State& root, int depth, const Rules& rules, int threads, CountTable* table);

  [[nodiscard]] std::size_t size() const { return parts_.size(); }
  const Part& operator[](std::size_t index) const { return parts_[index]; }

 private:
  // Deques, because they never move their elements.
  std::deque<Part> parts_;
  std::deque<Ancestor> frames_;
};

}  // namespace supertris::detail
