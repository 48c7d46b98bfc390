// A move in 16 bits, for the searches' lists and tables.
#pragma once

#include <cstdint>

#include "board/tree.hpp"

namespace supertris::detail {

// `9 * board + cell` in the state's own game, or that plus `81 * (square + 1)` to start the nested
// game in a square.
using MoveCode = std::uint16_t;

inline constexpr MoveCode kNoMove = 0xFFFF;
inline constexpr int kMostMoves = 729;

// The move that a code stands for, if it is legal.
inline Move move_of(const Tree& tree, MoveCode code) {
  const NodeId target = tree.target().node;
  // A player who is sent to a nested game has entered it in the tree, but not yet in a State.
  const NodeId child = code >= 81 ? tree.nodes()[target].children[code / 81 - 1] : 0;
  return tree.move_at(place_at(child != 0 ? child : target, code % 81 / 9, code % 9));
}

}  // namespace supertris::detail
