// Making boards, playing on them, and what is true of a whole position.
#include "board.hpp"

#include "board/tree.hpp"
#include "buffers.hpp"

using namespace supertris;
using namespace supertris::c;

supertris_board* supertris_board_new(const char* position, const char* rules) {
  return guarded([&] {
    const Rules parsed = rules != nullptr ? Rules::parse(rules) : Rules{};
    return new supertris_board{position != nullptr ? Board(position, parsed) : Board(parsed)};
  });
}

supertris_board* supertris_board_copy(const supertris_board* board) {
  return guarded([&] { return new supertris_board{board_of(board)}; });
}

void supertris_board_free(supertris_board* board) { delete board; }

int supertris_board_push(supertris_board* board, const char* move) {
  return guarded([&] { board_of(board).push(required(move, "move")); });
}

int supertris_board_pop(supertris_board* board) {
  return guarded([&] {
    detail::Tree& tree = board_of(board).tree();
    if (tree.history().empty()) throw Error(SUPERTRIS_ERROR_STATE, "there is no move to undo");
    tree.undo();
  });
}

int supertris_board_is_legal(const supertris_board* board, const char* move) {
  return guarded(
      [&] { return int{board_of(board).is_legal(Move::parse(required(move, "move")))}; });
}

size_t supertris_board_legal_moves(const supertris_board* board, char* out, size_t size) {
  return write_text(out, size, [&] { return joined(board_of(board).legal_moves()); });
}

size_t supertris_board_position(const supertris_board* board, char* out, size_t size) {
  return write_text(out, size, [&] { return board_of(board).position(); });
}

size_t supertris_board_rules(const supertris_board* board, char* out, size_t size) {
  return write_text(out, size, [&] { return board_of(board).rules().text(); });
}

size_t supertris_board_history(const supertris_board* board, char* out, size_t size) {
  return write_text(out, size, [&] { return joined(board_of(board).history()); });
}

int supertris_board_ply(const supertris_board* board) {
  return guarded([&] { return static_cast<int>(board_of(board).tree().history().size()); });
}

int supertris_board_turn(const supertris_board* board) {
  return guarded([&] { return player_code(board_of(board).turn()); });
}

int supertris_board_is_over(const supertris_board* board) {
  return guarded([&] { return int{board_of(board).is_over()}; });
}

int supertris_board_key(const supertris_board* board, uint64_t* key) {
  return guarded([&] { *required(key, "key") = board_of(board).key(); });
}
