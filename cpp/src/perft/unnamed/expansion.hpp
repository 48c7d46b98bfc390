// Writing a position as a sum of terms. This is the only part of the method that knows the grid.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "board/variant.hpp"
#include "perft/unnamed/evaluator.hpp"

namespace supertris::detail::unnamed {

// Cells for each side to mark, and their weight in a sum by inclusion and exclusion.
struct Goal {
  std::array<Mask, 2> cells;
  int weight;
  Kind kind;

  [[nodiscard]] int size() const { return size_of(cells[0] | cells[1]); }
};

class Expansion {
 public:
  Expansion(const State& state, const AnyVariant& variant, int depth);

  // The count is the sum of these independent shares.
  [[nodiscard]] std::size_t shares() const { return shares_.size(); }
  Wide value_of_share(std::size_t index, Evaluator& evaluator) const;

 private:
  // The terms in which just these boards have a goal, and the ending's must close for its sides.
  struct Share {
    Mask boards;
    Goal ending;
  };

  [[nodiscard]] int fewest_marks(Mask boards) const;
  Wide sum_over_goals(const Goal& ending, Mask boards, int moves, Evaluator& evaluator) const;
  Wide sum_over_closed(Mask squares, Evaluator& evaluator) const;
  Wide sum_over_marks(std::size_t first, Evaluator& evaluator) const;

  int depth_;
  bool ties_count_;
  bool freedom_;
  Term start_;  // With its closed boards and nested games, and no duties.
  std::vector<Term::Step> marks_;
  std::array<std::vector<Goal>, 9> goals_;  // For each board, the smallest first.
  std::vector<Share> shares_;
};

}  // namespace supertris::detail::unnamed
