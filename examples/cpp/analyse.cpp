// Usage: analyse [RULES [MOVE...]]. Draws the position, scores each move by random games, and asks
// the engine for its choice.
#include <iomanip>
#include <iostream>
#include <stdexcept>
#include <supertris/supertris.hpp>

namespace st = supertris;

namespace {

void draw_root_game(const st::Board& board) {
  for (int row = 0; row < 9; ++row) {
    for (int col = 0; col < 9; ++col) {
      const st::Move cell = st::Move::at(row, col);
      if (board.is_game({cell.path().front()})) {
        std::cout << '#';  // Under `fractal`, a whole game has replaced this board.
      } else if (const auto mark = board.mark(cell)) {
        std::cout << st::text(*mark);
      } else {
        std::cout << '.';
      }
      std::cout << (col == 8 ? "\n" : col % 3 == 2 ? "  " : " ");
    }
    if (row % 3 == 2) std::cout << '\n';
  }
}

// The player's share of the points, with a draw worth half a win.
double score(const st::Board& board, st::Player player) {
  const st::PlayoutResult result = st::playouts(board, 10'000, {.seed = 1});
  const auto wins = player == st::Player::kX ? result.x_wins : result.o_wins;
  return static_cast<double>(2 * wins + result.draws) / static_cast<double>(2 * result.games());
}

void analyse(st::Board& board) {
  draw_root_game(board);
  std::cout << "position: " << board.position() << '\n';
  if (const auto outcome = board.outcome()) {
    std::cout << "outcome: " << outcome->text() << '\n';
    return;
  }
  std::cout << "perft 4: " << st::perft(board, 4) << '\n' << std::fixed << std::setprecision(3);
  const st::Player mover = board.turn();
  for (const st::Move& move : board.legal_moves()) {
    board.push(move);
    std::cout << move.text() << " scores " << score(board, mover) << " for " << st::text(mover)
              << '\n';
    board.pop();
  }
  st::Engine engine({.hash_mb = 8});
  const st::SearchResult best = engine.search(board, {.depth = 6});
  std::cout << "the engine plays " << best.move->text() << '\n';
}

}  // namespace

int main(int argc, char** argv) {
  try {
    st::Board board(st::Rules::parse(argc > 1 ? argv[1] : "classic"));
    for (int i = 2; i < argc; ++i) board.push(argv[i]);
    analyse(board);
  } catch (const std::invalid_argument& error) {  // NotationError and IllegalMoveError.
    std::cerr << "error: " << error.what() << '\n';
    return 1;
  }
}
