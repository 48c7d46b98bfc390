#include "search/frames.hpp"

#include <algorithm>
#include <cmath>

#include "platform/mix.hpp"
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
float value_after(const Frame& frame, int winner, int level, const Network& network,
                  const AnyVariant& variant) {
  Game game = frame.game;
  game.close_square(frame.square, winner);
  const Result result = game.result_by_squares(variant, level, winner);
  if (!result.is_open()) return static_cast<float>(result_for(0, result));
  const unsigned flags = rule_flags(variant, level);
  Accumulators sums;
  network.refresh(features_of(game, variant, level), flags, sums);
  const int target = target_of(game.open);
  return (expectation(network.evaluate(sums, flags, 0, target)) -
          expectation(network.evaluate(sums, flags, 1, target))) /
         2;
}

// The nested game's stakes on the scale of the frame's own game.
Stakes weigh(const Frame& frame, int level, const Network& network, const Rules& rules) {
  const double won = value_after(frame, 0, level, network, {rules});
  const double lost = value_after(frame, 1, level, network, {rules});
  const double swing = std::max((won - lost) / 2, kLeastSwing);
  return {std::clamp((won + lost) / 2, swing - 1, 1 - swing), swing};
}

std::array<int, 2> best_at_root(const Frame& frame, const AnyVariant& variant) {
  if (frame.parent != nullptr) return static_cast<const Frame*>(frame.parent)->best_at_root;
  const auto best_for = [&](int side) {
    const Mask winnable = frame.game.winnable_squares(side, variant.ties_nest(0));
    return best_result(frame.game, side, winnable, variant.majority(0));
  };
  return {best_for(0), best_for(1)};
}

}  // namespace

void appraise(Frame& frame, const Standing& own, int level, const Network& network,
              const Rules& rules) {
  const Game& game = frame.game;
  std::uint64_t hash =
      mix(std::uint64_t{own.scope} << 36 | Mask{game.won[0]} << 22 | Mask{game.won[1]} << 13 |
          Mask{game.open} << 4 | static_cast<Mask>(frame.square));
  for (int board = 0; board < 9; ++board) {
    hash = mix(hash ^ game.marks[0][board] ^ Mask{game.marks[1][board]} << 9);
  }
  frame.nested = {
      own.stakes.nested(weigh(frame, level, network, rules)),
      Standing::kHashedScope | static_cast<std::uint32_t>(hash % Standing::kHashedScope)};
  frame.best_at_root = best_at_root(frame, {rules});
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
  // Outwards from the searched game, whose scale is the search's.
  Stakes stakes;
  const Ancestor* ancestor = state.parent;
  for (int level = state.level; level-- > 0; ancestor = ancestor->parent) {
    Frame& frame = frames_[level];
    frame.game = ancestor->game;
    frame.square = ancestor->square;
    frame.parent = level > 0 ? &frames_[level - 1] : nullptr;
    frame.nested = {stakes, ++last_scope_};
    const Stakes local = weigh(frame, level, network, rules_);
    at_root_ = local.nested(at_root_);
    stakes.swing = std::min(stakes.swing / local.swing, kMostSwing);
    stakes.middle -= stakes.swing * local.middle;
  }
  root_ = {stakes, frames_.empty() ? 0 : ++last_scope_};
  for (Frame& frame : frames_) frame.best_at_root = best_at_root(frame, {rules_});
}

}  // namespace supertris::detail
