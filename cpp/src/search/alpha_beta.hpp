// One thread's alpha-beta search below the root: a fail-soft principal variation search.
//
// Reductions and pruning make its scores estimates, with one exception: a lower bound that says
// "won", or an upper bound that says "lost", is a proof. To keep that true, no move is pruned or
// reduced while all those searched so far lose.
#pragma once

#include <array>
#include <cassert>
#include <cstdint>
#include <vector>

#include "platform/mix.hpp"
#include "search/budget.hpp"
#include "search/correction_history.hpp"
#include "search/evaluation_cache.hpp"
#include "search/move_list.hpp"
#include "search/transposition_table.hpp"
#include "search/walk.hpp"

namespace supertris::detail {

// Margins are in score units, where 1024 multiplies the odds by e.
inline constexpr int kDeepestReverseFutility = 12;
inline constexpr int kReverseFutilityMargin = 200;
inline constexpr int kReverseFutilityMarginPerPly = 150;
inline constexpr int kShallowestNetworkOrdering = 3;
inline constexpr int kGapPerReduction = 450;
inline constexpr int kReductionPercent = 45;
inline constexpr int kFutilityMargin = 150;
inline constexpr int kFutilityMarginPerPly = 120;

enum Bound : std::uint8_t { kLowerBound = 1, kUpperBound = 2, kExact = kLowerBound | kUpperBound };

// The search's entry in the transposition table.
struct SearchEntry {
  std::int16_t score;  // A proof's length counts from this position, not from the root.
  MoveCode move;       // The best move found, which the next visit tries first.
  std::uint8_t depth;  // Of the search that gave the score.
  Bound bound;         // How the score relates to the true one.

  [[nodiscard]] int priority() const { return depth; }

  [[nodiscard]] bool is_proof() const {
    return is_proved(score) && (bound & (score > 0 ? kLowerBound : kUpperBound)) != 0;
  }
};

using SearchTable = TranspositionTable<SearchEntry>;

// What weakens a level: an error of up to `size` in each evaluation, fixed by the position.
struct Noise {
  int size = 0;
  std::uint64_t seed = 0;
};

// Where following a proof leads: to the end of the game, to a position whose result no move can
// change, or to one that the table no longer holds.
enum class ProofEnd : std::uint8_t { kGameOver, kResultSettled, kForgotten };

template <class V>
class AlphaBeta {
 public:
  AlphaBeta(const Rules& rules, const Network& network)
      : walk_(rules, network), lists_(kMaxPly), pv_(kMaxPly + 1) {}

  void start(const Origin& origin, SearchTable& table, Meter& meter, Noise noise) {
    walk_.start(origin);
    table_ = &table;
    meter_ = &meter;
    nodes_ = 0;
    noise_ = noise;
    const Prospects prospects = walk_.prospects(0);
    is_dead_draw_ = prospects.worst == 0 && prospects.best == 0;
  }

  // Whether the origin is drawn whatever is played. The search then scores the draw as a win for
  // the side to move there, who so hurries to it, and keeps those false proofs out of the table.
  [[nodiscard]] bool is_dead_draw() const { return is_dead_draw_; }

  [[nodiscard]] const Walk<V>& walk() const { return walk_; }

  // Those of this thread, since `start`.
  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

  // The score of a root move, for the player who makes it. If the budget runs out meanwhile, the
  // score is valid only at depth 1.
  int try_root_move(MoveCode move, int depth, int alpha, int beta) {
    walk_.play(0, move);
    return -search(1, depth - 1, -beta, -alpha);
  }

  // The line that follows that move, if its score fell inside the window.
  [[nodiscard]] const std::vector<MoveCode>& principal_variation() const { return pv_[1]; }

  // Continues a proved line by what the table holds: the winner's quickest win against the longest
  // defence. It searches nothing and changes no entry.
  ProofEnd follow_proof(std::vector<MoveCode>& line) {
    for (int ply = 0; walk_.state(ply).allowed != 0; ++ply) {
      if (ply == static_cast<int>(line.size())) {
        const Prospects prospects = walk_.prospects(ply);
        if (prospects.worst == prospects.best) return ProofEnd::kResultSettled;
        const MoveCode move = ply < kMaxPly ? proved_move(ply) : kNoMove;
        if (move == kNoMove) return ProofEnd::kForgotten;
        line.push_back(move);
      }
      walk_.play(ply, line[ply]);
    }
    return ProofEnd::kGameOver;
  }

 private:
  // The best that a node has found so far.
  struct Best {
    int score = -kInfinite;
    MoveCode move = kNoMove;
  };

  SUPERTRIS_INLINE void count_node() {
    ++nodes_;
    meter_->count_node();
  }

  SUPERTRIS_INLINE int evaluate(int ply) {
    const std::uint64_t hash = walk_.key(ply).hash();
    const auto estimate = [&] {
      if (noise_.size == 0) return walk_.estimate(ply);
      const auto errors = static_cast<unsigned>(2 * noise_.size + 1);
      return walk_.estimate(ply, static_cast<int>(mix(hash ^ noise_.seed) % errors) - noise_.size);
    };
    const int correction = is_corrected(ply) ? corrections_.correction(walk_.state(ply)) : 0;
    return std::clamp(cache_.get(hash, estimate) + correction, -kMostEstimated, kMostEstimated);
  }

  // Games at other levels have their scores on other scales.
  [[nodiscard]] SUPERTRIS_INLINE bool is_corrected(int ply) const {
    return !V::kFractal || walk_.state(ply).level == walk_.state(0).level;
  }

  // The score of a position whose result needs no search.
  [[nodiscard]] SUPERTRIS_INLINE std::optional<int> evident_score(int ply) const {
    const State& state = walk_.state(ply);
    if (state.allowed == 0) return score_of_result(ply, result_for(state.side, state.result));
    if (walk_.winning_move(ply) != kNoMove) return kWin - ply - 1;
    if (walk_.is_trapped(ply)) return -(kWin - ply - 1);
    if (walk_.can_trap(ply)) return kWin - ply - 2;
    const Prospects prospects = walk_.prospects(ply);
    if (prospects.worst == prospects.best) return score_of_result(ply, prospects.best);
    return std::nullopt;
  }

  [[nodiscard]] int score_of_result(int ply, int result) const {
    if (is_dead_draw_) result = ply % 2 == 0 ? 1 : -1;
    if (result == 0) return walk_.draw_score(ply);
    const State& state = walk_.state(ply);
    if (state.allowed == 0) return result * (kWin - ply);
    return result * (kSettledWin - ply - walk_.plies_left(ply, state.side ^ int{result < 0}));
  }

  // Whether a proved score is too rough for a window that asks how soon the game ends.
  static bool needs_length(int score, int alpha, int beta) {
    if (!is_proved(score) || has_length(score)) return false;
    return score > 0 ? beta > kLeastProved : alpha < -kLeastProved;
  }

  // The best move if the table proves one to win, or all to lose. Otherwise kNoMove.
  MoveCode proved_move(int ply) {
    Best best;
    walk_.for_each_move(ply, [&](MoveCode move) {
      walk_.play(ply, move);
      std::optional<int> theirs = evident_score(ply + 1);
      if (const auto entry = theirs ? std::nullopt : table_->probe(walk_.key(ply + 1));
          entry && entry->is_proof()) {
        theirs = score_from_table(entry->score, ply + 1);
      }
      if (-theirs.value_or(0) > best.score) best = {-theirs.value_or(0), move};
    });
    return is_proved(best.score) ? best.move : kNoMove;
  }

  int search(int ply, int depth, int alpha, int beta) {
    assert(0 < ply && ply < kMaxPly && depth >= 0);
    assert(-kInfinite <= alpha && alpha < beta && beta <= kInfinite);
    count_node();
    const bool is_pv = beta - alpha > 1;
    pv_[ply].clear();

    // Step 1. Return a result that is already certain, or a bound if no length can be good enough.
    const std::optional<int> evident = evident_score(ply);
    if (evident && !needs_length(*evident, alpha, beta)) return *evident;
    if (depth > 0 && alpha >= kWin - ply - 1) return alpha;

    // Step 2. Static evaluation. It comes before the probe, to overlap with the table's prefetch.
    const int static_score = evident ? *evident : evaluate(ply);
    if (depth == 0 || ply == kMaxPly - 1) return static_score;

    // Step 3. Reverse futility pruning: a shallow node far above beta is taken to fail high.
    if (!is_pv && depth <= kDeepestReverseFutility && !is_proved(beta) &&
        static_score - margin(ply, kReverseFutilityMargin + kReverseFutilityMarginPerPly * depth) >=
            beta) {
      return (static_score + beta) / 2;
    }

    // Step 4. Probe the transposition table. A proof cuts off whatever its depth.
    const std::optional<SearchEntry> entry =
        is_dead_draw_ ? std::nullopt : table_->probe(walk_.key(ply));
    const int known = entry ? score_from_table(entry->score, ply) : 0;
    const bool has_proof = entry && entry->is_proof();
    if (entry && !is_pv) {
      const Bound needed = known >= beta ? kLowerBound : kUpperBound;
      // An estimate rests on pruning, which may have hidden a quicker win.
      const bool is_deep = entry->depth >= depth && (is_proved(known) || !has_length(alpha));
      if (is_deep && (entry->bound & needed) != 0) return known;
      if (has_proof && (known > 0) == (known >= beta) && !needs_length(known, alpha, beta)) {
        return known;
      }
    }

    // Steps 5 to 10. Search the moves.
    const MoveCode tt_move = entry && walk_.is_legal(ply, entry->move) ? entry->move : kNoMove;
    const Best best = search_moves(ply, depth, alpha, beta, tt_move);
    if (meter_->is_spent()) return 0;
    const Bound bound = best.score >= beta   ? kLowerBound
                        : best.score > alpha ? kExact
                                             : kUpperBound;

    // Step 11. Correct the evaluation of such positions, if the bound shows that it was wrong.
    const int error = best.score - static_score;
    if ((bound & (error > 0 ? kLowerBound : kUpperBound)) != 0 && !is_proved(best.score) &&
        is_corrected(ply)) {
      corrections_.update(walk_.state(ply), error, depth);
    }

    // Step 12. Store the result, unless it is a proof and other positions may share the key. The
    // search for a quicker win must not lose a proof that it was too shallow to repeat.
    if (has_proof && !is_proved(best.score)) {
      pv_[ply].clear();
      return known;
    }
    const SearchEntry found{score_to_table(best.score, ply),
                            bound == kUpperBound && tt_move != kNoMove ? tt_move : best.move,
                            static_cast<std::uint8_t>(depth), bound};
    if (!is_dead_draw_ && (walk_.is_key_exact(ply) || !is_proved(best.score)) &&
        (!has_proof || found.is_proof() || evident)) {
      table_->store(walk_.key(ply), found);
    }
    return best.score;
  }

  SUPERTRIS_INLINE Best search_moves(int ply, int depth, int alpha, int beta, MoveCode tt_move) {
    const bool is_pv = beta - alpha > 1;
    Best best;
    // Returns true on a cut-off.
    const auto try_move = [&](MoveCode move, int reduction) {
      const int score = search_move(ply, move, depth, reduction, alpha, beta, best.move == kNoMove);
      if (score > best.score) best = {score, move};
      if (score <= alpha) return meter_->is_spent();
      alpha = score;
      if (is_pv) {
        pv_[ply].assign(1, move);
        pv_[ply].insert(pv_[ply].end(), pv_[ply + 1].begin(), pv_[ply + 1].end());
      }
      return score >= beta || meter_->is_spent();
    };

    // Step 5. Try the table's move before generating any other.
    if (tt_move != kNoMove && try_move(tt_move, 0)) {
      update_history(ply, tt_move, depth * depth);
      return best;
    }

    // Step 6. Generate and order the other moves.
    const bool orders_by_network = depth >= kShallowestNetworkOrdering;
    MoveList<V>& moves = list_moves(ply, tt_move, orders_by_network);
    int best_priority = 0;
    for (int rank = 0; rank < moves.size(); ++rank) {
      const Candidate candidate = moves.pick(rank);
      if (rank == 0) best_priority = candidate.priority;
      int reduction = 0;
      if (orders_by_network && best.score > -kLeastProved && alpha < kSettledWin) {
        // Step 7. Futility pruning: this move and all later ones are too far below alpha.
        const int best_case =
            candidate.priority + margin(ply, kFutilityMargin + kFutilityMarginPerPly * depth);
        if (!is_pv && !is_proved(alpha) && best_case <= alpha) break;
        // Step 8. Late move reductions, larger for a move that looks much worse than the first.
        const int gap = std::min(best_priority - candidate.priority, kMostEstimated);
        reduction = late_move_reduction(depth, rank + (tt_move != kNoMove ? 1 : 0)) +
                    gap / std::max(margin(ply, kGapPerReduction), 1) - (is_pv ? 1 : 0);
        reduction = std::clamp(reduction, 0, depth - 1);
      }
      // Step 9. Search the move. Step 10. Update its history by whether it cut off.
      if (try_move(candidate.move, reduction)) {
        update_history(ply, candidate.move, depth * depth);
        break;
      }
      update_history(ply, candidate.move, -depth);
    }
    return best;
  }

  // Principal variation search: a move after the first gets a reduced null-window search, and is
  // searched again at full depth, and then with the full window, only if it beats alpha.
  SUPERTRIS_INLINE int search_move(int ply, MoveCode move, int depth, int reduction, int alpha,
                                   int beta, bool is_first) {
    walk_.play(ply, move);
    if (depth > 1) table_->prefetch(walk_.key(ply + 1));
    if (is_first || depth == 1) return -search(ply + 1, depth - 1, -beta, -alpha);
    int score = -search(ply + 1, depth - 1 - reduction, -alpha - 1, -alpha);
    if (score > alpha && reduction > 0) score = -search(ply + 1, depth - 1, -alpha - 1, -alpha);
    if (score > alpha && score < beta) score = -search(ply + 1, depth - 1, -beta, -alpha);
    return score;
  }

  // Far from the leaves a move's priority is the network's score after it. Near them that would
  // cost as much as the search, so the history heuristic gives the priority.
  MoveList<V>& list_moves(int ply, MoveCode skipped, bool orders_by_network) {
    MoveList<V>& moves = lists_[ply];
    moves.clear();
    walk_.for_each_safe_move(ply, [&](MoveCode move) {
      if (move == skipped) return;
      if (!orders_by_network) {
        moves.add(move, history_of(ply, move));
        return;
      }
      count_node();
      walk_.play(ply, move);
      const std::optional<int> evident = evident_score(ply + 1);
      if (!evident) table_->prefetch(walk_.key(ply + 1));
      moves.add(move, -(evident ? *evident : evaluate(ply + 1)));
    });
    return moves;
  }

  // The history heuristic: how often such a move has cut off. It is indexed by side, cell and kind:
  // whether the move wins its board, blocks, gives a free move, or lets the opponent win a board.
  SUPERTRIS_INLINE std::int16_t& history_of(int ply, MoveCode move) {
    const State& state = walk_.state(ply);
    if (V::kFractal && move >= 81) return history_[kMoveKinds][state.side][move % 81];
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
    return history_[kind][state.side][move];
  }

  // The last term keeps the value within kMostHistory, and lets old results fade.
  SUPERTRIS_INLINE void update_history(int ply, MoveCode move, int bonus) {
    constexpr int kMostHistory = 16'384;
    const int change = std::clamp(64 * bonus, -kMostHistory / 8, kMostHistory / 8);
    std::int16_t& history = history_of(ply, move);
    history =
        static_cast<std::int16_t>(history + change - history * std::abs(change) / kMostHistory);
  }

  // A margin shrinks in a nested game that matters little to the root.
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

  static std::int16_t score_to_table(int score, int ply) {
    return static_cast<std::int16_t>(is_proved(score) ? score + (score > 0 ? ply : -ply) : score);
  }

  static int score_from_table(int score, int ply) {
    return is_proved(score) ? score - (score > 0 ? ply : -ply) : score;
  }

  static constexpr int kMoveKinds = 16;

  Walk<V> walk_;
  std::vector<MoveList<V>> lists_;
  std::vector<std::vector<MoveCode>> pv_;  // The principal variation from each ply.
  std::array<std::array<std::array<std::int16_t, 81>, 2>, kMoveKinds + 1> history_{};
  SearchTable* table_ = nullptr;
  Meter* meter_ = nullptr;
  std::uint64_t nodes_ = 0;
  Noise noise_;
  EvaluationCache cache_;
  CorrectionHistory corrections_;
  bool is_dead_draw_ = false;
};

}  // namespace supertris::detail
