#include "search/frames.hpp"

#include <algorithm>
#include <cmath>

#include "platform/mix.hpp"
#include "search/finishing.hpp"
#include "search/scores.hpp"
#include "supertris/limits.hpp"

namespace supertris::detail {
namespace {

// Even a square that seems not to matter is better won than lost.
constexpr double kLeastSwing = 0.02;
// Far enough out, one game's stakes dwarf the searched game's. Scores saturate well before this.
constexpr double kMostSwing = 1e9;
// The slope of log-odds at an even game, so that the search's margins suit both kinds of score.
constexpr double kScoreOfAWin = 2 * kScoreScale;

// What X expects of a game once `winner` has its square. Nobody knows yet who will then be to move.
float value_after(const Frame& frame, int winner, int level, Evaluator& evaluator,
                  const AnyVariant& variant) {
  Game game = frame.game;
  game.close_square(frame.square, winner);
  const Result result = game.result_by_squares(variant, level, winner);
  if (!result.is_open()) return static_cast<float>(result_for(0, result));
  const unsigned flags = rule_flags(variant, level);
  Accumulator sums{{}, features_of(game, variant, level)};
  evaluator.refresh(sums, flags);
  const int target = target_of(game.open);
  return (expectation(evaluator.evaluate(sums, flags, 0, target)) -
          expectation(evaluator.evaluate(sums, flags, 1, target))) /
         2;
}

// The nested game's stakes on the scale of the frame's own game.
Stakes weigh(const Frame& frame, int level, Evaluator& evaluator, const Rules& rules) {
  const double won = value_after(frame, 0, level, evaluator, {rules});
  const double lost = value_after(frame, 1, level, evaluator, {rules});
  const double swing = std::max((won - lost) / 2, kLeastSwing);
  return {std::clamp((won + lost) / 2, swing - 1, 1 - swing), swing};
}

// What the frame's own game and those around it say of the root's result, and of its end.
void look_outwards(Frame& frame, int level, const AnyVariant& variant) {
  const auto* outer = static_cast<const Frame*>(frame.parent);
  const bool ties_nest = variant.ties_nest(level);
  for (int side = 0; side < 2; ++side) {
    frame.plies_outside[side] = plies_to_close(frame.game, side, ties_nest, bit(frame.square));
    if (outer != nullptr) {
      frame.plies_outside[side] += outer->plies_outside[side];
      frame.best_at_root[side] = outer->best_at_root[side];
    } else {
      const Mask winnable = frame.game.winnable_squares(side, ties_nest);
      frame.best_at_root[side] = best_result(frame.game, variant, side, winnable);
    }
  }
}

}  // namespace

void appraise(Frame& frame, const Standing& own, int level, Evaluator& evaluator,
              const Rules& rules) {
  const Game& game = frame.game;
  std::uint64_t hash =
      mix(std::uint64_t{own.scope} << 36 | Mask{game.won[0]} << 22 | Mask{game.won[1]} << 13 |
          Mask{game.open} << 4 | static_cast<Mask>(frame.square));
  for (int board = 0; board < 9; ++board) {
    hash = mix(hash ^ game.marks[0][board] ^ Mask{game.marks[1][board]} << 9);
  }
  frame.nested = {
      own.stakes.nested(weigh(frame, level, evaluator, rules)),
      Standing::kHashedScope | static_cast<std::uint32_t>(hash % Standing::kHashedScope)};
  look_outwards(frame, level, {rules});
}

// From the root, a score is log-odds. From a nested game it must also order the values beyond that
// game's win and loss, so it is linear between those and logarithmic outside.
int Origin::score(const Stakes& stakes, int side, double expected) const {
  const double value = stakes.value_for(side, expected);
  if (frames_.empty()) return score_of(static_cast<float>(value));
  const double size = std::abs(value) <= 1 ? std::abs(value) : 1 + std::log(std::abs(value));
  return static_cast<int>(
      std::copysign(std::min<double>(kScoreOfAWin * size, kMostEstimated), value));
}

double Origin::expected_at_root(int score) const {
  if (frames_.empty()) return expectation(score);
  const bool is_draw = score == this->score(root_.stakes, state_.side, 0);
  if (is_draw && std::abs(score) < kMostEstimated) return 0;
  const double size = std::abs(score) / kScoreOfAWin;
  return at_root_.value_for(state_.side,
                            std::copysign(size <= 1 ? size : std::exp(size - 1), score));
}

bool Origin::move_to(const Tree& tree, const Network& network) {
  const Snapshot snapshot(tree);
  const bool names_last = last_scope_ + kMaxLevel + 1 < Standing::kHashedScope;
  if (!names_last) last_scope_ = 0;
  if (!names_last || !has_ancestors_of(snapshot.state(), tree.rules())) {
    rules_ = tree.rules();
    build_frames(snapshot.state(), network);
  }
  state_ = snapshot.state();
  state_.parent = frames_.empty() ? nullptr : &frames_.back();
  return names_last;
}

bool Origin::has_ancestors_of(const State& state, const Rules& rules) const {
  if (rules != rules_ || state.level != frames_.size()) return false;
  const Ancestor* ancestor = state.parent;
  for (auto frame = frames_.rbegin(); frame != frames_.rend(); ++frame) {
    if (frame->game != ancestor->game || frame->square != ancestor->square) return false;
    ancestor = ancestor->parent;
  }
  return true;
}

void Origin::build_frames(const State& state, const Network& network) {
  frames_.assign(state.level, {});
  at_root_ = {};
  root_ = {};
  if (frames_.empty()) return;
  // Outwards from the searched game, whose scale is the search's.
  Stakes stakes;
  Evaluator evaluator(network, rules_);
  const Ancestor* ancestor = state.parent;
  for (int level = state.level; level-- > 0; ancestor = ancestor->parent) {
    Frame& frame = frames_[level];
    frame.game = ancestor->game;
    frame.square = ancestor->square;
    frame.parent = level > 0 ? &frames_[level - 1] : nullptr;
    frame.nested = {stakes, ++last_scope_};
    const Stakes local = weigh(frame, level, evaluator, rules_);
    at_root_ = local.nested(at_root_);
    stakes.swing = std::min(stakes.swing / local.swing, kMostSwing);
    stakes.middle -= stakes.swing * local.middle;
  }
  root_ = {stakes, ++last_scope_};
  for (int level = 0; level < state.level; ++level) look_outwards(frames_[level], level, {rules_});
}

}  // namespace supertris::detail
