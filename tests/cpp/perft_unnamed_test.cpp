// Perft without naming the squares, against the plain count.
#include <cstdlib>
#include <stdexcept>

#include "check.hpp"
#include "games.hpp"
#include "perft/counter.hpp"
#include "perft/plain.hpp"

using namespace supertris;
using namespace supertris::test;
using detail::Wide;

namespace {

// A counter that uses the method wherever it fits.
struct UnnamedCounter : detail::Counter {
  explicit UnnamedCounter(int threads = 1) : Counter({.threads = threads, .hash_mb = 1}) {
    prefer_unnamed();
  }
};

bool fits_unnamed(const Board& board, int depth) {
  return UnnamedCounter().goes_unnamed(board.tree(), depth);
}

// SUPERTRIS_TEST_GAMES sets how many positions or games each rule gets.
int unnamed_trials() {
  const char* setting = std::getenv("SUPERTRIS_TEST_GAMES");
  return setting != nullptr ? std::stoi(setting) : 3;
}

std::vector<Rules> rules_that_fit() {
  std::vector<Rules> all;
  for (const char* text : {"classic", "freedom", "majority+wild", "wild+freedom", "fractal",
                           "fractal=1+freedom+wild", "playable", "playable+wild+fractal"}) {
    all.push_back(Rules::parse(text));
  }
  return all;
}

// Compares each depth that fits, until the count passes `most`. Returns how many did.
int check_unnamed(const Board& board, detail::Counter& counter, int deepest, std::uint64_t most) {
  const detail::Snapshot snapshot(board.tree());
  std::uint64_t expected = 1;
  int depth = 1;
  for (; depth <= deepest && expected > 0 && expected < most && fits_unnamed(board, depth);
       ++depth) {
    expected =
        detail::count_plainly<true>(snapshot.state(), detail::AnyVariant{board.rules()}, depth);
    CHECK_IN(describe(board) + " to depth " + std::to_string(depth),
             counter.count(board.tree(), depth) == expected);
  }
  return depth - 1;
}

// A game with a few open squares, in which boards are won and tied, and the game ends, within a few
// moves. It may be no legal position.
std::string small_game(const Rules& rules, Random& random) {
  const std::size_t open = 2 + random.below(2);
  std::string text;
  for (int square = 0; square < 9; ++square) {
    std::string board = std::array{"xoxoxxoxo", "oxoxooxox", "xxooxxxoo"}[random.below(3)];
    if (random.below(9) < open || (rules.fractal > 0 && random.below(9) == 0)) {
      for (std::size_t gaps = 1 + random.below(9); gaps > 0; --gaps) board[random.below(9)] = '.';
    } else if (rules.fractal > 0 && random.below(12) == 0) {
      board = "(" + Board().position().substr(0, 89) + ")";
    } else if (rules.fractal > 0 || random.below(3) > 0) {
      board = random.below(2) == 0 ? "xxxooxoxo" : "oooxxoxox";
    }
    text += board + (square < 8 ? "/" : "");
  }
  return text + (random.below(2) == 0 ? " x " : " o ") + "123456789---"[random.below(12)];
}

}  // namespace

TEST(unnamed_counts_the_opening_as_the_plain_count_does) {
  Random random(1);
  for (const Rules& rules : rules_that_fit()) {
    UnnamedCounter counter(2);
    for (int trial = 0; trial < unnamed_trials(); ++trial) {
      Board board(rules);
      for (std::size_t moves = random.below(20); moves > 0 && !board.is_over(); --moves)
        play_randomly(board, random);
      check_unnamed(board, counter, 7, 300'000);
    }
  }
}

TEST(unnamed_is_exact_where_boards_tie_and_games_end) {
  Random random(2);
  for (const Rules& rules : rules_that_fit()) {
    UnnamedCounter counter;
    for (int found = 0; found < 4 * unnamed_trials();) {
      try {
        if (check_unnamed(Board(small_game(rules, random), rules), counter, 5, 150) > 2) ++found;
      } catch (const NotationError&) {
        continue;
      }
    }
  }
}

// Games end from the fifth move on, in boards that are nearly empty.
TEST(unnamed_is_exact_where_the_first_games_end) {
  for (const char* rules : {"classic", "freedom", "wild"}) {
    UnnamedCounter counter;
    for (const char* position : {"xxx....../xxx....../........./........./........./........./"
                                 "........./........./......... x -",
                                 "xxx....../x.x....../...x...../ooo....../ooo....../..o....../"
                                 "........./........./......... o 6"}) {
      CHECK(check_unnamed(Board(position, Rules::parse(rules)), counter, 6, 30'000'000) == 6);
    }
  }
}

TEST(unnamed_takes_no_full_board_for_a_tie_under_playable) {
  UnnamedCounter counter;
  const Board board(
      "oooxxoxox/oooxxoxox/xxxooxoxo/oooxxoxox/........o/........./xox.xxoxo/oooxxoxox/xxx...... x "
      "-",
      Rules::parse("playable+wild+fractal"));
  CHECK(check_unnamed(board, counter, 2, 1'000) == 2);
}

TEST(unnamed_counts_inside_a_nested_game_that_cannot_close) {
  for (const int levels : {2, 3}) {
    const Board board = deep_game(2, {.fractal = levels});
    UnnamedCounter counter;
    CHECK(check_unnamed(board, counter, 5, 30'000'000) == 5);
    CHECK(fits_unnamed(board, 17));
    CHECK(!fits_unnamed(board, 18));
  }
}

TEST(unnamed_leaves_other_counts_to_the_kernel) {
  CHECK(fits_unnamed(Board(), 20));
  CHECK(!fits_unnamed(Board(), 21));
  CHECK(fits_unnamed(Board(Rules::parse("playable")), 17));
  CHECK(!fits_unnamed(Board(Rules::parse("playable")), 18));
  CHECK(!fits_unnamed(Board(Rules::parse("playable+freedom")), 9));
  CHECK(!fits_unnamed(Board(Rules::parse("sudoku")), 9));
  CHECK(detail::Counter({.hash_mb = 1}).goes_unnamed(Board().tree(), 14));
  CHECK(!detail::Counter({.hash_mb = 1, .bulk = false}).goes_unnamed(Board().tree(), 14));
  CHECK(!detail::Counter({}).goes_unnamed(Board().tree(), 14));
}

TEST(unnamed_is_exact_when_its_table_overflows) {
  CHECK(perft(Board(), 12, {.threads = 3, .hash_mb = 1}) == 1'264'842'355'792);
  CHECK(perft(Board(Rules::parse("freedom")), 11, {.hash_mb = 1}) == 185'032'839'952);
}

TEST(poll_abandons_an_unnamed_count) {
  for (const int threads : {1, 3}) {
    const PerftOptions options{
        .threads = threads, .hash_mb = 1, .poll = [] { throw std::runtime_error("stop"); }};
    CHECK_THROWS(std::runtime_error, "stop", perft(Board(), 20, options));
  }
}

TEST(wide_integers_carry_and_borrow) {
  Wide sum{UINT64_MAX};
  sum += Wide{2};
  CHECK(sum == Wide{1, 1});
  sum -= Wide{3};
  CHECK(sum == Wide{UINT64_MAX - 1, 0});
  CHECK(Wide{UINT64_MAX, 1} * 9 == Wide{UINT64_MAX - 8, 17});
  CHECK(Wide{0x5555'5555'FFFF'FFFF} * 3 == Wide{0x1'FFFF'FFFD, 1});
  CHECK(Wide::from_signed(-5) * -7 == Wide{35});
}
