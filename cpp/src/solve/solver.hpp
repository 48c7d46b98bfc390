// Exact answers to yes-or-no questions about positions, under any rules.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "board/tree.hpp"
#include "search/budget.hpp"
#include "solve/goals.hpp"
#include "solve/proof_numbers.hpp"

namespace supertris::detail {

struct Verdict {
  Answer answer;
  // Always legal. After a yes it reaches the goal: of the moves known to, the one whose proof was
  // least work.
  MoveCode move;
  // Without an answer, the work that a yes and a no are expected to take. kOneNode is one node.
  ProofNumbers numbers;
};

// Serves one set of rules, one question at a time, and keeps its table between questions.
class Solver {
 public:
  // Throws std::invalid_argument if `hash_mb` or `threads` is out of range.
  Solver(const Rules& rules, int hash_mb, int threads);
  ~Solver();

  // Whether the side to move in an open position can force a goal: 1 to win, 0 not to lose. The
  // answer is unknown if the budget runs out, or if a proof needs a line of over kMaxPly moves.
  // A question that the table answers costs one node, and starts no thread. `poll` runs only
  // during a long question, so whoever asks many short ones must also poll between them.
  Verdict ask(const Tree& tree, int goal, Budget& budget, const std::function<void()>& poll);

  // The result of an open position, from one question or both.
  std::optional<Proof> prove(const Tree& tree, Budget& budget, const std::function<void()>& poll);

 private:
  class Search;
  std::unique_ptr<Search> search_;
};

}  // namespace supertris::detail
