#include <stdexcept>
#include <string>
#include <unordered_set>

#include "check.hpp"
#include "games.hpp"

using namespace supertris;
using namespace supertris::test;

TEST(rules_read_and_write) {
  CHECK(Rules::parse(" Ultra + FRACTAL = 3 ").text() == "fractal=3+freedom+sudoku=4");
  CHECK(Rules::parse("ultra+sudoku=6") == Rules{.freedom = true, .sudoku = 6});
  for (const Rules& rules : rule_combinations()) CHECK(Rules::parse(rules.text()) == rules);
  CHECK_THROWS(NotationError, "unknown rule 'fractl'", Rules::parse("fractl"));
  CHECK_THROWS(NotationError, "missing", Rules::parse(""));
  CHECK_THROWS(NotationError, "two limits", Rules::parse("sudoku+sudoku=5"));
  CHECK_THROWS(NotationError, "from 1 to 8", Rules::parse("sudoku=99999999999999999999"));
  CHECK_THROWS(NotationError, "no number", Rules::parse("freedom=1"));
  CHECK_THROWS(std::invalid_argument, "sudoku must be", Board(Rules{.sudoku = 9}));
}

TEST(moves_read_and_write) {
  const Move move = Move::parse(" 5-3 ");
  CHECK(move == Move(4, 2));
  CHECK(move.index() == 38);
  CHECK(move.row() == 3);
  CHECK(move.col() == 5);
  CHECK(Move::parse("5-3-7").path() == Path{4, 2, 6});
  CHECK(Move::parse("5-3-7").text() == "5-3-7");
  for (const char* text : {"", "5", "5-", "0-1", "5 - 3", "53", "5--3"}) {
    CHECK_THROWS(NotationError, "is not a move", Move::parse(text));
  }
  CHECK_THROWS(std::invalid_argument, "from 0 to 8", Move(9, 0));
}

TEST(moves_come_from_rows_and_indices_and_serve_as_keys) {
  std::unordered_set<Move> seen;
  for (const Move& move : Board().legal_moves()) {
    CHECK(Move::at(move.row(), move.col()) == move);
    CHECK(Move::from_index(move.index()) == move);
    CHECK(seen.insert(move).second);
    CHECK(seen.contains(move));
  }
  CHECK(Move::at(3, 5, {0}).text() == "1-5-3");
  CHECK(Move::from_index(38, {0}).text() == "1-5-3");
  CHECK(Move(0, 8) < Move(1, 0));
  CHECK(Move({4}, 2, 0) > Move(4, 2));
  CHECK(Move(4, 2) <= Move(4, 2));
  CHECK_THROWS(std::invalid_argument, "col must be from 0 to 8", Move::at(0, 9));
  CHECK_THROWS(std::invalid_argument, "from 0 to 80", Move::from_index(-1));
}

TEST(a_board_takes_text_or_braces_and_its_outcome_has_text) {
  Board board({.sudoku = 1});
  board.push({0, 0});
  board.push("1-5");
  board.push(std::string("5-1"));
  CHECK_THROWS(NotationError, "is not a move", board.push("14"));
  CHECK(text(board.turn()) == "o");
  board.push("1-4");
  CHECK(board.outcome()->text() == "x sudoku");
  CHECK(Outcome{}.text() == "draw");
  CHECK(text(Reason::kMajority) == "majority");
}

TEST(illegal_moves_say_why_and_change_nothing) {
  Board board;
  board.push(Move::parse("5-5"));
  const Board before = board;
  CHECK_THROWS(IllegalMoveError, "wrong board", board.push(Move::parse("1-1")));
  CHECK_THROWS(IllegalMoveError, "taken", board.push(Move::parse("5-5")));
  CHECK_THROWS(IllegalMoveError, "not a nested game", board.push(Move::parse("5-1-1")));
  CHECK(board == before);
  CHECK(board.mark(Move(4, 4)) == Player::kX);
  CHECK(!board.mark(Move(4, 3)));
  CHECK(board.pop() == Move(4, 4));
  CHECK_THROWS(std::out_of_range, "no move", board.pop());
}

TEST(games_round_trip_through_text_and_undo) {
  Random random(1);
  for (const Rules& rules : rule_combinations()) {
    Board board(rules);
    std::vector<std::string> positions;
    while (!board.is_over() && positions.size() < 300) {
      positions.push_back(board.position());
      play_randomly(board, random, 1);
      const Board read(board.position(), rules);
      CHECK_IN(describe(board), read == board);
      CHECK_IN(describe(board), read.key() == board.key());
      CHECK_IN(describe(board), read.outcome() == board.outcome());
      CHECK_IN(describe(board), read.legal_moves() == board.legal_moves());
    }
    for (; !positions.empty(); positions.pop_back()) {
      board.pop();
      CHECK_IN(describe(board), board.position() == positions.back());
    }
  }
}

TEST(damaged_positions_are_refused_or_read_whole) {
  Random random(2);
  const Board deep = deep_game(3);
  int refused = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    std::string text = deep.position();
    for (std::size_t edits = 1 + random.below(3); edits > 0; --edits) {
      text.replace(random.below(text.size()), random.below(2), random.below(2),
                   "xo./() -5"[random.below(9)]);
    }
    try {
      const Board board(text, deep.rules());
      CHECK_IN(text, Board(board.position(), deep.rules()) == board);
    } catch (const NotationError&) {
      ++refused;
    }
  }
  CHECK(refused > 500);
  CHECK(refused < 2000);
}

TEST(a_game_goes_255_levels_deep) {
  Board board = deep_game(256);
  CHECK(board.legal_moves().size() == 63);
  CHECK(board.target().size() == 255);
  CHECK(Board(board.position(), board.rules()) == board);
  CHECK(perft(board, 4) == perft(board, 4, {.bulk = false}));
  for (std::size_t moves = board.history().size(); moves > 0; --moves) board.pop();
  CHECK(board == Board(board.rules()));
}
