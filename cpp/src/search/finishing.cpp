#include "search/finishing.hpp"

#include <algorithm>
#include <array>

namespace supertris::detail {
namespace {

// For each mark that a line lacks, the opponent moves too, and often blocks.
constexpr int kPliesPerMark = 4;
constexpr int kPliesPerNestedGame = 60;
constexpr int kNeverWon = 1'000;

int plies_to_win_board(const Game& game, int side, int board) {
  int plies = kNeverWon;
  for (const Mask line : kLines) {
    if ((line & game.marks[side ^ 1][board]) != 0) continue;
    plies = std::min(plies, kPliesPerMark * size_of(line & game.empty_cells(board)));
  }
  return plies;
}

}  // namespace

int plies_to_close(const Game& game, int side, bool ties_nest, Mask done) {
  std::array<int, 9> to_win{};
  int to_close_all = 0;
  for (const int square : Members(kAll & ~(game.won[side] | done))) {
    to_win[square] = kNeverWon;
    if (!contains(game.open, square)) continue;
    const bool is_board = !contains(game.nested, square);
    const int to_fill = size_of(game.empty_cells(square));
    to_win[square] = is_board ? plies_to_win_board(game, side, square) : kPliesPerNestedGame;
    if (ties_nest) to_win[square] = std::min(to_win[square], to_fill + kPliesPerNestedGame);
    to_close_all += is_board && !ties_nest ? std::min(to_win[square], to_fill) : to_win[square];
  }
  int plies = to_close_all;
  for (const Mask line : kLines) {
    int to_complete = 0;
    for (const int square : Members(line)) to_complete += to_win[square];
    plies = std::min(plies, to_complete);
  }
  return plies;
}

}  // namespace supertris::detail
