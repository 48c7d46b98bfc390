// Deciding, as a count runs, at which depths the table saves more time than it takes.
#pragma once

#include <array>
#include <chrono>

#include "supertris/limits.hpp"

namespace supertris::detail {

// Near the leaves a look-up costs as much as the count that it may save. In the opening almost none
// hit; in an ending most do. So each depth is judged on a trial of look-ups, and one that fails is
// left alone for many times as long as its trial took. Only speed depends on this, never a count.
class Payoff {
 public:
  static constexpr int kShallowestDepth = 5;
  // Touching a table's first pages takes as long as a whole short count.
  static constexpr std::chrono::milliseconds kDelay{3};

  [[nodiscard]] bool is_worth_trying(int depth) const {
    return has_started_ && depth >= kShallowestDepth && !trials_[depth].is_resting;
  }

  void record(int depth, bool hit) {
    Trial& trial = trials_[depth];
    if (trial.lookups == 0) trial.moment = Clock::now();
    trial.hits += hit ? 1 : 0;
    if (++trial.lookups == kTrialLookups) judge(trial, depth);
  }

  // Ends the first delay and the rests that are over.
  void refresh() {
    const Clock::time_point now = Clock::now();
    has_started_ = now >= start_;
    for (int depth = kShallowestDepth; depth <= deepest_resting_; ++depth) {
      if (now >= trials_[depth].moment) trials_[depth].is_resting = false;
    }
  }

 private:
  using Clock = std::chrono::steady_clock;

  static constexpr int kTrialLookups = 512;
  // A key, a cache miss, a store, and the first touch of a page.
  static constexpr std::chrono::nanoseconds kLookupCost{200};
  static constexpr int kRestInTrials = 30;
  // Look-ups that take less than this part of the time go on, hit or miss: hits may yet come.
  static constexpr int kNegligible = 50;

  struct Trial {
    int lookups = 0;
    int hits = 0;
    bool is_resting = false;
    Clock::time_point moment;  // When the trial began, or when the rest ends.
  };

  void judge(Trial& trial, int depth) {
    const Clock::time_point now = Clock::now();
    const Clock::duration taken = now - trial.moment;
    const Clock::duration cost = kLookupCost * kTrialLookups;
    // The time went into the misses, and each hit saved as much as a miss took.
    const bool pays = taken * trial.hits > cost * (kTrialLookups - trial.hits);
    trial = {0, 0, !pays && taken < cost * kNegligible, now + taken * kRestInTrials};
    if (trial.is_resting && depth > deepest_resting_) deepest_resting_ = depth;
  }

  std::array<Trial, kMaxDepth + 1> trials_{};
  int deepest_resting_ = 0;
  Clock::time_point start_ = Clock::now() + kDelay;
  bool has_started_ = false;
};

}  // namespace supertris::detail
