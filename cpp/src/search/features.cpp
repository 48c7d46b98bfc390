#include "search/features.hpp"

namespace supertris::detail {

Outline outline_of(const Game& game, const AnyVariant& variant, int level) {
  Outline outline{};
  for (int side = 0; side < 2; ++side) {
    outline.winnable[side] = game.winnable_squares(side, variant.ties_nest(level));
    if (variant.sudoku() > 0) outline.crowding[side] = {game, side, variant.sudoku()};
  }
  return outline;
}

Features features_of(const Game& game, const AnyVariant& variant, int level) {
  Features features{};
  for_each_word(game, variant, outline_of(game, variant, level), kAll,
                [&](int side, int word, std::uint32_t value) { features[side][word] = value; });
  return features;
}

}  // namespace supertris::detail
