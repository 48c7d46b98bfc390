#include "perft/unnamed/evaluator.hpp"

#include <utility>

#include "perft/unnamed/bounds.hpp"

namespace supertris::detail::unnamed {
namespace {

// The empty plain boards that nothing refers to. One of them can stand for all.
Mask blank_squares(const Term& term) {
  Mask mentioned = bit(term.target);
  for (const Term::Step& step : term) mentioned |= bit(step.board) | bit(step.cell);
  return term.plain() & ~mentioned;
}

Mask without_twins(Mask squares, Mask blank) { return squares & ~(blank & (blank - 1)); }

}  // namespace

Wide Evaluator::value(int depth) {
  if (depth == 0) return term.is_used_up() ? found_walks({1}) : Wide{};
  return may_have_walks(term, depth, freedom_) ? looked_up(depth) : Wide{};
}

Wide Evaluator::looked_up(int depth) {
  const TermKey key = key_of(term);
  if (const std::optional<TermValue> known = table_.find(key, depth)) {
    return known->has_walks ? found_walks(known->sum) : Wide{};
  }
  const std::uint64_t before = finds_;
  const Wide sum = worked_out(depth);
  table_.store(key, depth, {sum, finds_ != before});
  return sum;
}

Wide Evaluator::worked_out(int depth) {
  step();
  const Mask blank = term.size() < depth ? blank_squares(term) : 0;
  if (term.target != kFreeTarget) {
    return term.kind(term.target) == Kind::kClosed ? sent_to_closed_board(depth)
                                                   : moves_on(term.target, blank, depth);
  }
  Wide sum;
  for (const int board : Members(without_twins(kAll, blank))) {
    sum +=
        moves_on(board, blank & ~bit(board), depth) * (contains(blank, board) ? size_of(blank) : 1);
  }
  return sum;
}

// A free move beside the closed board, which is the bracket plus a plain board, less a move on the
// plain board.
Wide Evaluator::sent_to_closed_board(int depth) {
  const int board = std::exchange(term.target, kFreeTarget);
  Wide sum = value(depth);
  term.set_kind(board, Kind::kPlain);
  sum += value(depth);
  term.target = board;
  sum -= value(depth);
  term.set_kind(board, Kind::kClosed);
  return sum;
}

Wide Evaluator::moves_on(int board, Mask blank, int depth) {
  Wide sum;
  // A move here uses the bracket up.
  if (const Kind kind = term.kind(board); kind == Kind::kClosed || kind == Kind::kNested) {
    term.set_kind(board, Kind::kPlain);
    // Play stays in a nested game, so it leaves no move for anything else.
    if (kind == Kind::kNested && term.is_used_up()) sum = found_walks(empty_game_[depth]);
    sum -= moves_on(board, blank, depth);
    term.set_kind(board, kind);
    return sum;
  }

  const auto own_goal = static_cast<Duty>(term.side);
  const Mask debts = term.cells(kDebt, board);
  const Mask others = term.size() < depth ? kAll ^ debts ^ term.goal(board) : 0;
  const int target = term.target;
  term.side ^= 1;
  for (const int cell : Members(term.cells(own_goal, board))) {
    term.target = cell;
    term.remove(own_goal, board, cell);
    sum += term.goal(board) == 0 ? with_goal_reached(board, cell, depth - 1)
                                 : with_mark(board, cell, depth - 1);
    term.add(own_goal, board, cell);
  }
  for (const int cell : Members(debts)) {
    term.target = cell;
    term.remove(kDebt, board, cell);
    sum -= with_mark(board, cell, depth - 1);
    term.add(kDebt, board, cell);
  }
  for (const int cell : Members(without_twins(others, blank))) {
    term.target = cell;
    const Wide after = with_mark(board, cell, depth - 1);
    sum += contains(blank, cell) ? after * size_of(blank) : after;
  }
  term.side ^= 1;
  term.target = target;
  return sum;
}

// The value with a mark in this empty cell: an empty cell, plus a debt.
SUPERTRIS_INLINE Wide Evaluator::with_mark(int board, int cell, int depth) {
  const std::uint64_t before = finds_;
  Wide sum = value(depth);
  if (term.size() < depth && finds_ != before) {
    term.add(kDebt, board, cell);
    sum += value(depth);
    term.remove(kDebt, board, cell);
  }
  return sum;
}

// The value after the mark that reaches the board's goal: a closed board, less the plain one with
// that mark. The closed board is in turn an empty plain one, plus a bracket.
Wide Evaluator::with_goal_reached(int board, int cell, int depth) {
  const Kind kind = term.kind(board);
  const Kind needs_other_mover = term.side == 0 ? Kind::kXMustWin : Kind::kOMustWin;
  if (depth == 0 || kind == needs_other_mover) return {};
  const bool frees = freedom_ && wins_board(kind);
  // Closing a board wipes out the difference that a debt on it stands for.
  const bool can_close = term.cells(kDebt, board) == 0;

  Wide sum;
  term.set_kind(board, Kind::kPlain);
  if (can_close && !frees && !must_close(kind)) {
    // The two empty plain boards cancel, which leaves the mark's debt.
    term.add(kDebt, board, cell);
    sum -= value(depth);
    term.remove(kDebt, board, cell);
  } else if (!must_close(kind)) {
    sum -= with_mark(board, cell, depth);
  }
  if (can_close) {
    if (frees) term.target = kFreeTarget;
    if (frees || must_close(kind)) sum += value(depth);
    term.set_kind(board, kind == Kind::kToNest ? Kind::kNested : Kind::kClosed);
    sum += value(depth);
  }
  term.set_kind(board, kind);
  return sum;
}

}  // namespace supertris::detail::unnamed
