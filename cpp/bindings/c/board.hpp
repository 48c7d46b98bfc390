// What stands behind a board's handle.
#pragma once

#include <optional>

#include "errors.hpp"
#include "supertris/board.hpp"

struct supertris_board {
  supertris::Board board;
};

namespace supertris::c {

inline Board& board_of(supertris_board* handle) { return required(handle, "board")->board; }

inline const Board& board_of(const supertris_board* handle) {
  return required(handle, "board")->board;
}

inline int player_code(std::optional<Player> winner) {
  if (!winner) return SUPERTRIS_DRAW;
  return winner == Player::kX ? SUPERTRIS_X : SUPERTRIS_O;
}

}  // namespace supertris::c
