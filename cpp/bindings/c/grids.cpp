// Reading the tree of games by path, for front ends to draw.
#include <optional>
#include <string_view>

#include "board.hpp"
#include "board/notation.hpp"
#include "board/text.hpp"
#include "buffers.hpp"
#include "supertris/limits.hpp"

using namespace supertris;
using namespace supertris::c;

namespace {

using detail::contains;
using detail::Game;
using detail::Mask;

Path parse_path(const char* text) {
  if (text == nullptr || *text == '\0') return {};
  detail::require_length("a path", text, kMaxMoveText);
  const std::optional<Path> path = detail::read_path(text);
  if (!path) {
    throw NotationError(detail::quote(text) +
                        " is not a path: write digits from 1 to 9 joined by dashes, or nothing");
  }
  return *path;
}

const Game& game_at(const Board& board, const Path& path) {
  if (!board.is_game(path)) {
    throw std::invalid_argument("square " + detail::brief_text(path) + " is not a nested game");
  }
  const std::vector<detail::Node>& nodes = board.tree().nodes();
  detail::NodeId id = 0;
  for (const int square : path) id = nodes[id].children[square];
  return nodes[id].game;
}

int square_code(const Game& game, int square) {
  if (contains(game.won[0], square)) return SUPERTRIS_X;
  if (contains(game.won[1], square)) return SUPERTRIS_O;
  if (!contains(game.open, square)) return SUPERTRIS_DRAW;
  return contains(game.nested, square) ? SUPERTRIS_NESTED : SUPERTRIS_OPEN;
}

int reason_code(Reason reason) {
  switch (reason) {
    case Reason::kLine:
      return SUPERTRIS_REASON_LINE;
    case Reason::kMajority:
      return SUPERTRIS_REASON_MAJORITY;
    case Reason::kSudoku:
      return SUPERTRIS_REASON_SUDOKU;
    case Reason::kDraw:
      break;
  }
  return SUPERTRIS_REASON_DRAW;
}

Mask first_line(Mask members) {
  for (const Mask line : detail::kLines) {
    if ((members & line) == line) return line;
  }
  return 0;
}

Mask winning_line(const Board& board, const Path& path) {
  const std::optional<Outcome> outcome = board.outcome(path);
  if (!outcome || outcome->reason != Reason::kLine) return 0;
  const int side = static_cast<int>(*outcome->winner);
  if (!board.is_game(path)) {
    return first_line(game_at(board, {path.begin(), path.end() - 1}).marks[side][path.back()]);
  }
  const Game& game = game_at(board, path);
  // Under `wild` the line may run through drawn squares.
  const Mask with_drawn = detail::kAll ^ game.open ^ game.won[side ^ 1];
  return first_line(detail::has_line(game.won[side]) ? game.won[side] : with_drawn);
}

}  // namespace

size_t supertris_board_target(const supertris_board* board, char* out, size_t size) {
  return write_text(out, size, [&] { return detail::path_text(board_of(board).target()); });
}

size_t supertris_board_active_game(const supertris_board* board, char* out, size_t size) {
  return write_text(out, size, [&] {
    const detail::Tree& tree = board_of(board).tree();
    return detail::path_text(tree.path_of(tree.target().node));
  });
}

int supertris_board_is_game(const supertris_board* board, const char* path) {
  return guarded([&] { return int{board_of(board).is_game(parse_path(path))}; });
}

int supertris_board_outcome(const supertris_board* board, const char* path) {
  return guarded([&] {
    const std::optional<Outcome> outcome = board_of(board).outcome(parse_path(path));
    return outcome ? player_code(outcome->winner) : int{SUPERTRIS_OPEN};
  });
}

int supertris_board_reason(const supertris_board* board, const char* path) {
  return guarded([&] {
    const std::optional<Outcome> outcome = board_of(board).outcome(parse_path(path));
    return outcome ? reason_code(outcome->reason) : int{SUPERTRIS_REASON_NONE};
  });
}

int supertris_board_winning_line(const supertris_board* board, const char* path) {
  return guarded([&] { return static_cast<int>(winning_line(board_of(board), parse_path(path))); });
}

int supertris_board_cells(const supertris_board* board, const char* path, uint8_t* out,
                          size_t size) {
  return guarded([&] {
    const Game& game = game_at(board_of(board), parse_path(path));
    char* next = reinterpret_cast<char*>(required(out, "out"));
    require_room(size, 81);
    for (int square = 0; square < 9; ++square) {
      next = detail::write_cells<SUPERTRIS_OPEN, SUPERTRIS_X, SUPERTRIS_O>(
          game.marks[0][square], game.marks[1][square], next);
    }
  });
}

int supertris_board_squares(const supertris_board* board, const char* path, uint8_t* out,
                            size_t size) {
  return guarded([&] {
    const Game& game = game_at(board_of(board), parse_path(path));
    required(out, "out");
    require_room(size, 9);
    for (int i = 0; i < 9; ++i) out[i] = static_cast<uint8_t>(square_code(game, i));
  });
}
