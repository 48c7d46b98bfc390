// The options of long jobs, and how those jobs are stopped.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "supertris/move.hpp"
#include "supertris/supertris.h"

// Options share the flag, so that it outlives its handle.
struct supertris_stop {
  std::shared_ptr<std::atomic<bool>> flag = std::make_shared<std::atomic<bool>>(false);
};

struct supertris_options {
  int threads = 1;
  std::optional<int> hash_mb;
  std::uint64_t seed = 0;
  std::optional<int> level;
  std::optional<double> seconds;
  std::optional<int> depth;
  std::optional<std::uint64_t> nodes;
  int lines = 1;
  std::vector<supertris::Move> moves;
  supertris_progress_callback progress = nullptr;
  void* progress_context = nullptr;
  supertris_poll_callback poll = nullptr;
  void* poll_context = nullptr;
  std::shared_ptr<const std::atomic<bool>> stop;

  std::set<std::string_view> names;  // Of those that have been set.

  [[nodiscard]] bool is_stopped() const { return stop && *stop; }
  [[nodiscard]] bool poll_says_stop() const {
    return is_stopped() || (poll != nullptr && poll(poll_context) != 0);
  }
};

namespace supertris::c {

// A job's own copy, which a callback cannot change. An option that the job does not take is
// refused, so that a later version can give it a meaning.
supertris_options options_for(std::string_view job, const supertris_options* options,
                              std::initializer_list<std::string_view> taken);

// The poll of a job that has nothing to give if it is stopped. Throws if it is stopped already.
std::function<void()> abandoning_poll(const supertris_options& options);

}  // namespace supertris::c
