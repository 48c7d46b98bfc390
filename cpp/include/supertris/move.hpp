// A move: the path from the root to a cell.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "supertris/errors.hpp"

namespace supertris {

/// The squares that lead from the root to a grid or a cell, each from 0 to 8 in reading order.
using Path = std::vector<std::uint8_t>;

/// Text counts from 1 and paths from 0: `5-3` is `Move(4, 2)`.
class Move {
 public:
  /// A cell of a board of the root game.
  Move(int board, int cell);
  /// A cell of a board of the nested game at `game`.
  Move(const Path& game, int board, int cell);

  /// The move at a row and column of the game at `game`, each from 0 to 8 from the top left.
  static Move at(int row, int col, const Path& game = {});
  /// The move with this `index()`, from 0 to 80, in the game at `game`.
  static Move from_index(int index, const Path& game = {});

  /// Reads a move such as `5-3` or `5-3-7`. Throws NotationError.
  static Move parse(std::string_view text);
  [[nodiscard]] std::string text() const;

  /// The level of the game that the move is played in; 0 is the root.
  [[nodiscard]] int level() const { return static_cast<int>(steps_.size()) - 2; }
  /// One step of the path, from 0 to `level() + 1`.
  [[nodiscard]] int step(int depth) const { return steps_.at(static_cast<std::size_t>(depth)); }
  [[nodiscard]] Path path() const { return {steps_.begin(), steps_.end()}; }

  /// Where the move lies within its own game. Rows and columns count from the top left.
  [[nodiscard]] int board() const { return step(level()); }
  [[nodiscard]] int cell() const { return step(level() + 1); }
  [[nodiscard]] int index() const { return 9 * board() + cell(); }
  [[nodiscard]] int row() const { return board() / 3 * 3 + cell() / 3; }
  [[nodiscard]] int col() const { return board() % 3 * 3 + cell() % 3; }

  friend bool operator==(const Move&, const Move&) = default;
  friend std::strong_ordering operator<=>(const Move& left, const Move& right) {
    return left.steps_.compare(right.steps_) <=> 0;  // Older libc++ has no <=> for strings.
  }

 private:
  friend struct std::hash<Move>;

  std::string steps_;  // A string keeps all but very deep moves off the heap.
};

}  // namespace supertris

template <>
struct std::hash<supertris::Move> {
  std::size_t operator()(const supertris::Move& move) const noexcept {
    return std::hash<std::string>{}(move.steps_);
  }
};
