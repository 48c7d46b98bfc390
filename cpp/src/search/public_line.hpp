// A line of the search as its caller gets it. A proved one runs to the end of the game.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include "playout/runner.hpp"
#include "search/iterative_deepening.hpp"
#include "search/mate_search.hpp"
#include "supertris/engine.hpp"

namespace supertris::detail {

// Only a proof may score 1.
inline constexpr double kMostUnproved = 0.999;
// About a millisecond, which a search under a clock can spare.
inline constexpr std::uint64_t kNodesToMeasureAWin = 20'000;

// Replaces a proved line by the exact one for its first move, if that is quick to find.
inline bool measure_exactly(RootLine& line, const Rules& rules, const Origin& origin,
                            std::optional<double> seconds, Worker& worker) {
  if (seconds == 0.0) return false;
  Budget budget(seconds, kNodesToMeasureAWin);
  Meter meter(budget, worker);
  MateSearch search(rules, origin, origin.state().side ^ int{line.score < 0}, 1, meter);
  try {
    const std::optional<int> length = search.length_after(line.moves[0], kMaxPly);
    if (length) line.moves = search.line_after(line.moves[0], *length);
    return length.has_value();
  } catch (const MateSearch::OutOfNodes&) {
    return false;
  }
}

template <class V>
double public_score(int score, const Origin& origin, const AlphaBeta<V>& search) {
  if (search.is_dead_draw()) return 0;
  if (is_proved(score)) return std::copysign(1, score);
  return std::clamp(origin.expected_at_root(score), -kMostUnproved, kMostUnproved);
}

template <class V>
Line public_line(RootLine found, const Board& board, const Origin& origin, AlphaBeta<V>& search,
                 std::optional<double> seconds, Worker& worker) {
  const bool is_proof = is_proved(found.score) && !search.is_dead_draw();
  ProofEnd end = is_proof ? search.follow_proof(found.moves) : ProofEnd::kForgotten;
  // The score bounds the length against every defence, so a line of that length needs no more.
  const int bound = kWin - std::abs(found.score);
  const bool is_unmeasured = end != ProofEnd::kGameOver || std::ssize(found.moves) != bound;
  if (is_proof && is_unmeasured && measure_exactly(found, board.rules(), origin, seconds, worker)) {
    end = ProofEnd::kGameOver;
  }
  Board scratch(board.rules());
  scratch.tree().copy_position(board.tree());
  for (const MoveCode code : found.moves) scratch.push(move_of(scratch.tree(), code));
  if (end == ProofEnd::kResultSettled) play_randomly(scratch.tree(), 0);

  // A proof that cannot be shown is given as an estimate.
  const double most = end == ProofEnd::kForgotten ? kMostUnproved : 1;
  return {std::clamp(public_score(found.score, origin, search), -most, most), scratch.history()};
}

}  // namespace supertris::detail
