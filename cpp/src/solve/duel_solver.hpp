// Depth-first proof-number search (df-pn) of duels, in negamax form.
//
// To win, one move must leave the opponent lost, so a node's proof number is the least of its
// children's disproof numbers. To lose, every move must fail, so its disproof number is the sum of
// their proof numbers. A leaf gets its numbers from the guide.
//
// The search always follows the most-proving child, and returns when a number reaches its
// threshold: that is, when another move on the way there has become clearly more promising.
#pragma once

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstdint>
#include <functional>
#include <vector>

#include "search/budget.hpp"
#include "solve/goals.hpp"
#include "solve/guide.hpp"
#include "solve/proof_numbers.hpp"

namespace supertris::detail {

// The duel solver's entry in the transposition table. Each number is compressed by `pack`.
struct ProofEntry {
  std::int16_t proof;
  std::int16_t disproof;
  std::int16_t work;  // The nodes spent on the position so far.

  [[nodiscard]] int priority() const { return static_cast<int>(std::bit_width(unpack(work))); }
};

class DuelSolver {
 public:
  // For training: told of each duel that a search settles, and the nodes that it took.
  using Observer = std::function<void(const Duel& duel, bool is_won, std::uint64_t nodes)>;

  // A solver keeps its table, so it must serve one set of rules only.
  DuelSolver(const Guide& guide, int hash_mb, Meter& meter, Observer observer = {})
      : guide_(guide), table_(hash_mb), meter_(meter), observer_(std::move(observer)) {}

  // For an open position. Nothing if the budget ran out.
  std::optional<Proof> solve(const Rules& rules, const State& state) {
    const auto duel_for = [&](int goal) {
      return Duel(patterns_, rules, state, goal == 1 ? kAttacker : kDefender);
    };
    const auto odds_for = [&](int goal) { return guide_.forecast(patterns_, duel_for(goal)).odds; };
    return prove_by_goals(odds_for(0) + odds_for(1) > 0,
                          [&](int goal, MoveCode& move) { return answer(duel_for(goal), move); });
  }

  // Whether the mover wins, and a legal move: one that wins, if there is any.
  Answer answer(const Duel& duel, MoveCode& move) {
    assert(duel.allowed() != 0);
    const int board = lowest(duel.allowed());
    move = static_cast<MoveCode>(9 * board + lowest(patterns_[duel.pattern(board)].empty));
    if (duel.is_won_by(duel.mover() ^ 1)) {
      meter_.count_node();
      return Answer::kNo;
    }
    Node& root = stack_[0];
    root = {duel, duel.key(), {}, 0, move, move};
    search(root, &stack_[1], {kInfiniteWork, kInfiniteWork});
    move = root.best;
    return root.numbers.is_won()    ? Answer::kYes
           : root.numbers.is_lost() ? Answer::kNo
                                    : Answer::kUnknown;
  }

  [[nodiscard]] ProofNumbers root_numbers() const { return stack_[0].numbers; }

 private:
  // The root, and the children of each position on a line: one for each empty cell at most.
  static constexpr int kMostNodes = 1 + 81 * 82 / 2;

  struct Node {
    Duel duel;
    PositionKey key;
    ProofNumbers numbers;
    std::uint64_t work;  // The nodes spent on it so far.
    MoveCode move;       // The move that leads to it.
    MoveCode best;
  };

  // Works on a node until it is settled or a number reaches its threshold. `children` is free
  // space.
  void search(Node& node, Node* children, ProofNumbers thresholds) {
    const std::uint64_t nodes_before = nodes_++;
    meter_.count_node();
    Node* end = children;
    const bool is_won = expand(node, end) || search_children(node, children, end, thresholds);
    if (is_won) node.numbers = ProofNumbers::won();
    node.work += nodes_ - nodes_before;
    if (observer_ && node.numbers.is_settled()) observer_(node.duel, is_won, node.work);
    table_.make_room(nodes_, meter_);
    table_.store(node.key,
                 {pack(node.numbers.proof), pack(node.numbers.disproof), pack(node.work)});
  }

  // Returns true, with `node.best` set, if it finds that a move wins. Otherwise it sets the
  // numbers.
  SUPERTRIS_INLINE bool search_children(Node& node, Node* children, Node* end,
                                        ProofNumbers thresholds) {
    for (;;) {
      Node* best = children;
      ProofNumber second_best = kInfiniteWork;
      ProofNumbers numbers = ProofNumbers::lost();
      for (Node* child = children; child != end; ++child) {
        const ProofNumber number = child->numbers.disproof;
        second_best = std::min(second_best, std::max(number, numbers.proof));
        best = number < numbers.proof ? child : best;
        numbers = {std::min(numbers.proof, number),
                   std::min(numbers.disproof + child->numbers.proof, kLargestFinite)};
      }
      node.numbers = numbers;
      if (numbers.reaches(thresholds) || meter_.is_spent()) return false;

      node.best = best->move;
      search(*best, end,
             {.proof = thresholds.disproof - (numbers.disproof - best->numbers.proof),
              .disproof = std::min(thresholds.proof, with_epsilon(second_best))});
      if (best->numbers.is_lost()) return true;
      if (best->numbers.is_won()) *best = *--end;
    }
  }

  // The 1 + epsilon trick. Returning to a move costs work, so it is left only when well behind.
  static ProofNumber with_epsilon(ProofNumber number) {
    return number + number / 4 + 100 * kOneNode;
  }

  // Lists the children that are not settled, from `end` on. Returns true, with `node.best` set, if
  // a move is known to win.
  SUPERTRIS_INLINE bool expand(Node& node, Node*& end) {
    const int mover = node.duel.mover();
    Node* last = end;
    for (const int board : Members(node.duel.allowed())) {
      for (const int cell : Members(patterns_[node.duel.pattern(board)].empty)) {
        const auto move = static_cast<MoveCode>(9 * board + cell);
        Duel after = node.duel;
        after.play(patterns_, board, cell);
        if (after.is_won_by(mover)) {
          node.best = move;
          return true;
        }
        // A move that sends the opponent to a decisive board loses at once.
        if ((after.allowed() & after.decisive(mover ^ 1)) != 0) continue;
        last->duel = after;
        last->key = after.key();
        last->move = move;
        table_.prefetch(last->key);
        ++last;
      }
    }
    for (Node* child = end; child != last; ++child) {
      if (const std::optional<ProofEntry> entry = table_.probe(child->key)) {
        child->numbers = {unpack(entry->proof), unpack(entry->disproof)};
        child->work = unpack(entry->work);
      } else {
        child->numbers = ProofNumbers::from(guide_.forecast(patterns_, child->duel));
        child->work = 0;
      }
      if (child->numbers.is_lost()) {
        node.best = child->move;
        return true;
      }
      if (!child->numbers.is_won()) *end++ = *child;
    }
    return false;
  }

  const Patterns& patterns_ = Patterns::all();
  const Guide& guide_;
  TranspositionTable<ProofEntry> table_;
  Meter& meter_;
  Observer observer_;
  std::vector<Node> stack_ = std::vector<Node>(kMostNodes);
  std::uint64_t nodes_ = 0;
};

}  // namespace supertris::detail
