// A duel is a position together with one question about it: can the attacker force a win?
//
// That is a game with no draws, and often it is decided long before the real one ends. FlatDuel and
// SudokuDuel are fast, each for the rules that it `covers`, and PlainDuel covers all. Each has:
//
//   kMostMoves            in any one position
//   for_each_move(visit)  until `visit(move)` returns true; it may leave out moves that lose
//   after(move)           the next duel, which must not outlive this one
//   is_lost(), is_won()   for the mover, if that is plain without a search; ask in this order
//   key()                 equal only for duels with the same winner, or else kNoKey
//   image(k)              the duel under symmetry `k`
#pragma once

#include <array>
#include <cstdint>

#include "board/mask.hpp"
#include "board/move_code.hpp"
#include "board/state.hpp"
#include "board/symmetry.hpp"
#include "search/transposition_table.hpp"

namespace supertris::detail {

// The sides of a duel. The attacker must win the game; anything else suits the defender.
inline constexpr int kAttacker = 0;
inline constexpr int kDefender = 1;

// The key of a duel that must stay out of the table.
inline constexpr PositionKey kNoKey = {{~0ULL, ~0ULL, ~0ULL}};

// For a set of squares, those that lie on every one of its lines.
inline constexpr auto kIndispensable = tabulate<std::uint16_t>([](Mask squares) {
  Mask needed = kAll;
  for (const Mask line : kLines) needed &= (squares & line) == line ? line : kAll;
  return needed;
});

// The cells that lead to none of these boards. A closed board leads to all, by its free move.
constexpr Mask cells_avoiding(Mask boards, Mask open) {
  return boards != 0 ? open & ~boards : kAll;
}

// The image of the state's own game, without the games that hold it.
inline State image_of(State state, int k) {
  const auto turn = [k](std::uint16_t& mask) { mask = kImageOfMask[k][mask]; };
  Game& game = state.game;
  for (int side = 0; side < 2; ++side) {
    const auto marks = game.marks[side];
    for (int board = 0; board < 9; ++board) {
      game.marks[side][kImageOfIndex[k][board]] = kImageOfMask[k][marks[board]];
    }
    turn(game.won[side]);
  }
  turn(game.open);
  turn(game.nested);
  turn(state.allowed);
  return state;
}

// Calls `visit(move)` for the `cells(board)` of each board, until it returns true.
template <class Cells, class Visit>
SUPERTRIS_INLINE void for_each_cell(Mask boards, Cells cells, Visit visit) {
  for (const int board : Members(boards)) {
    for (const int cell : Members(cells(board))) {
      if (visit(static_cast<MoveCode>(9 * board + cell))) return;
    }
  }
}

}  // namespace supertris::detail
