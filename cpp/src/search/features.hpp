// What the network sees of one flat game. train/model.py mirrors this layout.
#pragma once

#include <array>
#include <cstdint>

#include "board/state.hpp"
#include "board/variant.hpp"
#include "search/crowding.hpp"

namespace supertris::detail {

// A feature is one bit of one word. Each player has a word for each square, one for the game's
// lines of squares, and three for the masks of `Crowding`.
inline constexpr int kOverviewWord = 9;
inline constexpr int kRowsWord = 10;
inline constexpr int kColumnsWord = 11;
inline constexpr int kCrampedWord = 12;
inline constexpr int kWordsPerSide = 13;
inline constexpr int kOverviewWords = kWordsPerSide - kOverviewWord;

using Features = std::array<std::array<std::uint32_t, kWordsPerSide>, 2>;

// A square's word starts with three masks of an open board's cells: the player's marks, the empty
// cells that win it, and those that lose by sudoku. For the expert on `playable`, the third holds a
// won board's empty cells. These flags follow.
inline constexpr std::uint32_t kWonSquare = 1U << 27;
inline constexpr std::uint32_t kDrawnSquare = 1U << 28;
inline constexpr std::uint32_t kUnwinnableBoard = 1U << 29;
inline constexpr std::uint32_t kThreatenedBoard = 1U << 30;
inline constexpr std::uint32_t kOpenNestedGame = 1U << 31;

// The network has an expert for each of these. In the order of the file.
enum class Speciality : std::uint8_t { kGeneral, kSudoku, kPlayable };
inline constexpr int kSpecialities = 3;

// Of the two options, sudoku changes the game more.
template <class V>
SUPERTRIS_INLINE Speciality speciality_of(const V& variant) {
  if (variant.sudoku() > 0) return Speciality::kSudoku;
  return variant.playable() ? Speciality::kPlayable : Speciality::kGeneral;
}

// How the rules apply to a game at its level, as a bit for each. The last is always set.
inline constexpr int kRuleFlags = 7;

template <class V>
unsigned rule_flags(const V& variant, int level) {
  const auto flag = [](bool is_on, int index) { return is_on ? bit(index) : 0; };
  return flag(variant.majority(level), 0) | flag(variant.freedom(), 1) |
         flag(variant.sudoku() > 0, 2) | flag(variant.ties_nest(level), 3) |
         flag(variant.wild(), 4) | flag(variant.playable(), 5) | bit(6);
}

// A square's pattern is its two words: first the viewer's, then the other player's.
using SquarePattern = std::uint64_t;

constexpr SquarePattern pattern_of(const Features& features, int viewer, int square) {
  return features[viewer][square] | SquarePattern{features[viewer ^ 1][square]} << 32;
}

// What the features need beyond the marks, for each player. A search keeps it up move by move.
struct Outline {
  std::array<Mask, 2> winnable;
  std::array<Crowding, 2> crowding;  // Only under sudoku.
};

Outline outline_of(const Game& game, const AnyVariant& variant, int level);

template <class V>
SUPERTRIS_INLINE std::uint32_t square_word(const Game& game, const V& variant, int side, int square,
                                           Mask losing) {
  const Mask empty = game.empty_cells(square);
  if (!contains(game.open, square)) {
    if (!contains(game.won[0] | game.won[1], square)) return kDrawnSquare;
    const bool shows_cells =
        speciality_of(variant) == Speciality::kPlayable && !contains(game.nested, square);
    return (contains(game.won[side], square) ? kWonSquare : 0) | (shows_cells ? empty << 18 : 0);
  }
  if (contains(game.nested, square)) return kOpenNestedGame;
  const Mask mine = game.marks[side][square];
  const Mask winning = completing(mine) & empty & ~losing;
  return mine | winning << 9 | (losing & empty) << 18 | (winning != 0 ? kThreatenedBoard : 0) |
         (kOnLinesAvoiding[game.marks[side ^ 1][square]] == 0 ? kUnwinnableBoard : 0);
}

// The squares that would complete the player's line, the open ones on no line that the player can
// still complete, and a flag if there is no such line at all.
template <class V>
SUPERTRIS_INLINE std::uint32_t overview_word(const Game& game, const V& variant, int side,
                                             Mask winnable) {
  const Mask held = game.squares_held(variant, side);
  const Mask attainable = variant.wild() ? game.open : winnable;
  const Mask on_lines = kOnLinesAvoiding[kAll ^ held ^ attainable];
  return (completing(held) & attainable) | (game.open & ~on_lines) << 9 |
         (on_lines == 0 ? 1U << 18 : 0);
}

// Calls `visit(side, word, value)` for the words of these squares, and for those of the whole game.
template <class V, class Visit>
SUPERTRIS_INLINE void for_each_word(const Game& game, const V& variant, const Outline& outline,
                                    Mask squares, Visit visit) {
  for (int side = 0; side < 2; ++side) {
    const Crowding& crowding = outline.crowding[side];
    for (const int square : Members(squares)) {
      const Mask losing = V::kSudoku ? crowding.losing_cells(square) : 0;
      visit(side, square, square_word(game, variant, side, square, losing));
    }
    visit(side, kOverviewWord, overview_word(game, variant, side, outline.winnable[side]));
    if (variant.sudoku() == 0) continue;
    visit(side, kRowsWord, crowding.crowded_rows());
    visit(side, kColumnsWord, crowding.crowded_columns());
    visit(side, kCrampedWord, crowding.cramped(game.taking_marks(variant) & ~Mask{game.nested}));
  }
}

// Every feature, from scratch.
Features features_of(const Game& game, const AnyVariant& variant, int level);

}  // namespace supertris::detail
