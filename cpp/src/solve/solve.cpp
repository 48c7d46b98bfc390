// Exact results. Networks only choose where to look; nothing that they say is trusted.
#include "platform/require.hpp"
#include "solve/duel_solver.hpp"
#include "solve/general_solver.hpp"
#include "supertris/engine.hpp"
#include "supertris/limits.hpp"

namespace supertris {
namespace detail {
namespace {

std::optional<Proof> prove(const Board& board, int hash_mb, Meter& meter) {
  if (Duel::covers(board.rules())) {
    const Snapshot snapshot(board.tree());
    return DuelSolver(Guide::built_in(), hash_mb, meter).solve(board.rules(), snapshot.state());
  }
  Origin origin;
  origin.move_to(board.tree(), Network::built_in());
  return GeneralSolver(board.rules(), origin, hash_mb, meter).solve();
}

}  // namespace
}  // namespace detail

std::optional<Solution> solve(const Board& board, const SolveOptions& options) {
  using namespace detail;
  require_between("hash_mb", options.hash_mb, 1, kMaxHashMb);
  Budget budget(options.seconds, std::nullopt);
  if (const std::optional<Outcome> outcome = board.outcome()) return Solution{outcome->winner};

  std::optional<Proof> proof;
  run_workers(1, options.poll, [&](Worker& worker) {
    Meter meter(budget, worker);
    proof = prove(board, options.hash_mb, meter);
    meter.report();
  });
  if (!proof) return std::nullopt;
  Solution solution{.move = move_of(board.tree(), proof->move), .nodes = budget.nodes()};
  if (proof->result != 0)
    solution.winner = proof->result > 0 ? board.turn() : opponent(board.turn());
  return solution;
}

}  // namespace supertris
