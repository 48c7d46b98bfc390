// Depth-first proof-number search of duels.
//
// Every open position has two prices: the work that it should take to prove it won for its mover,
// and to prove it lost. To win, one move must leave the opponent lost, so that price is the lowest
// among the children. To lose, all moves must fail, so that price is their sum. A position that has
// not been searched gets its prices from the guide.
//
// The search always follows the cheapest move, and comes back when that has become clearly dearer
// than some alternative on the way there.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <functional>
#include <vector>

#include "search/budget.hpp"
#include "solve/goals.hpp"
#include "solve/guide.hpp"
#include "solve/prices.hpp"

namespace supertris::detail {

class DuelSolver {
 public:
  // For training: told of each duel that a search settles, and the nodes that it took.
  using Observer = std::function<void(const Duel& duel, bool is_won, std::uint64_t nodes)>;

  // The memory must serve one set of rules only.
  DuelSolver(const Guide& guide, Memory& memory, Meter& meter, Observer observer = {})
      : guide_(guide), memory_(memory), meter_(meter), observer_(std::move(observer)) {}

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
    const int board = lowest(duel.allowed());
    move = static_cast<MoveCode>(9 * board + lowest(patterns_[duel.pattern(board)].empty));
    if (duel.is_won_by(duel.mover() ^ 1)) {
      meter_.count_node();
      return Answer::kNo;
    }
    Node& root = stack_[0];
    root = {duel, duel.key(), {}, 0, move, move};
    search(root, &stack_[1], {kEndless, kEndless});
    move = root.best;
    return root.prices.is_won()    ? Answer::kYes
           : root.prices.is_lost() ? Answer::kNo
                                   : Answer::kUnknown;
  }

 private:
  // The root, and the children of each position on a line: one for each empty cell at most.
  static constexpr int kMostNodes = 1 + 81 * 82 / 2;

  struct Node {
    Duel duel;
    PositionKey key;
    Prices prices;
    std::uint64_t work;  // The nodes spent on it so far.
    MoveCode move;       // That leads to it.
    MoveCode best;
  };

  // Works on a node until it is settled or a price reaches its limit. `children` is free space.
  void search(Node& node, Node* children, Prices limits) {
    const std::uint64_t nodes_before = nodes_++;
    meter_.count_node();
    Node* end = children;
    const bool is_won = expand(node, end) || search_children(node, children, end, limits);
    if (is_won) node.prices = Prices::won();
    node.work += nodes_ - nodes_before;
    if (observer_ && node.prices.is_settled()) observer_(node.duel, is_won, node.work);
    remember(node);
  }

  // Returns true, with `node.best` set, if it finds that a move wins. Otherwise it sets the prices.
  SUPERTRIS_INLINE bool search_children(Node& node, Node* children, Node* end, Prices limits) {
    for (;;) {
      Node* best = children;
      Price runner_up = kEndless;
      Prices prices = Prices::lost();
      for (Node* child = children; child != end; ++child) {
        const Price price = child->prices.to_lose;
        runner_up = std::min(runner_up, std::max(price, prices.to_win));
        best = price < prices.to_win ? child : best;
        prices = {std::min(prices.to_win, price),
                  std::min(prices.to_lose + child->prices.to_win, kDearest)};
      }
      node.prices = prices;
      if (prices.reaches(limits) || meter_.is_spent()) return false;

      node.best = best->move;
      search(*best, end,
             {.to_win = limits.to_lose - (prices.to_lose - best->prices.to_win),
              .to_lose = std::min(limits.to_win, well_above(runner_up))});
      if (best->prices.is_lost()) return true;
      if (best->prices.is_won()) *best = *--end;
    }
  }

  // Coming back to a move costs work too, so it is left only when it has fallen well behind.
  static Price well_above(Price price) { return price + price / 4 + 100 * kPriceOfNode; }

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
        if ((after.allowed() & after.decisive(mover ^ 1)) != 0) continue;
        last->duel = after;
        last->key = after.key();
        last->move = move;
        memory_.prefetch(last->key);
        ++last;
      }
    }
    for (Node* child = end; child != last; ++child) {
      if (const std::optional<Memo> memo = memory_.find(child->key)) {
        child->prices = {unpack(memo->score), unpack(memo->ceiling)};
        child->work = unpack(memo->move);
      } else {
        child->prices = Prices::from(guide_.forecast(patterns_, child->duel));
        child->work = 0;
      }
      if (child->prices.is_lost()) {
        node.best = child->move;
        return true;
      }
      if (!child->prices.is_won()) *end++ = *child;
    }
    return false;
  }

  // The entry's `move` holds the work: only the root's move is ever needed.
  void remember(const Node& node) {
    memory_.make_room(nodes_, [&] { return meter_.is_spent_by_now(); });
    memory_.store(node.key, {pack(node.prices.to_win), pack(node.prices.to_lose),
                             static_cast<std::uint16_t>(pack(node.work)),
                             static_cast<std::uint8_t>(std::bit_width(node.work)), kExact, 0});
  }

  const Patterns& patterns_ = Patterns::all();
  const Guide& guide_;
  Memory& memory_;
  Meter& meter_;
  Observer observer_;
  std::vector<Node> stack_ = std::vector<Node>(kMostNodes);
  std::uint64_t nodes_ = 0;
};

}  // namespace supertris::detail
