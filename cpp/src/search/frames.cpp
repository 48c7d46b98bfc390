#include "search/frames.hpp"

#include <algorithm>
#include <cmath>

#include "platform/mix.hpp"
#include "search/scores.hpp"
#include "supertris/limits.hpp"

namespace supertris::detail {
namespace {

// Stakes shrink with each level, until scores could no longer tell moves apart. So a nested game
// always has this share of its parent's, and only the nearest ancestors are weighed at all.
constexpr float kLeastShare = 0.15F;
constexpr std::size_t kWeighedAncestors = 2;

// What X expects of a game once `winner` has its square. Nobody knows yet who will then be to move.
float value_after(const Frame& frame, int winner, int level, const Network& network,
                  const AnyVariant& variant) {
  Game game = frame.game;
  game.close_square(frame.square, winner);
  const Result result = game.result_by_squares(variant.majority(level));
  if (!result.is_open()) return static_cast<float>(result_for(0, result));
  const unsigned flags = rule_flags(variant, level);
  Accumulators sums;
  network.refresh(features_of(game, variant, level), flags, sums);
  const int target = target_of(game.open);
  return (expectation(network.evaluate(sums, flags, 0, target)) -
          expectation(network.evaluate(sums, flags, 1, target))) /
         2;
}

void weigh(Frame& frame, int level, const Network& network, const Rules& rules) {
  const float won = value_after(frame, 0, level, network, {rules});
  const float lost = value_after(frame, 1, level, network, {rules});
  frame.swing = std::max((won - lost) / 2, kLeastShare);
  frame.middle = std::clamp((won + lost) / 2, frame.swing - 1, 1 - frame.swing);
  if (const auto* outer = static_cast<const Frame*>(frame.parent)) {
    frame.middle = outer->middle + outer->swing * frame.middle;
    frame.swing *= outer->swing;
  }
}

}  // namespace

int score_at_root(const Frame& frame, int side, int score) {
  return score_of((side == 0 ? frame.middle : -frame.middle) + frame.swing * expectation(score));
}

void appraise(Frame& frame, int level, const Network& network, const Rules& rules) {
  weigh(frame, level, network, rules);
  const Game& game = frame.game;
  std::uint64_t hash = frame.parent != nullptr ? static_cast<const Frame*>(frame.parent)->scope : 0;
  hash = mix(hash << 36 | Mask{game.won[0]} << 22 | Mask{game.won[1]} << 13 | Mask{game.open} << 4 |
             static_cast<Mask>(frame.square));
  for (int board = 0; board < 9; ++board) {
    hash = mix(hash ^ game.marks[0][board] ^ Mask{game.marks[1][board]} << 9);
  }
  frame.scope = Frame::kHashedScope | static_cast<std::uint32_t>(hash % Frame::kHashedScope);
}

bool Origin::move_to(const Tree& tree, const Network& network) {
  const bool names_last = last_scope_ + kMaxLevel < Frame::kHashedScope;
  if (!names_last) {
    frames_.clear();
    last_scope_ = 0;
  }
  const Snapshot snapshot(tree);
  state_ = snapshot.state();
  std::vector<Frame> frames(state_.level);
  const Ancestor* ancestor = state_.parent;
  for (std::size_t level = frames.size(); level-- > 0; ancestor = ancestor->parent) {
    frames[level].game = ancestor->game;
    frames[level].square = ancestor->square;
  }
  bool is_known = true;
  for (std::size_t level = 0; level < frames.size(); ++level) {
    Frame& frame = frames[level];
    frame.parent = level > 0 ? &frames[level - 1] : nullptr;
    is_known = is_known && level < frames_.size() && frames_[level].game == frame.game &&
               frames_[level].square == frame.square;
    frame.scope = is_known ? frames_[level].scope : ++last_scope_;
    if (level + kWeighedAncestors >= frames.size()) {
      weigh(frame, static_cast<int>(level), network, tree.rules());
    }
  }
  frames_ = std::move(frames);
  state_.parent = frames_.empty() ? nullptr : &frames_.back();
  return names_last;
}

}  // namespace supertris::detail
