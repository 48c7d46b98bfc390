#include "positions/count.hpp"

#include <condition_variable>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "positions/walker.hpp"

namespace supertris::detail::positions {
namespace {

struct Done {
  std::uint64_t count = 0;
  double share = 0;
};

// The buckets that wait, and the sum of those that are counted. The newest is taken first, so few
// ever wait.
class Agenda {
 public:
  explicit Agenda(const Bucket& whole) : waiting_{whole} {}

  // Waits while another thread may still split its bucket. Gives nothing once all are counted.
  std::optional<Bucket> take(Worker& worker) {
    for (;;) {
      worker.check();
      std::unique_lock lock(mutex_);
      if (!waiting_.empty()) {
        Bucket bucket = std::move(waiting_.back());
        waiting_.pop_back();
        ++taken_;
        return bucket;
      }
      if (taken_ == 0) return std::nullopt;
      changed_.wait_for(lock, Worker::kPollInterval);
    }
  }

  // Exchanges a bucket that was taken for its count, or for its parts.
  void finish(Done done, const std::vector<Bucket>& parts) {
    const std::scoped_lock lock(mutex_);
    done_.count += done.count;
    done_.share += done.share;
    waiting_.insert(waiting_.end(), parts.begin(), parts.end());
    if (--taken_ == 0 || !parts.empty()) changed_.notify_all();
  }

  Done done() {
    const std::scoped_lock lock(mutex_);
    return done_;
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Bucket> waiting_;
  int taken_ = 0;
  Done done_;
};

}  // namespace

std::uint64_t count(const Tree& tree, int depth, const CountOptions& options) {
  const Partition partition(tree, depth, options.symmetry);
  const int group_size = size_of(partition.group());
  Agenda agenda({.tallies = {}, .symmetries = partition.group()});
  const auto positions = [&](Done done) {
    return done.count / (options.symmetry ? group_size : 1);
  };
  const auto poll = [&] {
    const Done done = agenda.done();
    options.poll(positions(done), done.share);
  };
  run_workers(options.threads, poll, [&](Worker& worker) {
    Walker walker(partition, depth, options.symmetry, options.bytes / options.threads, worker);
    while (std::optional<Bucket> bucket = agenda.take(worker)) {
      if (bucket->may_be_counted()) {
        const std::vector<Walk> walks = partition.walks_of(*bucket);
        if (const std::optional<std::uint64_t> found = walker.count(*bucket, walks)) {
          const int images = group_size / size_of(bucket->symmetries);
          Done done{.count = images * *found};
          for (const Walk& walk : walks) done.share += images * walk.share;
          agenda.finish(done, {});
          continue;
        }
        bucket->is_too_large = true;
      }
      agenda.finish({}, partition.split(*bucket));
    }
  });
  return positions(agenda.done());
}

}  // namespace supertris::detail::positions
