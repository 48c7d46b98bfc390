// The root of the search: iterative deepening with aspiration windows, for one or more lines.
#pragma once

#include <algorithm>
#include <cassert>
#include <functional>
#include <vector>

#include "search/alpha_beta.hpp"
#include "search/shared_root.hpp"

namespace supertris::detail {

// Training needs only a proof's result, and spares itself the search for its length and its line.
enum class Proofs : std::uint8_t { kMeasured, kBare };

inline constexpr int kAspirationWindow = 60;
// From this rank on, a root move is first searched two plies less deep.
inline constexpr int kRootReductionRank = 3;
// Once the lines are proved, the search goes on for the quickest win or the longest defence. It
// starts no new depth after this many more nodes or as many as the proof took, whichever is more.
inline constexpr std::uint64_t kNodesToFinish = 50'000;

template <class V>
class IterativeDeepening {
 public:
  // `seed` orders the root's `moves`, and so chooses between equal ones.
  IterativeDeepening(AlphaBeta<V>& search, Meter& meter, const std::vector<MoveCode>& moves,
                     std::size_t multi_pv, std::uint64_t seed)
      : search_(search), meter_(meter) {
    std::vector<RootLine>& lines = result_.lines;
    for (const MoveCode move : moves) {
      lines.push_back({-kInfinite, {move}});
      seed = mix(seed + 1);
      std::swap(lines.back(), lines[seed % lines.size()]);
    }
    multi_pv_ = std::min(multi_pv, lines.size());
    assert(multi_pv_ > 0);
  }

  RootResult run(int deepest, Proofs proofs, SharedRoot& shared,
                 const std::function<void(const RootResult&)>& on_depth) {
    score_every_move();
    do {
      shared.exchange(result_);
      const bool is_decided = all_lines(is_proved);
      if (is_decided && proofs == Proofs::kMeasured) finish(deepest);
      on_depth(result_);
      if (is_decided || result_.depth >= deepest || meter_.is_spent()) break;
    } while (search_lines(std::min(shared.claim_depth(result_.depth), deepest)));
    shared.exchange(result_);
    return std::move(result_);
  }

 private:
  // Returns false if the budget ran out.
  bool search_lines(int depth) {
    for (std::size_t rank = 0; rank < multi_pv_ && !meter_.is_spent(); ++rank) {
      aspiration_search(rank, depth);
    }
    sort(multi_pv_);
    if (meter_.is_spent()) return false;
    result_.depth = std::max(result_.depth, depth);
    return true;
  }

  // Looks for the quickest win or the longest defence. It deepens afresh, since the search that
  // found the proof reduced some moves, and this one does not.
  void finish(int deepest) {
    const std::uint64_t last_node = search_.nodes() + std::max(search_.nodes(), kNodesToFinish);
    for (int depth = 2; depth <= deepest && search_.nodes() < last_node; ++depth) {
      const auto is_seen = [&](int score) { return kWin - std::abs(score) < depth; };
      if (all_lines(is_seen) || !search_lines(depth)) return;
    }
  }

  void sort(std::size_t count) {
    std::stable_sort(result_.lines.begin(), result_.lines.begin() + static_cast<int>(count),
                     [](const RootLine& a, const RootLine& b) { return a.score > b.score; });
  }

  void score_every_move() {
    for (RootLine& line : result_.lines) {
      line.score = search_.try_root_move(line.moves[0], 1, -kInfinite, kInfinite);
    }
    sort(result_.lines.size());
    result_.depth = 1;
  }

  template <class Test>
  [[nodiscard]] bool all_lines(Test test) const {
    return std::all_of(result_.lines.begin(), result_.lines.begin() + static_cast<int>(multi_pv_),
                       [&](const RootLine& line) { return test(line.score); });
  }

  // Brings the best of the moves from `rank` on to that rank. The window starts narrow, round
  // that rank's last score, and widens until the score falls inside it.
  void aspiration_search(std::size_t rank, int depth) {
    const int last = result_.lines[rank].score;
    if (is_proved(last)) {
      // The result stands, and a length that was counted can only shrink.
      const int proved = has_length(last) ? std::abs(last) : kLeastProved;
      search_root(rank, depth, last > 0 ? proved : -kInfinite, last > 0 ? kInfinite : -proved);
      return;
    }
    int alpha = last - kAspirationWindow;
    int beta = last + kAspirationWindow;
    for (int step = 2 * kAspirationWindow;; step *= 2) {
      const int score = search_root(rank, depth, alpha, beta);
      if (meter_.is_spent()) return;
      if (score <= alpha) {
        alpha = score - step > -kMostEstimated ? score - step : -kInfinite;
      } else if (score >= beta) {
        beta = score + step < kMostEstimated ? score + step : kInfinite;
      } else {
        return;
      }
    }
  }

  int search_root(std::size_t rank, int depth, int alpha, int beta) {
    std::vector<RootLine>& lines = result_.lines;
    const bool is_lost = lines[rank].score <= -kLeastProved;
    int best = -kInfinite;
    for (std::size_t i = rank; i < lines.size() && alpha < beta; ++i) {
      const MoveCode move = lines[i].moves[0];
      int score = alpha + 1;
      if (i >= rank + kRootReductionRank && depth > 3 && best > -kLeastProved &&
          !is_proved(alpha)) {
        score = search_.try_root_move(move, depth - 2, alpha, alpha + 1);
      }
      if (i > rank && score > alpha) score = search_.try_root_move(move, depth, alpha, alpha + 1);
      if (score > alpha && (i == rank || score < beta)) {
        score = search_.try_root_move(move, depth, alpha, beta);
      }
      if (meter_.is_spent() || (is_lost && i == rank && score >= beta)) break;
      best = std::max(best, score);
      if (score <= alpha) continue;
      alpha = score;
      RootLine& line = lines[i];
      // A loss is proved only once every move has been searched, so until then it is an estimate.
      line.score = is_lost ? std::min(score, beta) : std::max(score, -kMostEstimated);
      line.moves.resize(1);
      line.moves.insert(line.moves.end(), search_.principal_variation().begin(),
                        search_.principal_variation().end());
      if (is_lost && score >= beta) line.moves.resize(1);
      std::rotate(&lines[rank], &line, &line + 1);
    }
    if (!meter_.is_spent() && best == alpha && best < beta) lines[rank].score = best;
    return best;
  }

  AlphaBeta<V>& search_;
  Meter& meter_;
  std::size_t multi_pv_;
  RootResult result_;
};

}  // namespace supertris::detail
