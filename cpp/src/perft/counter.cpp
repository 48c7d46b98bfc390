#include "perft/counter.hpp"

#include <algorithm>
#include <atomic>
#include <deque>
#include <mutex>
#include <utility>

#include "board/variant.hpp"
#include "perft/walker.hpp"
#include "platform/require.hpp"
#include "supertris/limits.hpp"

namespace supertris {
namespace detail {
namespace {

// Enough parts that no thread is left with a long one at the end.
constexpr std::size_t kPartsPerThread = 256;
constexpr std::size_t kMostParts = 8192;
// Shallower parts take less time than handing them out.
constexpr int kShallowestPart = 5;

// Positions whose counts add up to the whole.
class Parts {
 public:
  Parts(const State& root, int depth) : parts_{{root, depth}} {}

  // Replaces the oldest part, which is the deepest, by its children until there are enough.
  void split(const Rules& rules, std::size_t wanted) {
    const AnyVariant variant{rules};
    // A count deeper than its game is long could otherwise be done entirely here.
    for (std::size_t splits = 0; splits < wanted && parts_.size() < wanted; ++splits) {
      if (parts_.empty() || parts_.front().depth <= kShallowestPart) return;
      const Part part = parts_.front();
      parts_.pop_front();
      for (const int square : Members(playable_games<AnyVariant>(part.state))) {
        parts_.push_front({enter(part.state, square, frames_.emplace_back()), part.depth});
      }
      for_each_child(part.state, variant,
                     [&](const State& child) { parts_.push_back({child, part.depth - 1}); });
    }
  }

  [[nodiscard]] std::size_t size() const { return parts_.size(); }

  // Counts parts until none is left. Any number of threads may do so at once.
  template <class V>
  std::uint64_t drain(Walker<V>& walker) {
    std::uint64_t total = 0;
    for (std::size_t index = 0; (index = next_++) < parts_.size();) {
      total = checked_sum(total, walker.count(parts_[index].state, parts_[index].depth));
    }
    return total;
  }

 private:
  struct Part {
    State state;
    int depth;
  };

  std::deque<Part> parts_;
  std::deque<Ancestor> frames_;  // A deque never moves its elements.
  std::atomic<std::size_t> next_ = 0;
};

bool outlasts_game(const State& state, const Rules& rules, int depth) {
  State anywhere = state;
  anywhere.playable = state.game.open;
  return rules.fractal == 0 && depth > count_moves<AnyVariant>(anywhere);
}

}  // namespace

Counter::Counter(PerftOptions options, Isa isa) : options_(std::move(options)), isa_(isa) {
  require_between("threads", options_.threads, 1, kMaxThreads);
}

std::uint64_t Counter::count(const Tree& tree, int depth) {
  require_between("depth", depth, 0, kMaxDepth);
  const Rules& rules = tree.rules();
  const Snapshot snapshot(tree);
  if (outlasts_game(snapshot.state(), rules, depth)) return 0;

  Parts parts(snapshot.state(), depth);
  const auto threads = static_cast<std::size_t>(options_.threads);
  if (threads > 1) parts.split(rules, std::min(kPartsPerThread * threads, kMostParts));

  const Kernel kernel = options_.bulk ? choose_kernel(rules, isa_) : nullptr;
  std::uint64_t total = 0;
  std::mutex total_mutex;
  const auto workers = static_cast<int>(std::clamp<std::size_t>(parts.size(), 1, threads));
  run_workers(workers, options_.poll, [&](Worker& worker) {
    const std::uint64_t share = with_variant(rules, [&](const auto& variant) {
      Walker walker(variant, kernel, worker);
      return parts.drain(walker);
    });
    const std::scoped_lock lock(total_mutex);
    total = checked_sum(total, share);
  });
  return total;
}

}  // namespace detail

std::uint64_t perft(const Board& board, int depth, const PerftOptions& options) {
  return detail::Counter(options).count(board.tree(), depth);
}

std::vector<std::pair<Move, std::uint64_t>> divide(const Board& board, int depth,
                                                   const PerftOptions& options) {
  detail::require_between("depth", depth, 1, kMaxDepth);
  detail::Counter counter(options);
  Board scratch = board;
  std::vector<std::pair<Move, std::uint64_t>> counts;
  for (const Move& move : board.legal_moves()) {
    if (options.poll) options.poll();
    scratch.push(move);
    counts.emplace_back(move, counter.count(scratch.tree(), depth - 1));
    scratch.pop();
  }
  return counts;
}

}  // namespace supertris
