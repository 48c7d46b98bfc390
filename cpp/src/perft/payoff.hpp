// Deciding, as a count runs, at which depths the table saves more time than it takes.
#pragma once

#include <algorithm>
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

  static constexpr int kTrialLookups = 256;
  // A key, a cache miss, a store, and the first touch of a page.
  static constexpr std::chrono::nanoseconds kLookupCost{250};
  static constexpr int kRestInTrials = 30;
  // Look-ups that lose less than this share of the time go on: hits may yet come.
  static constexpr double kTolerableLoss = 0.03;
  // How much one trial moves the average hit rate, which varies widely from branch to branch.
  static constexpr double kTrialWeight = 0.25;

  struct Trial {
    int lookups = 0;
    int hits = 0;
    double hit_rate = 0;
    bool is_resting = false;
    Clock::time_point moment;  // When the trial began, or when the rest ends.
  };

  void judge(Trial& trial, int depth) {
    const Clock::time_point now = Clock::now();
    const Clock::duration taken = now - trial.moment;
    trial.hit_rate +=
        kTrialWeight * (static_cast<double>(trial.hits) / kTrialLookups - trial.hit_rate);
    // A depth that rests stores nothing to hit. In use, it hits more often than the one above it.
    const double hit_rate = std::max(trial.hit_rate, trials_[depth + 1].hit_rate);
    // The time went into the misses, and each hit saved as much as a miss took.
    const auto saved = taken * (hit_rate / std::max(1 - hit_rate, 0.01));
    trial.is_resting = kLookupCost * kTrialLookups > saved + taken * kTolerableLoss;
    trial.moment = now + taken * kRestInTrials;
    trial.lookups = trial.hits = 0;
    if (trial.is_resting) deepest_resting_ = std::max(deepest_resting_, depth);
  }

  std::array<Trial, kMaxDepth + 2> trials_{};
  int deepest_resting_ = 0;
  Clock::time_point start_ = Clock::now() + kDelay;
  bool has_started_ = false;
};

}  // namespace supertris::detail
