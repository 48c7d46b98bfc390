// A depth-first AND/OR search that solves any rules. The engine's network only orders the moves.
#pragma once

#include <bit>
#include <vector>

#include "search/budget.hpp"
#include "search/move_list.hpp"
#include "search/walk.hpp"
#include "solve/goals.hpp"

namespace supertris::detail {

// In ordering moves, each reply that a move leaves costs it this much score: it is more to prove.
inline constexpr int kCostOfReply = 40;
// The proof of a draw ends where the opponent has no line left, so a defender closes them first.
inline constexpr int kCostOfLine = 1'500;

// The general solver's entry in the transposition table.
struct BoundsEntry {
  std::int16_t worst;  // The result for the side to move is proved to lie from `worst` to `best`.
  std::int16_t best;
  std::int16_t log_work;  // The logarithm to base 2 of the nodes that the proof took.

  [[nodiscard]] int priority() const { return log_work; }
};

class GeneralSolver {
  using V = AnyVariant;

 public:
  GeneralSolver(const Rules& rules, int hash_mb, Meter& meter)
      : walk_(rules, Network::built_in()), lists_(kMaxPly), table_(hash_mb), meter_(meter) {}

  Answer answer(const Origin& origin, int goal, MoveCode& move) {
    walk_.start(origin);
    const bool is_bounded = walk_.variant().rules.fractal == 0;
    for (horizon_ = is_bounded ? kMaxPly : 2;; horizon_ = std::min(horizon_ + 2, kMaxPly)) {
      const Answer answer = try_moves(0, goal, move);
      if (answer != Answer::kUnknown || meter_.is_spent() || horizon_ == kMaxPly) return answer;
    }
  }

  // Nothing if the budget or the plies ran out.
  std::optional<Proof> solve(const Origin& origin) {
    walk_.start(origin);
    const bool looks_won = walk_.estimate(0) > walk_.draw_score(0);
    const auto ask = [&](int goal, MoveCode& move) { return try_moves(0, goal, move); };
    // Under fractal a line can sink into one nested game after another, so deepen iteratively.
    const bool is_bounded = walk_.variant().rules.fractal == 0;
    for (horizon_ = is_bounded ? kMaxPly : 2;; horizon_ = std::min(horizon_ + 2, kMaxPly)) {
      if (const auto proof = prove_by_goals(looks_won, ask)) return proof;
      if (meter_.is_spent() || horizon_ == kMaxPly) return std::nullopt;
    }
  }

 private:
  // What is known without search.
  [[nodiscard]] SUPERTRIS_INLINE Prospects evident(int ply) const {
    const State& state = walk_.state(ply);
    if (state.allowed == 0) {
      return {result_for(state.side, state.result), result_for(state.side, state.result)};
    }
    return walk_.winning_move(ply) != kNoMove ? Prospects{1, 1} : walk_.prospects(ply);
  }

  [[nodiscard]] SUPERTRIS_INLINE Prospects probe(int ply, Prospects otherwise) const {
    const std::optional<BoundsEntry> entry = table_.probe(walk_.key(ply));
    return entry ? Prospects{entry->worst, entry->best} : otherwise;
  }

  static Answer answer_from(Prospects known, int goal) {
    if (known.worst >= goal) return Answer::kYes;
    return known.best < goal ? Answer::kNo : Answer::kUnknown;
  }

  // For an open position that `evident` does not settle.
  Answer prove(int ply, int goal) {
    Prospects known = probe(ply, walk_.prospects(ply));
    if (const Answer answer = answer_from(known, goal); answer != Answer::kUnknown) return answer;
    if (ply == horizon_) return Answer::kUnknown;

    const std::uint64_t nodes_before = nodes_;
    MoveCode move = kNoMove;
    const Answer answer = try_moves(ply, goal, move);
    if (answer == Answer::kUnknown || !walk_.is_key_exact(ply)) return answer;
    if (answer == Answer::kYes) {
      known.worst = goal;
    } else {
      known.best = goal - 1;
    }
    table_.make_room(nodes_, meter_);
    table_.store(walk_.key(ply),
                 {static_cast<std::int16_t>(known.worst), static_cast<std::int16_t>(known.best),
                  static_cast<std::int16_t>(std::bit_width(nodes_ - nodes_before))});
    return answer;
  }

  // Sets `best` to a move that reaches the goal or, failing that, to the most promising one.
  Answer try_moves(int ply, int goal, MoveCode& best) {
    const int their_goal = 1 - goal;
    MoveList<V>& moves = lists_[ply];
    moves.clear();
    bool is_reached = false;
    // Enhanced transposition cut-off: look up every child first, since one may settle this node.
    walk_.for_each_move(ply, [&](MoveCode move) {
      if (is_reached) return;
      best = move;
      ++nodes_;
      meter_.count_node();
      walk_.play(ply, move);
      const Prospects plain = evident(ply + 1);
      Answer theirs = answer_from(plain, their_goal);
      if (theirs == Answer::kUnknown) {
        table_.prefetch(walk_.key(ply + 1));
        const State& after = walk_.state(ply + 1);
        const int cost = walk_.estimate(ply + 1) + kCostOfReply * count_moves<V>(after) +
                         (goal == 0 ? kCostOfLine * walk_.lines_left(ply + 1, after.side) : 0);
        theirs = answer_from(probe(ply + 1, plain), their_goal);
        if (theirs == Answer::kUnknown) moves.add(move, -cost);
      }
      is_reached = theirs == Answer::kNo;
    });
    if (is_reached) return Answer::kYes;

    Answer answer = Answer::kNo;
    for (int rank = 0; rank < moves.size(); ++rank) {
      if (meter_.is_spent()) return Answer::kUnknown;
      const MoveCode move = moves.pick(rank).move;
      walk_.play(ply, move);
      const Answer theirs = prove(ply + 1, their_goal);
      if (rank == 0 || theirs == Answer::kNo) best = move;
      if (theirs == Answer::kNo) return Answer::kYes;
      if (theirs == Answer::kUnknown) answer = Answer::kUnknown;
    }
    return answer;
  }

  Walk<V> walk_;
  std::vector<MoveList<V>> lists_;
  TranspositionTable<BoundsEntry> table_;
  Meter& meter_;
  int horizon_ = 0;
  std::uint64_t nodes_ = 0;
};

}  // namespace supertris::detail
