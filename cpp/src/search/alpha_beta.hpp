// One thread's alpha-beta search below the root.
//
// Reductions and pruning make its scores estimates, with one exception that every rule here keeps:
// a lower bound that says "won", or an upper bound that says "lost", is a proof. So no move is
// skipped while all those searched so far lose.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "platform/mix.hpp"
#include "search/budget.hpp"
#include "search/move_list.hpp"
#include "search/walk.hpp"

namespace supertris::detail {

// Margins are in score units, where 1024 multiplies the odds by e.
inline constexpr int kDeepestStaticCut = 6;
inline constexpr int kStaticCutMargin = 150;
inline constexpr int kStaticCutMarginPerPly = 150;
inline constexpr int kShallowestLookAhead = 3;
inline constexpr int kGapPerReduction = 300;
inline constexpr int kReductionPercent = 45;
inline constexpr int kHopelessMargin = 300;
inline constexpr int kHopelessMarginPerPly = 200;

// A level's blurred sight: an error of up to `size` on each estimate, fixed by the position.
struct Blur {
  int size = 0;
  std::uint64_t seed = 0;
};

template <class V>
class AlphaBeta {
 public:
  AlphaBeta(const Rules& rules, const Network& network)
      : walk_(rules, network), lists_(kMaxPly), lines_(kMaxPly + 1) {}

  void start(const Origin& origin, const Memory& memory, Meter& meter, Blur blur) {
    walk_.start(origin);
    memory_ = &memory;
    meter_ = &meter;
    blur_ = blur;
  }

  [[nodiscard]] const Walk<V>& walk() const { return walk_; }

  // The score of a root move, for the player who makes it. Worthless once the meter is spent,
  // except at depth 1.
  int try_root_move(MoveCode move, int depth, int alpha, int beta) {
    walk_.play(0, move);
    return -search(1, depth - 1, -beta, -alpha);
  }

  // What follows that move, if its score fell inside the window.
  [[nodiscard]] const std::vector<MoveCode>& continuation() const { return lines_[1]; }

 private:
  // The best that a node has found so far.
  struct Best {
    int score = -kInfinite;
    MoveCode move = kNoMove;
  };

  int estimate(int ply) {
    if (blur_.size == 0) return walk_.estimate(ply);
    const std::uint64_t random = mix(walk_.key(ply).hash() ^ blur_.seed);
    const auto errors = static_cast<unsigned>(2 * blur_.size + 1);
    return walk_.estimate(ply, static_cast<int>(random % errors) - blur_.size);
  }

  [[nodiscard]] SUPERTRIS_INLINE int score_of_result(int ply, int result, int win) const {
    return result == 0 ? walk_.draw_score(ply) : result * win;
  }

  // The score of a position whose result needs no search.
  [[nodiscard]] SUPERTRIS_INLINE std::optional<int> evident_score(int ply) const {
    const State& state = walk_.state(ply);
    if (state.allowed == 0) {
      return score_of_result(ply, result_for(state.side, state.result), kWin - ply);
    }
    if (walk_.winning_move(ply) != kNoMove) return kWin - ply - 1;
    const Prospects prospects = walk_.prospects(ply);
    // The game may go on for long yet, so a quick win by a line is better.
    if (prospects.worst == prospects.best) {
      return score_of_result(ply, prospects.best, kWin - ply - 81);
    }
    return std::nullopt;
  }

  int search(int ply, int depth, int alpha, int beta) {
    meter_->count_node();
    const bool is_principal = beta - alpha > 1;
    lines_[ply].clear();
    if (const std::optional<int> score = evident_score(ply)) return *score;
    // This comes before the table so that it overlaps the wait for the table's memory.
    const int guess = estimate(ply);
    if (depth <= 0 || ply == kMaxPly - 1) return guess;
    if (!is_principal && depth <= kDeepestStaticCut && !is_proved(beta) &&
        guess - margin(ply, kStaticCutMargin + kStaticCutMarginPerPly * depth) >= beta) {
      return (guess + beta) / 2;
    }

    const std::optional<Memo> memo = memory_->find(walk_.key(ply));
    if (memo && !is_principal) {
      const int score = from_memo(memo->score, ply);
      const bool is_deep = memo->depth >= depth;
      if ((memo->bound & kAtLeast) != 0 && score >= beta && (is_deep || score >= kLeastProved)) {
        return score;
      }
      if ((memo->bound & kAtMost) != 0 && score <= alpha && (is_deep || score <= -kLeastProved)) {
        return score;
      }
    }

    const MoveCode remembered = memo && walk_.is_legal(ply, memo->move) ? memo->move : kNoMove;
    const Best best = search_moves(ply, depth, alpha, beta, remembered);
    if (meter_->is_spent()) return 0;

    const Bound bound = best.score >= beta ? kAtLeast : best.score > alpha ? kExact : kAtMost;
    if (walk_.is_key_exact(ply) || !is_proved(best.score)) {
      memory_->store(walk_.key(ply),
                     {to_memo(best.score, ply), 0,
                      bound == kAtMost && remembered != kNoMove ? remembered : best.move,
                      static_cast<std::uint8_t>(depth), bound, 0});
    }
    return best.score;
  }

  SUPERTRIS_INLINE Best search_moves(int ply, int depth, int alpha, int beta, MoveCode remembered) {
    const bool is_principal = beta - alpha > 1;
    Best best;
    // Returns true on a cut-off.
    const auto try_move = [&](MoveCode move, int reduction) {
      const int score = search_move(ply, move, depth, reduction, alpha, beta, best.move == kNoMove);
      if (score > best.score) best = {score, move};
      if (score <= alpha) return meter_->is_spent();
      alpha = score;
      if (is_principal) {
        lines_[ply].assign(1, move);
        lines_[ply].insert(lines_[ply].end(), lines_[ply + 1].begin(), lines_[ply + 1].end());
      }
      return score >= beta || meter_->is_spent();
    };

    if (remembered != kNoMove && try_move(remembered, 0)) {
      learn(ply, remembered, depth * depth);
      return best;
    }
    const bool looks_ahead = depth >= kShallowestLookAhead;
    MoveList<V>& moves = list_moves(ply, remembered, looks_ahead);
    int best_priority = 0;
    for (int rank = 0; rank < moves.size(); ++rank) {
      const Candidate candidate = moves.pick(rank);
      if (rank == 0) best_priority = candidate.priority;
      int reduction = 0;
      if (looks_ahead && best.score > -kLeastProved) {
        const int hope =
            candidate.priority + margin(ply, kHopelessMargin + kHopelessMarginPerPly * depth);
        if (!is_principal && !is_proved(alpha) && hope <= alpha) break;
        const int gap = std::min(best_priority - candidate.priority, kMostEstimated);
        reduction = late_move_reduction(depth, rank + (remembered != kNoMove ? 1 : 0)) +
                    gap / std::max(margin(ply, kGapPerReduction), 1) - (is_principal ? 1 : 0);
        reduction = std::clamp(reduction, 0, depth - 2);
      }
      if (try_move(candidate.move, reduction)) {
        learn(ply, candidate.move, depth * depth);
        break;
      }
      learn(ply, candidate.move, -depth);
    }
    return best;
  }

  // Moves after the first only have to show that they are no better, which a narrow and shallow
  // search usually does.
  SUPERTRIS_INLINE int search_move(int ply, MoveCode move, int depth, int reduction, int alpha,
                                   int beta, bool is_first) {
    walk_.play(ply, move);
    if (depth > 1) memory_->prefetch(walk_.key(ply + 1));
    if (is_first || depth == 1) return -search(ply + 1, depth - 1, -beta, -alpha);
    int score = -search(ply + 1, depth - 1 - reduction, -alpha - 1, -alpha);
    if (score > alpha && reduction > 0) score = -search(ply + 1, depth - 1, -alpha - 1, -alpha);
    if (score > alpha && score < beta) score = -search(ply + 1, depth - 1, -beta, -alpha);
    return score;
  }

  // Far from the leaves a move's priority is the network's score after it. Near them that would
  // cost as much as the search, so it is how often such a move has caused a cut-off.
  MoveList<V>& list_moves(int ply, MoveCode skipped, bool looks_ahead) {
    MoveList<V>& moves = lists_[ply];
    moves.clear();
    walk_.for_each_move(ply, [&](MoveCode move) {
      if (move == skipped) return;
      if (!looks_ahead) {
        moves.add(move, success_of(ply, move));
        return;
      }
      meter_->count_node();
      walk_.play(ply, move);
      const std::optional<int> evident = evident_score(ply + 1);
      if (!evident) memory_->prefetch(walk_.key(ply + 1));
      moves.add(move, -(evident ? *evident : estimate(ply + 1)));
    });
    return moves;
  }

  // Moves are told apart by player, cell, and the few facts that matter most.
  SUPERTRIS_INLINE std::int16_t& success_of(int ply, MoveCode move) {
    const State& state = walk_.state(ply);
    if (V::kFractal && move >= 81) return successes_[kKinds][state.side][move % 81];
    const auto& mine = state.game.marks[state.side];
    const auto& theirs = state.game.marks[state.side ^ 1];
    const int board = move / 9;
    const int cell = move % 9;
    const bool frees = !contains(state.game.open, cell);
    const bool gives_board =
        !frees && (completing(theirs[cell]) & state.game.empty_cells(cell)) != 0;
    const int kind = (contains(completing(mine[board]), cell) ? 1 : 0) |
                     (contains(completing(theirs[board]), cell) ? 2 : 0) | (frees ? 4 : 0) |
                     (gives_board ? 8 : 0);
    return successes_[kind][state.side][move];
  }

  SUPERTRIS_INLINE void learn(int ply, MoveCode move, int reward) {
    constexpr int kMostSuccess = 16'384;
    const int change = std::clamp(64 * reward, -kMostSuccess / 8, kMostSuccess / 8);
    std::int16_t& success = success_of(ply, move);
    success =
        static_cast<std::int16_t>(success + change - success * std::abs(change) / kMostSuccess);
  }

  [[nodiscard]] int margin(int ply, int size) const {
    return V::kFractal ? static_cast<int>(walk_.leverage(ply) * size) : size;
  }

  // About ln(depth) ln(rank + 1), scaled.
  static int late_move_reduction(int depth, int rank) {
    static const auto logarithms = [] {
      std::array<int, kMostMoves + 2> table{};
      for (std::size_t i = 1; i < table.size(); ++i) table[i] = static_cast<int>(100 * std::log(i));
      return table;
    }();
    return (logarithms[depth] * logarithms[rank + 1] * kReductionPercent + 500'000) / 1'000'000;
  }

  // The table counts a proof's length from its own position, and the search from the root.
  static std::int16_t to_memo(int score, int ply) {
    return static_cast<std::int16_t>(is_proved(score) ? score + (score > 0 ? ply : -ply) : score);
  }

  static int from_memo(int score, int ply) {
    return is_proved(score) ? score - (score > 0 ? ply : -ply) : score;
  }

  static constexpr int kKinds = 16;

  Walk<V> walk_;
  std::vector<MoveList<V>> lists_;
  std::vector<std::vector<MoveCode>> lines_;
  std::array<std::array<std::array<std::int16_t, 81>, 2>, kKinds + 1> successes_{};
  const Memory* memory_ = nullptr;
  Meter* meter_ = nullptr;
  Blur blur_;
};

}  // namespace supertris::detail
