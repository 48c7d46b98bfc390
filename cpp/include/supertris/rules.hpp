// The players, the options that a game is played under, and how it can end.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "supertris/errors.hpp"

namespace supertris {

enum class Player : std::uint8_t { kX, kO };

constexpr Player opponent(Player player) { return player == Player::kX ? Player::kO : Player::kX; }

/// `x` or `o`.
std::string text(Player player);

/// A combination of options. The default is the classic game.
struct Rules {
  bool majority = false;
  bool freedom = false;
  int sudoku = 0;         ///< The most marks that a player may have in a row or column; 0 is off.
  int fractal = 0;        ///< The deepest level that a game may be nested at; 0 is off.
  bool playable = false;  ///< A won board takes marks until it is full.
  bool wild = false;      ///< In a line of squares, a drawn square counts for both players.

  /// Reads words joined by `+`, such as `fractal+sudoku=5`. Throws NotationError.
  static Rules parse(std::string_view text);
  [[nodiscard]] std::string text() const;

  friend bool operator==(const Rules&, const Rules&) = default;
};

enum class Reason : std::uint8_t { kLine, kMajority, kSudoku, kDraw };

/// `line`, `majority`, `sudoku` or `draw`.
std::string text(Reason reason);

/// How a game or a board ended. A draw has no winner.
struct Outcome {
  std::optional<Player> winner;
  Reason reason = Reason::kDraw;

  /// `draw`, or the winner and the reason, such as `x line`.
  [[nodiscard]] std::string text() const;

  friend bool operator==(const Outcome&, const Outcome&) = default;
};

}  // namespace supertris
