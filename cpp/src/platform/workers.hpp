// Running one job on several threads, in a way that the caller can interrupt.
#pragma once

#include <atomic>
#include <chrono>
#include <exception>
#include <functional>

namespace supertris::detail {

// One thread's share of a job.
class Worker {
 public:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds kPollInterval{50};

  // Thrown by `check` to unwind a thread because another has failed.
  struct Abandoned : std::exception {};

  Worker(int index, const std::atomic<bool>& abandoned, const std::function<void()>* poll)
      : index_(index), abandoned_(&abandoned), poll_(poll) {}

  // Worker 0 runs on the calling thread.
  [[nodiscard]] int index() const { return index_; }

  // Throws if the job must stop. It may read the clock, so call it every 10 microseconds to 10
  // milliseconds of work.
  void check();

 private:
  int index_;
  const std::atomic<bool>* abandoned_;
  const std::function<void()>* poll_;
  Clock::time_point next_poll_ = Clock::now() + kPollInterval;
};

// Runs `job` on up to `threads` threads and waits for them. The job must hand out its own work,
// because the system may grant fewer threads. `poll`, if not empty, runs only on the calling
// thread. The first exception from either abandons the job and is rethrown here.
void run_workers(int threads, const std::function<void()>& poll,
                 const std::function<void(Worker&)>& job);

}  // namespace supertris::detail
