// A flat game as the kernels keep it, and their constants.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>

#include "board/state.hpp"
#include "perft/plain.hpp"
#include "platform/lanes.hpp"

namespace supertris::detail {

// Perft of an empty game by depth. No board closes within four moves, so no option changes these,
// but for sudoku=1 past depth 3.
inline constexpr std::array<int, 6> kEmptyGame = {1, 81, 720, 6336, 55080, 473256};

// A mask as wide as a lane.
using Bits = std::uint16_t;

inline constexpr std::array<Bits, 9> kBits = {1, 2, 4, 8, 16, 32, 64, 128, 256};

// Cells on some of a game's nine rows and nine columns. A row crosses the three boards of a *band*
// in the same cells, and a column those of a *stack*.
template <class Set>
struct GameLines {
  std::array<Set, 3> in_band;
  std::array<Set, 3> in_stack;
};

// What one player's moves would do. The cells include taken ones.
template <class Set>
struct Side {
  std::array<Set, 9> winning;  // The cells that would win each board.
  Set won;
  GameLines<Set> full;     // Under sudoku, where a mark loses.
  GameLines<Set> filling;  // Where a mark loses, or makes the line full.
};

// The position that a kernel is asked to count. `Set` is a mask, or a vector with one in each lane.
// Side 0 has five plies to go, and side 1 four.
template <class Set>
struct Base {
  std::array<Set, 9> empty;  // None in a closed or nested square.
  std::array<Side<Set>, 2> sides;
  Set open;
};

template <class V>
SUPERTRIS_INLINE void set_up_side(Side<Bits>& side, const Game& game, int index, const V& variant) {
  const auto& marks = game.marks[index];
  for (int board = 0; board < 9; ++board) side.winning[board] = kCompleting[marks[board]];
  side.won = game.won[index];
  if constexpr (V::kSudoku) {
    side.full = side.filling = {};
    const auto sort_line = [&](Mask line, int count, Bits& full, Bits& filling) {
      full |= static_cast<Bits>(count >= variant.sudoku() ? line : 0);
      filling |= static_cast<Bits>(count >= variant.sudoku() - 1 ? line : 0);
    };
    for (int i = 0; i < 3; ++i) {
      for (int line = 0; line < 3; ++line) {
        sort_line(kRows[line], game.marks_in_row(index, 3 * i, line), side.full.in_band[i],
                  side.filling.in_band[i]);
        sort_line(kColumns[line], game.marks_in_column(index, i, line), side.full.in_stack[i],
                  side.filling.in_stack[i]);
      }
    }
  }
}

// `first` is the player who becomes side 0.
template <class V>
SUPERTRIS_INLINE void set_up(Base<Bits>& base, const Game& game, int first, const V& variant) {
  const auto boards = static_cast<Bits>(game.open & ~(V::kFractal ? game.nested : 0));
  SUPERTRIS_KEEP_LOOP
  for (int board = 0; board < 9; ++board) {
    const Bits cells = (boards & kBits[board]) != 0 ? kAll : 0;
    base.empty[board] = static_cast<Bits>(cells & ~(game.marks[0][board] | game.marks[1][board]));
  }
  set_up_side(base.sides[0], game, first, variant);
  set_up_side(base.sides[1], game, first ^ 1, variant);
  base.open = game.open;
}

inline Mask cells_in(const GameLines<Bits>& lines, int board) {
  return lines.in_band[board / 3] | lines.in_stack[board % 3];
}

// The lines through each cell, as indices of kLines. A cell with fewer than four repeats its row.
inline constexpr auto kLinesThrough = [] {
  std::array<std::array<int, 4>, 9> table{};
  for (int cell = 0; cell < 9; ++cell) {
    table[cell].fill(cell / 3);
    int found = 0;
    for (int line = 0; line < 8; ++line) {
      if (contains(kLines[line], cell)) table[cell][found++] = line;
    }
  }
  return table;
}();

}  // namespace supertris::detail
