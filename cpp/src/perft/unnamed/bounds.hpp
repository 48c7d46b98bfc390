// Quick proofs that a term has no walk, because its duties need more moves than are left.
//
// Call a move *spare* if it is no duty. All the bounds rest on one fact: a move that sends to an
// open board is followed by a move there, which is spare unless that board has a duty for it. The
// exceptions are the last move of all and, under `freedom`, a move that wins a board.
#pragma once

#include <algorithm>

#include "perft/unnamed/term.hpp"

namespace supertris::detail::unnamed {

// A plain board never closes, so each arrival beyond its own duties costs a spare move.
SUPERTRIS_INLINE int fewest_spare_moves(const Term& term, bool freedom) {
  // Each square gets 31 + arrivals - duties, which has bit 5 set if that surplus is positive.
  const PerSquare raised = 31 * kOnesAt[kAll] + term.arrivals(kGoalOfX) + term.arrivals(kGoalOfO) +
                           term.arrivals(kDebt) - term.departures() +
                           (term.target == kFreeTarget ? 0 : one_at(term.target));
  const PerSquare has_surplus = raised >> 5 & kOnesAt[term.plain()];
  const int surplus = sum_of((raised & 31 * has_surplus) + has_surplus);
  // Only a debt can be the last move.
  const int last_move = (term.arrivals(kDebt) & 127 * has_surplus) != 0 ? 1 : 0;
  return std::max(0, surplus - last_move - (freedom ? size_of(term.with_goal()) : 0));
}

// A goal cell takes a move of one side, and the reply that it forces takes a move of the other. So
// here each side has its own budget of moves for all that is not a goal.
SUPERTRIS_INLINE bool has_time_for_goals(const Term& term, int depth, bool freedom) {
  const int me = term.side;
  const int you = me ^ 1;
  const bool is_sent = contains(term.plain() | term.with_goal(), term.target);
  const bool starts_idle = is_sent && term.cells(me, term.target) == 0;
  const PerSquare plain = 127 * kOnesAt[term.plain()];
  int mine = (depth + 1) / 2 - sum_of(term.arrivals(me) + (term.arrivals(you) & plain));
  int yours = depth / 2 - sum_of(term.arrivals(you) + (term.arrivals(me) & plain));
  if (starts_idle) --mine;
  // The move that reaches a goal forces no reply, and any side with a cell there may make it.
  const auto frees = [&](int side, int board) {
    return freedom && term.cells(side, board) != 0 ? 1 : 0;
  };
  if (freedom) {
    for (const int board : Members(term.with_goal())) {
      mine += frees(you, board);
      yours += frees(me, board);
    }
  }
  if (mine < 0 || yours < 0) return false;

  // Some board is the last to close, and until then it forces replies as a plain board does. The
  // move that closes it is followed by another, free or not.
  for (const int last : Members(term.with_goal())) {
    const auto replies_of = [&](int side, int first_move) {
      const int arrivals = number_at(term.arrivals(side ^ 1), last) + first_move;
      return std::max(0, arrivals - size_of(term.cells(side, last))) + frees(side ^ 1, last);
    };
    const int my_replies = replies_of(me, term.target == last && !starts_idle ? 1 : 0);
    const int your_replies = replies_of(you, 0);
    if (my_replies > mine || your_replies > yours) continue;
    if (my_replies + your_replies < mine + yours || must_close(term.kind(last))) return true;
    // It leaves a bracket or a debt on that board, and the move that uses that up must be among the
    // replies. So the closing cell sends to its own board, or its reply was a free move.
    if ((term.goal(last) & (freedom ? term.plain() | bit(last) : bit(last))) != 0) return true;
  }
  return false;
}

SUPERTRIS_INLINE bool may_have_walks(const Term& term, int depth, bool freedom) {
  return term.size() + fewest_spare_moves(term, freedom) <= depth &&
         (term.with_goal() == 0 || has_time_for_goals(term, depth, freedom));
}

}  // namespace supertris::detail::unnamed
