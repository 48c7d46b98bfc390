#include <algorithm>
#include <array>
#include <cstdint>
#include <string>

#include "handles.hpp"

using namespace supertris::test;

namespace {

template <std::size_t Size, class Read>
std::string digits_of(Read read, const supertris_board* board, const char* path) {
  std::array<std::uint8_t, Size> values{};
  CHECK_OK(read(board, path, values.data(), Size));
  std::string digits;
  for (const int value : values) digits += std::to_string(value);
  return digits;
}

std::string cells(const supertris_board* board, const char* path) {
  return digits_of<81>(supertris_board_cells, board, path);
}

std::string squares(const supertris_board* board, const char* path) {
  return digits_of<9>(supertris_board_squares, board, path);
}

std::uint64_t key(const supertris_board* board) {
  std::uint64_t value = 0;
  CHECK_OK(supertris_board_key(board, &value));
  return value;
}

}  // namespace

TEST(the_version_is_the_projects) { CHECK(std::string(supertris_version()) == SUPERTRIS_VERSION); }

TEST(a_board_plays_and_undoes) {
  const Handle board = played(nullptr, "5-3");
  const std::uint64_t before = key(board);
  CHECK(before == 0xcc186025628ddc04U);  // Python's `key`.
  play(board, "3-5");
  CHECK(text_of(supertris_board_position, board) ==
        "........./........./....o..../........./..x....../........./........./........./......... "
        "x 5");
  CHECK(text_of(supertris_board_rules, board) == "classic");
  CHECK(text_of(supertris_board_history, board) == "5-3 3-5");
  CHECK(text_of(supertris_board_legal_moves, board) == "5-1 5-2 5-4 5-5 5-6 5-7 5-8 5-9");
  CHECK(text_of(supertris_board_target, board) == "5");
  CHECK(text_of(supertris_board_active_game, board).empty());
  CHECK(supertris_board_is_legal(board, "5-1") == 1);
  CHECK(supertris_board_is_legal(board, "5-3") == 0);
  CHECK(supertris_board_ply(board) == 2);
  CHECK(supertris_board_turn(board) == SUPERTRIS_X);
  CHECK(cells(board, "") == std::string(22, '0') + "2000000000000000" + "1" + std::string(42, '0'));

  CHECK_OK(supertris_board_pop(board));
  CHECK(supertris_board_turn(board) == SUPERTRIS_O);
  CHECK(key(board) == before);
}

TEST(a_copy_has_the_history_and_shares_nothing) {
  const Handle board = played("ultra", "5-3 3-5");
  const Handle copy(supertris_board_copy(board));
  CHECK_OK(supertris_board_pop(copy));
  CHECK(text_of(supertris_board_history, copy) == "5-3");
  CHECK(text_of(supertris_board_rules, copy) == "freedom+sudoku=4");
  CHECK(supertris_board_ply(board) == 2);
}

TEST(a_won_game_shows_its_lines) {
  const Handle board(supertris_board_new(kWinInOne, nullptr));
  CHECK(supertris_board_is_over(board) == 0);
  CHECK(supertris_board_outcome(board, nullptr) == SUPERTRIS_OPEN);
  CHECK(supertris_board_reason(board, nullptr) == SUPERTRIS_REASON_NONE);
  CHECK(supertris_board_winning_line(board, nullptr) == 0);
  play(board, "3-3");
  CHECK(supertris_board_is_over(board) == 1);
  CHECK(text_of(supertris_board_legal_moves, board).empty());
  CHECK(squares(board, nullptr) == "111000000");
  for (const char* path : {"", "3"}) {
    CHECK(supertris_board_outcome(board, path) == SUPERTRIS_X);
    CHECK(supertris_board_reason(board, path) == SUPERTRIS_REASON_LINE);
    CHECK(supertris_board_winning_line(board, path) == 0b111);
  }
}

TEST(a_wild_line_runs_through_a_drawn_square) {
  const Handle board(supertris_board_new(
      "o..o..o../........./........./........./xoxxoooxx/........./........./........./..o..o... "
      "o 9",
      "wild"));
  play(board, "9-9");
  CHECK(squares(board, "") == "200030002");
  CHECK(supertris_board_outcome(board, "") == SUPERTRIS_O);
  CHECK(supertris_board_winning_line(board, "") == 0b100'010'001);
  CHECK(supertris_board_winning_line(board, "9") == 0b100'100'100);
  CHECK(supertris_board_outcome(board, "5") == SUPERTRIS_DRAW);
  CHECK(supertris_board_reason(board, "5") == SUPERTRIS_REASON_DRAW);
}

TEST(games_end_by_sudoku_and_by_majority) {
  const Handle sudoku = played("sudoku=1", "1-1 1-5 5-1 1-4");
  CHECK(supertris_board_outcome(sudoku, "") == SUPERTRIS_X);
  CHECK(supertris_board_reason(sudoku, "") == SUPERTRIS_REASON_SUDOKU);
  CHECK(supertris_board_winning_line(sudoku, "") == 0);

  const Handle majority(supertris_board_new(
      "ooxxoxxxo/xxooxoo.x/ooxxxooxx/oxxoooxx./xoxoooxxo/xxxxoxoox/oxooxoxox/xooxoxoxo/o.ooxoxox "
      "x -",
      "majority"));
  play(majority, "9-2");
  CHECK(supertris_board_outcome(majority, "") == SUPERTRIS_O);
  CHECK(supertris_board_reason(majority, "") == SUPERTRIS_REASON_MAJORITY);
}

TEST(a_nested_game_is_read_by_its_path) {
  const Handle board = played("fractal", std::string(kTie) + " 5-1-9");
  CHECK(squares(board, "") == "000040000");
  CHECK(cells(board, "").substr(36, 9) == "000000000");
  CHECK(cells(board, "5") == "000000001" + std::string(72, '0'));
  CHECK(supertris_board_is_game(board, "5") == 1);
  CHECK(supertris_board_is_game(board, "5-1") == 0);
  CHECK(text_of(supertris_board_target, board) == "5-9");
  CHECK(text_of(supertris_board_active_game, board) == "5");
}

TEST(the_deepest_game_is_played_and_read) {
  const Handle board = played("fractal");
  std::string prefix;
  for (int level = 0; level < 255; ++level, prefix += "5-") {
    for (std::size_t i = 0; i < kTie.size(); i += 4)
      play(board, prefix + std::string(kTie.substr(i, 3)));
  }
  play(board, prefix + "1-1");
  const std::string path = text_of(supertris_board_active_game, board);
  CHECK(path + "-" == prefix);
  CHECK(cells(board, path.c_str()) == "1" + std::string(80, '0'));
  const Handle again(
      supertris_board_new(text_of(supertris_board_position, board).c_str(), "fractal"));
  CHECK(key(again) == key(board));
}
