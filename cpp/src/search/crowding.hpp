// What `sudoku` makes of one flat game: how full its rows and columns are, and which cells are
// safe.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "board/game.hpp"

namespace supertris::detail {

// One player's. A cell is safe if it is empty, and a mark there keeps within the limit.
class Crowding {
 public:
  // Room and safe cells are told apart up to this many.
  static constexpr int kFew = 3;

  Crowding() = default;

  Crowding(const Game& game, int side, int limit) {
    for (int line = 0; line < 18; ++line) note_room(line, limit);
    for (int board = 0; board < 9; ++board) {
      for (const int cell : Members(game.marks[side][board])) mark(board, cell, limit);
    }
    recount(game, kAll);
  }

  // Adds a mark of the player's. Returns the boards whose safe cells may have changed.
  SUPERTRIS_INLINE Mask mark(int board, int cell, int limit) {
    const int row = board / 3 * 3 + cell / 3;
    const int column = 9 + board % 3 * 3 + cell % 3;
    return bit(board) | note_room(row, limit - ++marks_[row]) |
           note_room(column, limit - ++marks_[column]);
  }

  // Must follow any mark, of either player, for the boards that it changed.
  SUPERTRIS_INLINE void recount(const Game& game, Mask boards) {
    for (const int board : Members(boards)) {
      const int safe = std::min(size_of(safe_cells(game, board)), kFew);
      cramped_ = (cramped_ & ~(kAtMost[0] << board)) | kAtMost[safe] << board;
    }
  }

  [[nodiscard]] Mask losing_cells(int board) const { return losing_[board]; }

  [[nodiscard]] Mask safe_cells(const Game& game, int board) const {
    return game.empty_cells(board) & ~losing_cells(board);
  }

  // Three masks each. The rows and the columns with room for at most none, one and two more marks:
  [[nodiscard]] std::uint32_t crowded_rows() const { return crowded_[0]; }
  [[nodiscard]] std::uint32_t crowded_columns() const { return crowded_[1]; }
  // And, of these boards, those with at most that many safe cells.
  [[nodiscard]] std::uint32_t cramped(Mask boards) const { return cramped_ & boards * kAtMost[0]; }

  // The boards with no safe cell.
  [[nodiscard]] Mask traps() const { return cramped_ & kAll; }

 private:
  // For each number, the first bit of each of the three masks that it belongs in.
  static constexpr std::array<std::uint32_t, kFew + 1> kAtMost = {0001001001, 0001001000,
                                                                  0001000000, 0};

  // Lines 0 to 8 are rows, and 9 to 17 columns. Returns the line's boards if it is full.
  SUPERTRIS_INLINE Mask note_room(int line, int room) {
    if (room < 0 || room >= kFew) return 0;
    crowded_[line / 9] |= kAtMost[room] << line % 9;
    if (room > 0) return 0;
    const auto& lines = line < 9 ? kRows : kColumns;
    const Mask boards = lines[line % 9 / 3];
    for (const int board : Members(boards)) {
      losing_[board] |= static_cast<std::uint16_t>(lines[line % 3]);
    }
    return boards;
  }

  std::array<std::uint8_t, 18> marks_{};
  std::array<std::uint16_t, 9> losing_{};
  std::array<std::uint32_t, 2> crowded_{};
  std::uint32_t cramped_ = 0;
};

}  // namespace supertris::detail
