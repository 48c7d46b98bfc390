#include "search/features.hpp"

namespace supertris::detail {
namespace {

// Three masks of lines: those with room for none, one and two more of the player's marks.
std::uint32_t crowded_lines(const std::array<int, 9>& marks, int limit) {
  std::uint32_t word = 0;
  for (int line = 0; line < 9; ++line) {
    const int room = limit - marks[line];
    if (room >= 0 && room < 3) word |= bit(line) << (9 * room);
  }
  return word;
}

}  // namespace

Features features_of(const Game& game, const AnyVariant& variant, int level) {
  Features features{};
  for (int side = 0; side < 2; ++side) {
    auto& words = features[side];
    if (variant.sudoku() > 0) {
      std::array<int, 9> rows{};
      std::array<int, 9> columns{};
      for (int board = 0; board < 9; ++board) {
        for (int i = 0; i < 3; ++i) {
          rows[board / 3 * 3 + i] += size_of(game.marks[side][board] & kRows[i]);
          columns[board % 3 * 3 + i] += size_of(game.marks[side][board] & kColumns[i]);
        }
      }
      words[kRowsWord] = crowded_lines(rows, variant.sudoku());
      words[kColumnsWord] = crowded_lines(columns, variant.sudoku());
    }
    for (int square = 0; square < 9; ++square) {
      const Mask full_rows = words[kRowsWord] >> (square / 3 * 3);
      const Mask full_columns = words[kColumnsWord] >> (square % 3 * 3) & 7;
      const Mask losing =
          ((full_rows & 1) | (full_rows & 2) << 2 | (full_rows & 4) << 4) * kRows[0] |
          full_columns * kColumns[0];
      words[square] = square_word(game, side, square, losing);
    }
    words[kOverviewWord] =
        overview_word(game, side, game.winnable_squares(side, variant.ties_nest(level)));
  }
  return features;
}

}  // namespace supertris::detail
