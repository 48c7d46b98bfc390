// A square in 18 bits, for the tables behind counts and proofs: if two squares have the same code,
// then the same play can follow in them, with the same results.
#pragma once

#include <cstdint>

#include "board/game.hpp"
#include "board/options.hpp"
#include "board/symmetry.hpp"

namespace supertris::detail {

// A board's code is X's cells, with O's shifted above them.
using SquareCode = std::uint32_t;

inline constexpr int kSquareCodeBits = 18;

constexpr SquareCode cells_code(Mask x, Mask o) { return x | o << 9; }

// The codes of squares whose marks do not matter. No board's code has all of X's cells and one of
// O's.
inline constexpr SquareCode kWonByX = cells_code(kAll, 1);
inline constexpr SquareCode kWonByO = cells_code(kAll, 2);
inline constexpr SquareCode kDrawn = cells_code(kAll, 3);
inline constexpr SquareCode kOpenGame = cells_code(kAll, 4);

// The code of a square's image under symmetry `k`.
constexpr SquareCode image_of_code(SquareCode code, int k) {
  const Mask x = code & kAll;
  return x == kAll ? code : cells_code(kImageOfMask[k][x], kImageOfMask[k][code >> 9]);
}

// Under these options a mark matters only while its owner can still win that board with it.
inline constexpr Options kForgetsMarks =
    option::kMajority | option::kFreedom | option::kFractal | option::kWild;

template <class V>
SUPERTRIS_INLINE SquareCode square_code(const Game& game, const V& variant, int square) {
  const Mask x = game.marks[0][square];
  const Mask o = game.marks[1][square];
  const bool is_nested = V::kFractal && contains(game.nested, square);
  if (!is_nested && !variant.is_within(kForgetsMarks)) {
    // The marks tell the owner, unless both have a line. If O's came first, X's cells go in twice.
    return cells_code(x, contains(game.won[1], square) && has_line(x) ? o | x : o);
  }
  if (!contains(game.open, square)) {
    if (contains(game.won[0], square)) return kWonByX;
    return contains(game.won[1], square) ? kWonByO : kDrawn;
  }
  if (is_nested) return kOpenGame;
  // A mark on no line that its owner can complete only fills its cell, so it goes in both halves.
  return cells_code(x | (o & ~Mask{kOnLinesAvoiding[x]}), o | (x & ~Mask{kOnLinesAvoiding[o]}));
}

}  // namespace supertris::detail
