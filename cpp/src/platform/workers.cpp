#include "platform/workers.hpp"

#include <cassert>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

#ifndef _WIN32
#include <pthread.h>
#endif

namespace supertris::detail {
namespace {

#ifdef _WIN32
using Thread = std::thread;  // It gets as much stack as the main thread.
#else
// std::thread takes the default stack, and musl's 128 KB is too little for a deep count.
class Thread {
 public:
  Thread(void* (*body)(void*), void* argument) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 4 << 20);
    const int error = pthread_create(&id_, &attributes, body, argument);
    pthread_attr_destroy(&attributes);
    if (error != 0) throw std::system_error(error, std::generic_category());
  }

  void join() const { pthread_join(id_, nullptr); }

 private:
  pthread_t id_{};
};
#endif

class Crew {
 public:
  Crew(const std::function<void()>& poll, const std::function<void(Worker&)>& job)
      : poll_(poll), job_(job) {}

  void run(int threads) {
    guarded([&] {
      Worker caller(0, abandoned_, poll_ ? &poll_ : nullptr);
      start_helpers(threads - 1, caller);
      job_(caller);
      while (!wait_for_helpers()) caller.check();
    });
    for (Thread& helper : helpers_) helper.join();
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  template <class Work>
  void guarded(Work work) {
    try {
      work();
    } catch (const Worker::Abandoned&) {
      return;  // The thread that failed has recorded why.
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      if (!failure_) failure_ = std::current_exception();
      abandoned_ = true;
    }
  }

  // Helpers wait at a gate, or they would starve the thread that is still starting the others.
  void start_helpers(int count, Worker& caller) {
    const std::scoped_lock gate(gate_);
    helpers_.reserve(static_cast<std::size_t>(count));
    while (count-- > 0) {
      caller.check();
      try {
        helpers_.emplace_back(run_helper, this);
      } catch (const std::system_error&) {
        return;  // The system grants no more; those running share the work.
      }
    }
  }

  static void* run_helper(void* crew) {
    static_cast<Crew*>(crew)->help();
    return nullptr;
  }

  void help() {
    gate_.lock();
    const int index = ++started_;
    gate_.unlock();
    guarded([&] {
      Worker worker(index, abandoned_, nullptr);
      job_(worker);
    });
    const std::scoped_lock lock(mutex_);
    ++finished_;
    all_finished_.notify_one();
  }

  bool wait_for_helpers() {
    std::unique_lock lock(mutex_);
    return all_finished_.wait_for(lock, Worker::kPollInterval,
                                  [this] { return finished_ == helpers_.size(); });
  }

  const std::function<void()>& poll_;
  const std::function<void(Worker&)>& job_;
  std::vector<Thread> helpers_;
  std::atomic<bool> abandoned_ = false;
  std::mutex gate_;
  int started_ = 0;
  std::mutex mutex_;
  std::condition_variable all_finished_;
  std::size_t finished_ = 0;
  std::exception_ptr failure_;
};

}  // namespace

void Worker::check() {
  if (abandoned_->load(std::memory_order_relaxed)) throw Abandoned{};
  if (poll_ != nullptr && Clock::now() >= next_poll_) {
    (*poll_)();
    next_poll_ = Clock::now() + kPollInterval;
  }
}

void run_workers(int threads, const std::function<void()>& poll,
                 const std::function<void(Worker&)>& job) {
  assert(threads >= 1);
  Crew(poll, job).run(threads);
}

}  // namespace supertris::detail
