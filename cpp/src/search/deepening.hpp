// The root of the search: ever deeper passes over its moves.
#pragma once

#include <algorithm>
#include <functional>
#include <vector>

#include "search/alpha_beta.hpp"

namespace supertris::detail {

struct RootLine {
  int score = -kInfinite;
  std::vector<MoveCode> moves;
};

struct Findings {
  std::vector<RootLine> lines;  // Every legal move; only the first few have true scores.
  int depth = 0;
};

inline constexpr int kFirstWindow = 60;
inline constexpr int kRootReductionRank = 3;

template <class V>
class Deepening {
 public:
  // `seed` orders the moves, and so chooses between equal ones.
  Deepening(AlphaBeta<V>& search, Meter& meter, std::size_t wanted, std::uint64_t seed)
      : search_(search), meter_(meter) {
    std::vector<RootLine>& lines = findings_.lines;
    search.walk().for_each_move(0, [&](MoveCode move) {
      lines.push_back({-kInfinite, {move}});
      seed = mix(seed + 1);
      std::swap(lines.back(), lines[seed % lines.size()]);
    });
    wanted_ = std::min(wanted, lines.size());
  }

  Findings run(int deepest, const std::function<void(const Findings&)>& on_depth) {
    score_every_move();
    for (int depth = 2;; ++depth) {
      on_depth(findings_);
      if (depth > deepest || meter_.is_spent() || is_settled()) break;
      for (std::size_t rank = 0; rank < wanted_ && !meter_.is_spent(); ++rank)
        find_line(rank, depth);
      sort(wanted_);
      if (meter_.is_spent()) break;
      findings_.depth = depth;
    }
    return std::move(findings_);
  }

 private:
  void sort(std::size_t count) {
    std::stable_sort(findings_.lines.begin(), findings_.lines.begin() + static_cast<int>(count),
                     [](const RootLine& a, const RootLine& b) { return a.score > b.score; });
  }

  void score_every_move() {
    for (RootLine& line : findings_.lines) {
      line.score = search_.try_root_move(line.moves[0], 1, -kInfinite, kInfinite);
    }
    sort(findings_.lines.size());
    findings_.depth = 1;
  }

  [[nodiscard]] bool is_settled() const {
    return std::all_of(findings_.lines.begin(), findings_.lines.begin() + static_cast<int>(wanted_),
                       [](const RootLine& line) { return is_proved(line.score); });
  }

  // Brings the best of the moves from `rank` on to that rank. A narrow window round its last score
  // is quicker, and is widened until the score falls inside.
  void find_line(std::size_t rank, int depth) {
    const int last = findings_.lines[rank].score;
    if (last >= kLeastProved) return;
    int alpha = is_proved(last) ? -kInfinite : last - kFirstWindow;
    int beta = is_proved(last) ? kInfinite : last + kFirstWindow;
    for (int step = 2 * kFirstWindow;; step *= 2) {
      const int score = pass(rank, depth, alpha, beta);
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

  int pass(std::size_t rank, int depth, int alpha, int beta) {
    std::vector<RootLine>& lines = findings_.lines;
    int best = -kInfinite;
    for (std::size_t i = rank; i < lines.size() && alpha < beta; ++i) {
      const MoveCode move = lines[i].moves[0];
      int score = alpha + 1;
      if (i >= rank + kRootReductionRank && depth > 3 && best > -kLeastProved) {
        score = search_.try_root_move(move, depth - 2, alpha, alpha + 1);
      }
      if (i > rank && score > alpha) score = search_.try_root_move(move, depth, alpha, alpha + 1);
      if (score > alpha && (i == rank || score < beta)) {
        score = search_.try_root_move(move, depth, alpha, beta);
      }
      if (meter_.is_spent()) break;
      best = std::max(best, score);
      if (score <= alpha) continue;
      alpha = score;
      RootLine& line = lines[i];
      // "Lost" is a proof only of the moves searched so far, and a cut-short pass has not seen all.
      line.score = std::max(score, -kMostEstimated);
      line.moves.resize(1);
      line.moves.insert(line.moves.end(), search_.continuation().begin(),
                        search_.continuation().end());
      std::rotate(&lines[rank], &line, &line + 1);
    }
    if (!meter_.is_spent() && best == alpha && best < beta) lines[rank].score = best;
    return best;
  }

  AlphaBeta<V>& search_;
  Meter& meter_;
  std::size_t wanted_;
  Findings findings_;
};

}  // namespace supertris::detail
