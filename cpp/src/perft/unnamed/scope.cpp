#include "perft/unnamed/scope.hpp"

#include <algorithm>

#include "perft/kernel.hpp"

namespace supertris::detail::unnamed {
namespace {

// `sudoku` tells the squares apart by their rows and columns.
constexpr Options kUnnamedOptions =
    option::kMajority | option::kFreedom | option::kPlayable | option::kWild | option::kFractal;

// Counts stay far below 2^128, which would take 84 choices at each of this many moves.
constexpr int kDeepest = 20;
// No game is over sooner, since a line of squares takes nine marks of one side.
constexpr int kShortestGame = 17;
constexpr int kNever = 99;

int marks_to_win(const Game& game, int side, int board) {
  int fewest = kNever;
  for (const Mask line : kLines) {
    if ((line & game.marks[side ^ 1][board]) != 0) continue;
    fewest = std::min(fewest, size_of(line & ~Mask{game.marks[side][board]}));
  }
  return fewest;
}

// The fewest marks of its own with which a side can have a square for a line of squares.
int marks_to_own(const Game& game, const Rules& rules, int side, int square) {
  if (!contains(game.open, square)) {
    const Mask owned = rules.wild ? ~Mask{game.won[side ^ 1]} : game.won[side];
    return contains(owned, square) ? 0 : kNever;
  }
  // A tied board has at least four marks of each side.
  const int to_tie = rules.wild ? std::max(0, 4 - size_of(game.marks[side][square])) : kNever;
  return std::min(marks_to_win(game, side, square), to_tie);
}

// False only if the state's own game cannot close before the last move, as long as no game nested
// in it does.
bool may_close(const State& state, const Rules& rules, int depth) {
  const Game& game = state.game;
  for (const int side : {0, 1}) {
    const int moves = (side == state.side ? depth : depth - 1) / 2;
    for (const Mask line : kLines) {
      int marks = 0;
      for (const int square : Members(line)) marks += marks_to_own(game, rules, side, square);
      if (marks <= moves) return true;
    }
  }
  int to_close_all = 0;
  for (const int board : Members(game.open)) {
    to_close_all += std::min({marks_to_win(game, 0, board), marks_to_win(game, 1, board),
                              size_of(game.empty_cells(board))});
  }
  return to_close_all < depth;
}

}  // namespace

int most_nested_moves(const State& state, const Rules& rules, int depth) {
  const Game& game = state.game;
  if ((game.open & game.nested) != 0) return depth;
  int most = 0;
  if (AnyVariant{rules}.ties_nest(state.level)) {
    for (const int board : Members(game.open)) {
      most = std::max(most, depth - size_of(game.empty_cells(board)));
    }
  }
  return most;
}

bool fits(const State& state, const Rules& rules, int depth) {
  if (!supports(kUnnamedOptions, rules) || depth < 1 || depth > kDeepest) return false;
  if (most_nested_moves(state, rules, depth) > kShortestGame) return false;
  // A board has one goal. Under `playable` that is to fill it, so winning it must change nothing.
  if (rules.playable && rules.freedom) return false;
  // Nor does a term say where play goes on when a nested game closes.
  return (!rules.playable && state.level == 0) || !may_close(state, rules, depth);
}

// Each ply multiplies this method's time by about 4 and the walker's by about 7, but each mark that
// is already there adds terms. The lines below follow where the two times met in random openings.
bool pays(const State& state, const Rules& rules, int depth) {
  constexpr int kMostMarks = 16;
  int marks = 0;
  for (int square = 0; square < 9; ++square) {
    // A closed game keeps no marks here, and costs as much as a closed board.
    const bool is_closed_game = contains(state.game.nested & ~Mask{state.game.open}, square);
    marks += is_closed_game ? 6 : 9 - size_of(state.game.empty_cells(square));
  }
  if (marks > kMostMarks) return false;
  const int weight = rules.freedom ? 7 * marks : 5 * marks;
  return supports(kKernelOptions, rules) ? 5 * (depth - 9) >= weight : 12 * (depth - 7) >= weight;
}

}  // namespace supertris::detail::unnamed
