#include "solve/solver.hpp"

#include "platform/require.hpp"
#include "solve/duel_solver.hpp"
#include "solve/general_solver.hpp"
#include "supertris/limits.hpp"

namespace supertris::detail {

class Solver::Search {
 public:
  Search(const Rules& rules, int hash_mb) : rules_(rules), hash_mb_(hash_mb) {}

  Verdict ask(const Tree& tree, int goal, Budget& budget, Worker& worker) {
    Meter& meter = meter_.emplace(budget, worker);
    Verdict verdict{Answer::kUnknown, kNoMove, {kOneNode, kOneNode}};
    if (Duel::covers(rules_)) {
      if (!duels_) duels_.emplace(Guide::built_in(), hash_mb_, meter);
      verdict.answer = duels_->answer(duel_for(tree, goal), verdict.move);
      verdict.numbers = duels_->root_numbers();
    } else {
      const bool names_last = origin_.move_to(tree, Network::built_in());
      if (!general_ || !names_last) general_.emplace(rules_, hash_mb_, meter);
      verdict.answer = general_->answer(origin_, goal, verdict.move);
    }
    if (verdict.answer == Answer::kYes) verdict.numbers = ProofNumbers::won();
    if (verdict.answer == Answer::kNo) verdict.numbers = ProofNumbers::lost();
    meter.report();
    return verdict;
  }

  std::optional<Proof> prove(const Tree& tree, Budget& budget, Worker& worker) {
    Meter meter(budget, worker);
    std::optional<Proof> proof;
    if (Duel::covers(rules_)) {
      proof = DuelSolver(Guide::built_in(), hash_mb_, meter).solve(rules_, Snapshot(tree).state());
    } else {
      Origin origin;
      origin.move_to(tree, Network::built_in());
      proof = GeneralSolver(rules_, hash_mb_, meter).solve(origin);
    }
    meter.report();
    return proof;
  }

 private:
  [[nodiscard]] Duel duel_for(const Tree& tree, int goal) const {
    return {Patterns::all(), rules_, Snapshot(tree).state(), goal == 1 ? kAttacker : kDefender};
  }

  Rules rules_;
  int hash_mb_;
  std::optional<Meter> meter_;
  Origin origin_;
  std::optional<DuelSolver> duels_;
  std::optional<GeneralSolver> general_;
};

Solver::Solver(const Rules& rules, int hash_mb, int threads) {
  require_between("hash_mb", hash_mb, 1, kMaxHashMb);
  require_between("threads", threads, 1, kMaxThreads);
  search_ = std::make_unique<Search>(rules, hash_mb);
}

Solver::~Solver() = default;

Verdict Solver::ask(const Tree& tree, int goal, Budget& budget, const std::function<void()>& poll) {
  Verdict verdict{};
  run_workers(1, poll, [&](Worker& worker) { verdict = search_->ask(tree, goal, budget, worker); });
  return verdict;
}

std::optional<Proof> Solver::prove(const Tree& tree, Budget& budget,
                                   const std::function<void()>& poll) {
  std::optional<Proof> proof;
  run_workers(1, poll, [&](Worker& worker) { proof = search_->prove(tree, budget, worker); });
  return proof;
}

}  // namespace supertris::detail
