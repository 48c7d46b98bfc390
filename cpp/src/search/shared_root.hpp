// What the threads of one search share at the root, beside the transposition table.
//
// This search's trees are narrow, so threads at one depth mostly repeat each other's work. Instead,
// half of them search one depth while the other half search the next, and whichever finishes takes
// the first depth that is still free.
#pragma once

#include <algorithm>
#include <mutex>
#include <vector>

#include "board/move_code.hpp"
#include "search/scores.hpp"

namespace supertris::detail {

struct RootLine {
  int score = -kInfinite;
  std::vector<MoveCode> moves;
};

struct RootResult {
  std::vector<RootLine> lines;  // One for each root move. Only the first `multi_pv` are exact.
  int depth = 0;
};

class SharedRoot {
 public:
  explicit SharedRoot(int threads) : threads_per_depth_((threads + 1) / 2) {}

  // The next depth for a thread that has a result of this depth.
  int claim_depth(int searched) {
    const std::scoped_lock lock(mutex_);
    claims_ = std::max(claims_, (searched + 1) * threads_per_depth_);
    return claims_++ / threads_per_depth_;
  }

  // Offers a thread's result to the others, or replaces it with a deeper one unless it is a proof.
  void exchange(RootResult& result) {
    const std::scoped_lock lock(mutex_);
    if (result.depth > deepest_.depth) deepest_ = result;
    if (result.depth < deepest_.depth && !is_proved(result.lines[0].score)) result = deepest_;
  }

 private:
  std::mutex mutex_;
  int threads_per_depth_;
  int claims_ = 0;
  RootResult deepest_;
};

}  // namespace supertris::detail
