#include "perft/counter.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <string_view>
#include <utility>
#include <vector>

#include "board/variant.hpp"
#include "perft/parts.hpp"
#include "perft/unnamed/scope.hpp"
#include "perft/walker.hpp"
#include "platform/require.hpp"
#include "supertris/limits.hpp"

namespace supertris {
namespace detail {
namespace {

// A private switch, so that one method can confirm the other's counts.
bool is_kernel_only() {
  const char* setting = std::getenv("SUPERTRIS_PERFT_KERNEL_ONLY");
  return setting != nullptr && std::string_view(setting) == "1";
}

}  // namespace

Counter::Counter(PerftOptions options, Isa isa)
    : options_(std::move(options)),
      isa_(isa),
      may_go_unnamed_(options_.hash_mb > 0 && options_.bulk && !is_kernel_only()) {
  require_between("threads", options_.threads, 1, kMaxThreads);
  require_between("hash_mb", options_.hash_mb, 0, kMaxHashMb);
}

std::uint64_t Counter::count(const Tree& tree, int depth) {
  const Wide total = count_wide(tree, depth);
  if (total.high != 0) throw_count_overflow();
  return total.low;
}

Wide Counter::count_wide(const Tree& tree, int depth) {
  require_between("depth", depth, 0, kMaxDepth);
  const std::scoped_lock one_at_a_time(mutex_);
  const Rules& rules = tree.rules();
  const Snapshot snapshot(tree);
  const State& root = snapshot.state();
  if (root.allowed == 0) return {depth == 0 ? 1U : 0U};
  if (depth > most_moves_left(root, {rules}).value_or(kMaxDepth)) return {};

  if (std::exchange(table_rules_, rules) != rules) table_.emplace<std::monostate>();
  if (!goes_unnamed(tree, depth)) return {count_by_moves(root, rules, depth)};
  auto* terms = std::get_if<unnamed::TermCounter>(&table_);
  if (terms == nullptr) terms = &table_.emplace<unnamed::TermCounter>(rules, options_);
  return terms->count(root, depth);
}

bool Counter::goes_unnamed(const Tree& tree, int depth) const {
  if (!may_go_unnamed_) return false;
  const Snapshot snapshot(tree);
  const State& root = snapshot.state();
  return root.allowed != 0 && unnamed::fits(root, tree.rules(), depth) &&
         (prefers_unnamed_ || unnamed::pays(root, tree.rules(), depth));
}

std::uint64_t Counter::count_by_moves(const State& root, const Rules& rules, int depth) {
  CountTable* table = depth >= kShallowestMirroredDepth ? table_for_moves() : nullptr;
  const std::optional<Scope> scope = table != nullptr ? table->scope_of(root) : std::nullopt;
  if (!scope || options_.threads == 1) return count_parts(root, rules, depth, table);
  // No walker sees the root of a count that is split, so it is looked up here.
  const CountKey key = count_key(root, rules, *scope, depth);
  if (const std::optional<std::uint64_t> known = table->find(key)) return *known;
  const std::uint64_t total = count_parts(root, rules, depth, table);
  table->store(key, total);
  return total;
}

CountTable* Counter::table_for_moves() {
  if (options_.hash_mb == 0) return nullptr;
  auto* table = std::get_if<CountTable>(&table_);
  return table != nullptr ? table : &table_.emplace<CountTable>(options_.hash_mb, options_.threads);
}

std::uint64_t Counter::count_parts(const State& root, const Rules& rules, int depth,
                                   CountTable* table) {
  const Parts parts(root, depth, rules, options_.threads, table);
  const int threads = std::clamp(static_cast<int>(parts.size()), 1, options_.threads);
  std::vector<std::uint64_t> shares(static_cast<std::size_t>(threads));
  std::atomic<std::size_t> next = 0;
  run_workers(threads, options_.poll, [&](Worker& worker) {
    const std::unique_ptr<Kernel> kernel = options_.bulk ? make_kernel(rules, isa_) : nullptr;
    const auto walk = [&](const auto& variant) {
      Walker walker(variant, options_.bulk, kernel.get(), table, worker);
      std::uint64_t share = 0;
      for (std::size_t index = next++; index < parts.size(); index = next++) {
        const Part& part = parts[index];
        share = checked_sum(share, walker.count(part.state, part.depth), part.times);
      }
      return share;
    };
    shares[worker.index()] = supports(kKernelOptions, rules) ? with_kernel_variant(rules, walk)
                                                             : walk(AnyVariant{rules});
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
  if (counter.goes_unnamed(board.tree(), depth)) counter.prefer_unnamed();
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
