// When a search must stop.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <limits>
#include <optional>
#include <stdexcept>

#include "platform/workers.hpp"

namespace supertris::detail {

// The limits of time and nodes, shared by all threads of one search.
class Budget {
 public:
  Budget(std::optional<double> seconds, std::optional<std::uint64_t> nodes)
      : seconds_(seconds.value_or(std::numeric_limits<double>::infinity())),
        most_nodes_(nodes.value_or(std::numeric_limits<std::uint64_t>::max())) {
    if (!(seconds_ >= 0)) throw std::invalid_argument("the time must not be negative");
  }

  [[nodiscard]] double elapsed() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

  [[nodiscard]] double time_left() const { return std::max(seconds_ - elapsed(), 0.0); }

  [[nodiscard]] std::uint64_t nodes() const { return nodes_.load(std::memory_order_relaxed); }

  void exhaust() { is_exhausted_.store(true, std::memory_order_relaxed); }

  // Reports nodes searched. Returns how many more the thread may search before it reports again:
  // none if it must stop.
  int spend(int searched) {
    const auto more = static_cast<std::uint64_t>(searched);
    const std::uint64_t total = nodes_.fetch_add(more, std::memory_order_relaxed) + more;
    if (total >= most_nodes_ || elapsed() >= seconds_) exhaust();
    if (is_exhausted_.load(std::memory_order_relaxed)) return 0;
    return static_cast<int>(std::min(kNodesBetweenReports, most_nodes_ - total));
  }

 private:
  // A tenth of a millisecond or so.
  static constexpr std::uint64_t kNodesBetweenReports = 512;

  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  double seconds_;
  std::uint64_t most_nodes_;
  std::atomic<std::uint64_t> nodes_ = 0;
  std::atomic<bool> is_exhausted_ = false;
};

// Counts one thread's nodes, and reports them to the shared budget in batches.
class Meter {
 public:
  Meter(Budget& budget, Worker& worker) : budget_(budget), worker_(worker) {}

  void count_node() {
    if (++unreported_ >= allowance_) report();
  }

  void report() {
    worker_.check();
    allowance_ = budget_.spend(unreported_);
    unreported_ = 0;
  }

  [[nodiscard]] bool is_spent() const { return allowance_ == 0; }

  // The same, but it reads the clock first: for work that counts no nodes.
  bool is_spent_by_now() {
    report();
    return is_spent();
  }

 private:
  Budget& budget_;
  Worker& worker_;
  int unreported_ = 0;
  int allowance_ = 1;
};

}  // namespace supertris::detail
