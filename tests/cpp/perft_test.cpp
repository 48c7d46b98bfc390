#include <cstdlib>
#include <stdexcept>

#include "board/variant.hpp"
#include "check.hpp"
#include "games.hpp"
#include "perft/counter.hpp"
#include "perft/kernel_base.hpp"
#include "perft/parts.hpp"
#include "perft/plain.hpp"

using namespace supertris;
using namespace supertris::test;

namespace {

std::uint64_t count_by_pushing(Board& board, int depth) {
  if (depth == 0) return 1;
  std::uint64_t total = 0;
  for (const Move& move : board.legal_moves()) {
    board.push(move);
    total += count_by_pushing(board, depth - 1);
    board.pop();
  }
  return total;
}

std::uint64_t count_plainly(const Board& board, int depth) {
  const detail::Snapshot snapshot(board.tree());
  return detail::count_plainly<true>(snapshot.state(), detail::AnyVariant{board.rules()}, depth);
}

// How many games, or set-up positions, to try under each rule.
int samples() {
  const char* setting = std::getenv("SUPERTRIS_TEST_GAMES");
  return setting != nullptr ? std::stoi(setting) : 3;
}

// Visits each position of random games under all rules.
template <class Visit>
void for_random_positions(std::uint64_t seed, Visit visit) {
  Random random(seed);
  for (const Rules& rules : rule_combinations()) {
    for (int game = 0; game < samples(); ++game) {
      Board board(rules);
      for (int ply = 0; !board.is_over() && ply < 200; ++ply) {
        play_randomly(board, random, game % 3 * 2);
        visit(board, random);
      }
    }
  }
}

// Scatters marks over a root that holds empty nested games, perhaps as a nested game itself. This
// reaches what play under a low sudoku limit cannot.
std::string scattered_position(const Rules& rules, Random& random) {
  const auto game = [&](const std::string& fifth, bool may_nest) {
    std::string text;
    const std::size_t gaps = 1 + random.below(rules.sudoku > 0 ? 40U / rules.sudoku : 3);
    for (int square = 0; square < 9; ++square) {
      if (square == 4 && !fifth.empty()) {
        text += "(" + fifth + ")";
      } else if (may_nest && random.below(4) == 0) {
        text += "(" + Board().position().substr(0, 89) + ")";
      } else {
        for (int cell = 0; cell < 9; ++cell)
          text += random.below(gaps + 3) < 3 ? "xo"[random.below(2)] : '.';
      }
      if (square < 8) text += '/';
    }
    return text;
  };
  if (rules.fractal == 0 || random.below(2) == 0) return game("", rules.fractal > 0) + " x -";
  return game(game("", rules.fractal > 1), true) + " o 5";
}

void check_kernels(const Board& board, int depth) {
  const std::uint64_t expected = count_plainly(board, depth);
  for (const detail::Isa isa : instruction_sets()) {
    CHECK_IN(describe(board) + " to depth " + std::to_string(depth),
             detail::Counter({}, isa).count(board.tree(), depth) == expected);
  }
}

}  // namespace

TEST(perft_from_the_start) {
  CHECK(perft(Board(), 0) == 1);
  CHECK(perft(Board(), 7) == 33'782'544);
  CHECK(perft(Board(), 82) == 0);
  for (int depth = 0; depth < 6; ++depth) {
    CHECK(count_plainly(Board(), depth) == static_cast<std::uint64_t>(detail::kEmptyGame[depth]));
  }
}

TEST(a_move_that_nests_in_its_own_cell_is_counted_once) {
  check_kernels(Board("x.oooxoo./xxxxoox.o/xo.oo.xxo/ox.ooxoxx/xoxx.xxx./ooxxox.oo/xoxx.ooxo/"
                      "xoo.oox.x/.xooxxo.x o -",
                      Rules::parse("fractal=1")),
                5);
}

TEST(the_example_in_the_derivation_of_the_closed_forms) {
  const auto position = [](const std::string& second_board, const char* turn) {
    std::string text = "..oxx.oo./" + second_board + "/xoxo.....";
    for (int board = 3; board < 9; ++board) text += "/xoxxoooxx";
    return Board(text + turn);
  };
  const auto replies = [](const Board& board) {
    std::vector<std::uint64_t> counts;
    for (const auto& [move, count] : divide(board, 2)) counts.push_back(count);
    return counts;
  };
  using Counts = std::vector<std::uint64_t>;
  CHECK(replies(position(".xooxxxo.", " x 1")) == Counts{3, 2, 7, 10});
  Board quiet = position(".xooxxxo.", " o 2");
  quiet.push(Move(1, 0));
  CHECK(replies(quiet) == Counts{3, 1, 6, 9});
  Board closing = position(".ooxxoxx.", " o 2");
  closing.push(Move(1, 0));
  CHECK(replies(closing) == Counts{3, 8, 5, 8});
}

TEST(the_plain_count_equals_pushing_moves) {
  for_random_positions(1, [](Board& board, Random& random) {
    if (random.below(8) != 0) return;
    const std::uint64_t expected = count_by_pushing(board, 2);
    CHECK_IN(describe(board), count_plainly(board, 2) == expected);
    CHECK_IN(describe(board), perft(board, 2, {.bulk = false}) == expected);
  });
}

TEST(kernels_equal_the_plain_count_in_random_games) {
  for_random_positions(2, [](const Board& board, Random& random) {
    check_kernels(board, 4);
    if (random.below(8) == 0) check_kernels(board, 5);
    if (random.below(100) == 0) check_kernels(board, 6);
  });
}

// Boards close and nest on every other move here, and one vector holds lanes of several bases.
TEST(kernels_equal_the_plain_count_late_in_games) {
  for (std::uint64_t seed = 10; seed < 14; ++seed) {
    for_random_positions(seed, [](const Board& board, Random& random) {
      if (count_plainly(board, 3) < 100) check_kernels(board, random.below(4) == 0 ? 6 : 5);
    });
  }
}

TEST(kernels_equal_the_plain_count_in_set_up_positions) {
  Random random(3);
  for (const Rules& rules : rule_combinations()) {
    for (int found = 0; found <= samples();) {
      std::optional<Board> board;
      try {
        board.emplace(scattered_position(rules, random), rules);
      } catch (const NotationError&) {
        continue;
      }
      if (board->is_over()) continue;
      ++found;
      check_kernels(*board, 4);
      if (count_plainly(*board, 3) < 20'000) check_kernels(*board, 5);
    }
  }
}

TEST(threads_and_divide_change_no_count) {
  for_random_positions(4, [](const Board& board, Random& random) {
    if (random.below(200) != 0) return;
    const std::uint64_t expected = perft(board, 7);
    CHECK_IN(describe(board), perft(board, 7, {.threads = 3}) == expected);
    std::uint64_t total = 0;
    for (const auto& [move, count] : divide(board, 7)) total += count;
    CHECK_IN(describe(board), total == expected);
  });
}

TEST(the_table_changes_no_count) {
  for_random_positions(5, [](const Board& board, Random& random) {
    if (random.below(25) != 0) return;
    // As deep as stays quick, since endings are where positions meet.
    int depth = 7;
    std::uint64_t expected = perft(board, depth);
    while (depth < 16 && expected < 2'000'000) expected = perft(board, ++depth);
    if (expected > 50'000'000) return;
    detail::Counter counter({.threads = 1 + static_cast<int>(random.below(3)), .hash_mb = 1});
    counter.count(board.tree(), 7);
    CHECK_IN(describe(board), counter.count(board.tree(), depth) == expected);
  });
}

TEST(a_table_serves_many_counts) {
  detail::Counter counter({.hash_mb = 1});
  for (const char* rules : {"classic", "freedom", "sudoku=2", "classic"}) {
    const Board board(Rules::parse(rules));
    counter.count(board.tree(), 7);
    CHECK_IN(rules, counter.count(board.tree(), 8) == perft(board, 8));
  }
  // The same empty game, inside different ancestors.
  for (const int rounds : {0, 1, 2}) {
    const Board board = deep_game(rounds, {.sudoku = 8, .fractal = 3});
    CHECK(counter.count(board.tree(), 8) == perft(board, 8));
  }
}

TEST(mirror_images_share_a_key) {
  const auto key_after = [](const char* move) {
    Board board;
    board.push(Move::parse(move));
    return count_key(detail::Snapshot(board.tree()).state(), {}, 0, 9);
  };
  CHECK(key_after("1-2") == key_after("9-6"));
  CHECK(key_after("1-2") == key_after("3-2"));
  CHECK(key_after("1-2") != key_after("1-6"));
}

TEST(poll_abandons_a_count) {
  for (const int threads : {1, 3}) {
    const PerftOptions options{.threads = threads,
                               .poll = [] { throw std::runtime_error("stop"); }};
    CHECK_THROWS(std::runtime_error, "stop", perft(Board(), 60, options));
  }
}

TEST(counts_never_wrap) {
  CHECK(detail::checked_sum(1, UINT64_MAX - 1) == UINT64_MAX);
  CHECK_THROWS(std::overflow_error, "64 bits", detail::checked_sum(2, UINT64_MAX - 1));
  CHECK_THROWS(std::overflow_error, "64 bits", detail::checked_sum(0, UINT64_MAX / 2 + 1, 2));
  CHECK_THROWS(std::invalid_argument, "depth", perft(Board(), -1));
  CHECK_THROWS(std::invalid_argument, "threads", perft(Board(), 1, {.threads = 0}));
}
