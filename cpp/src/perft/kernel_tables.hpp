// The kernels' constants, and their bookkeeping for sudoku.
#pragma once

#include <array>
#include <cassert>
#include <cstdint>

#include "board/game.hpp"
#include "platform/lanes.hpp"

namespace supertris::detail {

// Perft of an empty game by depth. No board closes within four moves, so no option changes these,
// but for sudoku=1 past depth 3.
inline constexpr std::array<int, 6> kEmptyGame = {1, 81, 720, 6336, 55080, 473256};

// Lane c holds the cells that would give a line to these marks and one more in cell c.
inline constexpr auto kCompletingAfter = tabulate<LaneValues>([](Mask marks) {
  return nine_lanes([marks](int cell) { return completing(marks | bit(cell)); });
});

// The cells of each of a game's nine rows and nine columns, by board. Line i crosses the boards of
// `lines[i / 3]`, in the cells of `lines[i % 3]`. Entry 9 is no line.
constexpr std::array<LaneValues, 10> cells_of_lines(const std::array<Mask, 3>& lines) {
  std::array<LaneValues, 10> table{};
  for (int i = 0; i < 9; ++i) {
    table[i] =
        nine_lanes([&](int board) { return contains(lines[i / 3], board) ? lines[i % 3] : 0; });
  }
  return table;
}

inline constexpr auto kCellsOfRow = cells_of_lines(kRows);
inline constexpr auto kCellsOfColumn = cells_of_lines(kColumns);

// A board's marks in each of three lines, four bits a line.
constexpr int count_by_line(Mask marks, const std::array<Mask, 3>& lines) {
  return size_of(marks & lines[0]) | size_of(marks & lines[1]) << 4 |
         size_of(marks & lines[2]) << 8;
}

inline constexpr auto kRowCounts =
    tabulate<std::uint16_t>([](Mask marks) { return count_by_line(marks, kRows); });
inline constexpr auto kColumnCounts =
    tabulate<std::uint16_t>([](Mask marks) { return count_by_line(marks, kColumns); });

// One player's marks in each row and column, four bits a line. Each count starts at 8 - limit, so
// its top bit says that the line is full: one more mark there loses.
struct LineCounts {
  static constexpr std::uint64_t kOneEach = 0x111111111;

  std::uint64_t rows;
  std::uint64_t columns;

  static LineCounts none(int limit) {
    const std::uint64_t start = kOneEach * static_cast<std::uint64_t>(8 - limit);
    return {start, start};
  }

  void add(int board, Mask marks) {
    rows += std::uint64_t{kRowCounts[marks]} << (board / 3 * 12);
    columns += std::uint64_t{kColumnCounts[marks]} << (board % 3 * 12);
  }

  void remove(int board, Mask marks) {
    rows -= std::uint64_t{kRowCounts[marks]} << (board / 3 * 12);
    columns -= std::uint64_t{kColumnCounts[marks]} << (board % 3 * 12);
  }

  [[nodiscard]] bool is_row_full(int row) const { return (rows >> (4 * row) & 8) != 0; }
  [[nodiscard]] bool is_column_full(int column) const { return (columns >> (4 * column) & 8) != 0; }

  // The cells of a board whose row or column is full, or would be with one more mark.
  [[nodiscard]] Mask filling_cells(int board) const {
    const auto in_rows = static_cast<Mask>((rows + kOneEach) >> (board / 3 * 12));
    const auto in_columns = static_cast<Mask>((columns + kOneEach) >> (board % 3 * 12));
    return ((in_rows >> 3 & 1) | (in_rows >> 4 & 8) | (in_rows >> 5 & 64)) * kRows[0] |
           ((in_columns >> 3 & 1) | (in_columns >> 6 & 2) | (in_columns >> 9 & 4)) * kColumns[0];
  }
};

}  // namespace supertris::detail
