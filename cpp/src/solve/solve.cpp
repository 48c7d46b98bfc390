#include "solve/solver.hpp"
#include "supertris/engine.hpp"

namespace supertris {

std::optional<Solution> solve(const Board& board, const SolveOptions& options) {
  using namespace detail;
  Budget budget(options.seconds, options.nodes);
  Solver solver(board.rules(), options.hash_mb, options.threads);
  if (const std::optional<Outcome> outcome = board.outcome()) return Solution{outcome->winner};

  const std::optional<Proof> proof = solver.prove(board.tree(), budget, options.poll);
  if (!proof) return std::nullopt;
  Solution solution{.move = move_of(board.tree(), proof->move), .nodes = budget.nodes()};
  if (proof->result != 0)
    solution.winner = proof->result > 0 ? board.turn() : opponent(board.turn());
  return solution;
}

}  // namespace supertris
