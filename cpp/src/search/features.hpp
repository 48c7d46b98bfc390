// What the network sees of one flat game. train/features.py mirrors this layout.
#pragma once

#include <array>
#include <cstdint>

#include "board/state.hpp"
#include "board/variant.hpp"

namespace supertris::detail {

// A feature is one bit of one word. Each player has a word for each square, one for the game's
// lines of squares, and two for sudoku's rows and columns.
inline constexpr int kOverviewWord = 9;
inline constexpr int kRowsWord = 10;
inline constexpr int kColumnsWord = 11;
inline constexpr int kWordsPerSide = 12;

using Features = std::array<std::array<std::uint32_t, kWordsPerSide>, 2>;

// A square's word starts with three masks of an open board's cells: the player's marks, the empty
// cells that win it, and those that lose by sudoku. These flags follow.
inline constexpr std::uint32_t kWonSquare = 1U << 27;
inline constexpr std::uint32_t kDrawnSquare = 1U << 28;
inline constexpr std::uint32_t kUnwinnableBoard = 1U << 29;
inline constexpr std::uint32_t kThreatenedBoard = 1U << 30;
inline constexpr std::uint32_t kOpenNestedGame = 1U << 31;

// How the rules apply to a game at its level, as four flags.
inline constexpr unsigned kMajorityFlag = 1;
inline constexpr unsigned kFreedomFlag = 2;
inline constexpr unsigned kSudokuFlag = 4;
inline constexpr unsigned kNestingFlag = 8;

template <class V>
unsigned rule_flags(const V& variant, int level) {
  return (variant.majority(level) ? kMajorityFlag : 0) | (variant.freedom() ? kFreedomFlag : 0) |
         (variant.sudoku() > 0 ? kSudokuFlag : 0) | (variant.ties_nest(level) ? kNestingFlag : 0);
}

SUPERTRIS_INLINE std::uint32_t square_word(const Game& game, int side, int square, Mask losing) {
  if (!contains(game.open, square)) {
    if (contains(game.won[side], square)) return kWonSquare;
    return contains(game.won[side ^ 1], square) ? 0 : kDrawnSquare;
  }
  if (contains(game.nested, square)) return kOpenNestedGame;
  const Mask mine = game.marks[side][square];
  const Mask empty = game.empty_cells(square);
  const Mask winning = completing(mine) & empty & ~losing;
  return mine | winning << 9 | (losing & empty) << 18 | (winning != 0 ? kThreatenedBoard : 0) |
         (kOnLinesAvoiding[game.marks[side ^ 1][square]] == 0 ? kUnwinnableBoard : 0);
}

// The squares that would complete the player's line, the open ones on no line that the player can
// still complete, and a flag if there is no such line at all.
SUPERTRIS_INLINE std::uint32_t overview_word(const Game& game, int side, Mask winnable) {
  const Mask on_lines = kOnLinesAvoiding[kAll ^ game.won[side] ^ winnable];
  return (completing(game.won[side]) & winnable) | (game.open & ~on_lines) << 9 |
         (on_lines == 0 ? 1U << 18 : 0);
}

// Every feature, from scratch.
Features features_of(const Game& game, const AnyVariant& variant, int level);

}  // namespace supertris::detail
