#include "perft/unnamed/term_counter.hpp"

#include <algorithm>
#include <atomic>
#include <cassert>

#include "perft/unnamed/expansion.hpp"
#include "perft/unnamed/scope.hpp"

namespace supertris::detail::unnamed {

Wide TermCounter::count(const State& state, int depth) {
  assert(fits(state, rules_, depth));
  const Wide* nested = empty_game(state.level + 1, most_nested_moves(state, rules_, depth));
  const Expansion expansion(state, {rules_}, depth);
  const int threads = std::min(static_cast<int>(expansion.shares()), options_.threads);
  std::vector<Wide> sums(static_cast<std::size_t>(threads));
  std::atomic<std::size_t> next = 0;
  run_workers(threads, options_.poll, [&](Worker& worker) {
    Evaluator evaluator(rules_.freedom, nested, table_, worker);
    for (std::size_t index = next++; index < expansion.shares(); index = next++) {
      sums[worker.index()] += expansion.value_of_share(index, evaluator);
    }
  });
  Wide total;
  for (const Wide& sum : sums) total += sum;
  return total;
}

// The counts of an empty game at this level, up to this depth at least.
const Wide* TermCounter::empty_game(int level, int depth) {
  std::vector<Wide>& counts = empty_games_[AnyVariant{rules_}.ties_nest(level) ? 1 : 0];
  if (counts.empty()) counts.push_back({1});
  State empty;
  empty.level = static_cast<std::uint8_t>(level);
  while (static_cast<int>(counts.size()) <= depth) {
    counts.push_back(count(empty, static_cast<int>(counts.size())));
    if (options_.poll) options_.poll();
  }
  return counts.data();
}

}  // namespace supertris::detail::unnamed
