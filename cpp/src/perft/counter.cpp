#include "perft/counter.hpp"

#include <algorithm>
#include <atomic>
#include <utility>
#include <vector>

#include "board/variant.hpp"
#include "perft/parts.hpp"
#include "perft/walker.hpp"
#include "platform/require.hpp"
#include "supertris/limits.hpp"

namespace supertris {
namespace detail {

Counter::Counter(PerftOptions options, Isa isa) : options_(std::move(options)), isa_(isa) {
  require_between("threads", options_.threads, 1, kMaxThreads);
  require_between("hash_mb", options_.hash_mb, 0, kMaxHashMb);
}

std::uint64_t Counter::count(const Tree& tree, int depth) {
  require_between("depth", depth, 0, kMaxDepth);
  const std::scoped_lock one_at_a_time(mutex_);
  const Rules& rules = tree.rules();
  const Snapshot snapshot(tree);
  const State& root = snapshot.state();
  if (root.allowed == 0) return depth == 0 ? 1 : 0;
  if (depth > most_moves_left(root, {rules}).value_or(kMaxDepth)) return 0;

  CountTable* table = depth >= kShallowestMirroredDepth ? table_for(rules) : nullptr;
  const std::optional<Scope> scope = table != nullptr ? table->scope_of(root) : std::nullopt;
  if (!scope || options_.threads == 1) return count_parts(root, rules, depth, table);
  // No walker sees the root of a count that is split, so it is looked up here.
  const CountKey key = count_key(root, rules, *scope, depth);
  if (const std::optional<std::uint64_t> known = table->find(key)) return *known;
  const std::uint64_t total = count_parts(root, rules, depth, table);
  table->store(key, total);
  return total;
}

CountTable* Counter::table_for(const Rules& rules) {
  if (options_.hash_mb == 0) return nullptr;
  if (!table_ || table_rules_ != rules) {
    table_.emplace(options_.hash_mb, options_.threads);
    table_rules_ = rules;
  }
  return &*table_;
}

std::uint64_t Counter::count_parts(const State& root, const Rules& rules, int depth,
                                   CountTable* table) {
  const Parts parts(root, depth, rules, options_.threads, table);
  const Kernel kernel = options_.bulk ? choose_kernel(rules, isa_) : nullptr;
  const int threads = std::clamp(static_cast<int>(parts.size()), 1, options_.threads);
  std::vector<std::uint64_t> shares(static_cast<std::size_t>(threads));
  std::atomic<std::size_t> next = 0;
  run_workers(threads, options_.poll, [&](Worker& worker) {
    shares[worker.index()] = with_variant<kKernelOptions>(rules, [&](const auto& variant) {
      Walker walker(variant, options_.bulk, kernel, table, worker);
      std::uint64_t share = 0;
      for (std::size_t index = next++; index < parts.size(); index = next++) {
        const Part& part = parts[index];
        share = checked_sum(share, walker.count(part.state, part.depth), part.times);
      }
      return share;
    });
  });
  std::uint64_t total = 0;
  for (const std::uint64_t share : shares) total = checked_sum(total, share);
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

std::string_view instruction_set() {
  return detail::kIsaNames[static_cast<std::size_t>(detail::active_isa())];
}

}  // namespace supertris
