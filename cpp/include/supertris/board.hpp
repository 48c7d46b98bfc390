// A game under one set of rules, with the moves that led to it.
#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "supertris/move.hpp"
#include "supertris/rules.hpp"

namespace supertris {

namespace detail {
class Tree;
}

/// A board that was moved from may only be assigned to or destroyed.
class Board {
 public:
  /// An empty game. Throws std::invalid_argument if a limit in `rules` is out of range.
  explicit Board(const Rules& rules = {}, Player first = Player::kX);
  /// A game that starts from a position's text. Throws NotationError.
  explicit Board(std::string_view position, const Rules& rules = {});

  Board(const Board& other);
  Board(Board&& other) noexcept;
  Board& operator=(const Board& other);
  Board& operator=(Board&& other) noexcept;
  ~Board();

  /// The legal moves in ascending order; none once the game is over.
  [[nodiscard]] std::vector<Move> legal_moves() const;
  [[nodiscard]] bool is_legal(const Move& move) const;
  /// Plays a move, or throws IllegalMoveError and changes nothing.
  void push(const Move& move);
  /// Plays a move's text, or throws NotationError. A template, so that `push({0, 0})` is a Move.
  template <std::convertible_to<std::string_view> Text>
  void push(const Text& text) {
    push(Move::parse(text));
  }
  /// Undoes and returns the last move. Throws std::out_of_range if there is none.
  Move pop();

  [[nodiscard]] const Rules& rules() const;
  [[nodiscard]] Player turn() const;
  /// The grid that must be played in; empty for the root.
  [[nodiscard]] Path target() const;
  [[nodiscard]] std::vector<Move> history() const;
  [[nodiscard]] bool is_over() const;

  // These three throw std::invalid_argument if the path leads to no such thing.
  /// How the grid at `grid` ended, by default the root; nothing while it is open.
  [[nodiscard]] std::optional<Outcome> outcome(const Path& grid = {}) const;
  /// Whether the grid at `grid` is a game, and not a board.
  [[nodiscard]] bool is_game(const Path& grid) const;
  /// The mark in a cell.
  [[nodiscard]] std::optional<Player> mark(const Move& cell) const;

  /// The squares, the side to move and the target, as text.
  [[nodiscard]] std::string position() const;
  /// A hash of the rules and the position, the same on every platform and in Python.
  [[nodiscard]] std::uint64_t key() const;

  /// Compares the rules and the position, not the history.
  friend bool operator==(const Board& left, const Board& right);

  /// For the library's own use; not part of the stable interface.
  [[nodiscard]] const detail::Tree& tree() const { return *tree_; }
  [[nodiscard]] detail::Tree& tree() { return *tree_; }

 private:
  std::unique_ptr<detail::Tree> tree_;
};

}  // namespace supertris
