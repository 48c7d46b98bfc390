// One thread's walk of the graph of terms. term.hpp has the derivation.
#pragma once

#include <cstdint>

#include "perft/unnamed/term_table.hpp"
#include "platform/workers.hpp"

namespace supertris::detail::unnamed {

class Evaluator {
 public:
  // `empty_game` has the counts of an empty nested game, by depth, as far as play can reach.
  Evaluator(bool freedom, const Wide* empty_game, TermTable& table, Worker& worker)
      : freedom_(freedom), empty_game_(empty_game), table_(table), worker_(worker) {}

  // The term that the functions below read. They leave it as they found it.
  Term term;

  Wide value(int depth);
  // Lets the count be stopped. Call it for each small piece of work.
  void step() {
    if (++steps_ % kStepsBetweenChecks == 0) worker_.check();
  }

  // It rises during `value` if the term has a walk. If the term has none, nor has it with more
  // debts.
  [[nodiscard]] std::uint64_t finds() const { return finds_; }

 private:
  static constexpr unsigned kStepsBetweenChecks = 1024;

  Wide found_walks(Wide sum) {
    ++finds_;
    return sum;
  }

  Wide looked_up(int depth);
  Wide worked_out(int depth);
  Wide sent_to_closed_board(int depth);
  Wide moves_on(int board, Mask blank, int depth);
  Wide with_mark(int board, int cell, int depth);
  Wide with_goal_reached(int board, int cell, int depth);

  bool freedom_;
  const Wide* empty_game_;
  TermTable& table_;
  Worker& worker_;
  std::uint64_t finds_ = 0;
  unsigned steps_ = 0;
};

}  // namespace supertris::detail::unnamed
