// Perft without naming the squares, from the top. term.hpp has the derivation.
#pragma once

#include <array>
#include <vector>

#include "perft/unnamed/term_table.hpp"
#include "supertris/perft.hpp"

namespace supertris::detail::unnamed {

// It keeps its table from one count to the next. The options must outlive it.
class TermCounter {
 public:
  TermCounter(const Rules& rules, const PerftOptions& options)
      : rules_(rules), options_(options), table_(options.hash_mb, options.threads) {}

  // The count must be one that `fits`.
  Wide count(const State& state, int depth);

 private:
  const Wide* empty_game(int level, int depth);

  Rules rules_;
  const PerftOptions& options_;
  TermTable table_;
  std::array<std::vector<Wide>, 2> empty_games_;  // [whether its ties nest][depth]
};

}  // namespace supertris::detail::unnamed
