// Finding the cell that a move names, or the reason why it cannot be played.
#pragma once

#include <optional>

#include "board/tree.hpp"

namespace supertris::detail {

// Where a move is played, if it is legal.
std::optional<Place> find_legal(const Tree& tree, const Move& move);

// The same, but throws IllegalMoveError with the reason.
Place require_legal(const Tree& tree, const Move& move);

// Reads `9 * board + cell` in the target's game. Throws IllegalMoveError if that is ambiguous.
Move move_of_index(const Tree& tree, int index);

// The quick check for a cell of the target's own game, which is what nearly every move is.
inline bool is_allowed(const Tree& tree, int board, int cell) {
  const Game& game = tree.nodes()[tree.target().node].game;
  return contains(tree.allowed_squares() & ~Mask{game.nested}, board) &&
         contains(game.empty_cells(board), cell);
}

// Whether an index could mean a cell of a nested game that this move would start.
inline bool is_index_ambiguous(const Tree& tree) {
  return (tree.allowed_squares() & tree.nodes()[tree.target().node].game.nested) != 0;
}

}  // namespace supertris::detail
