#include <array>
#include <ostream>
#include <stdexcept>

#include "check.hpp"
#include "games.hpp"
#include "playout/kernel.hpp"
#include "playout/runner.hpp"
#include "playout/streams.hpp"

namespace supertris {

// For failed checks to print.
std::ostream& operator<<(std::ostream& out, const PlayoutResult& result) {
  return out << result.x_wins << " X, " << result.o_wins << " O, " << result.draws << " drawn, "
             << result.plies << " plies";
}

}  // namespace supertris

using namespace supertris;
using namespace supertris::test;

namespace {

// One game's bits of its block's generator.
class BlockStream {
 public:
  BlockStream(std::uint64_t seed, std::uint64_t game) : lane_(game % 64) {
    for (int i = 0; i < 3; ++i) state_[i] = detail::block_seed(seed, game / 64, i);
  }

  int rank_below(int moves) {
    int fraction = 0;
    for (int i = 0; i < detail::kBlockBits; ++i) {
      const auto [a, b, c] = state_;
      const std::uint64_t word = a + b + ++counter_;
      state_ = {b ^ b >> 11, 9 * c, std::rotl(c, 24) + word};
      fraction |= static_cast<int>(word >> lane_ & 1) << i;
    }
    return fraction * moves >> detail::kBlockBits;
  }

 private:
  std::uint64_t lane_;
  std::array<std::uint64_t, 3> state_{};
  std::uint64_t counter_ = 0;
};

template <class Stream>
PlayoutResult play_by_pushing(Board board, Stream stream) {
  PlayoutResult result;
  for (; !board.is_over(); ++result.plies) {
    const std::vector<Move> moves = board.legal_moves();
    board.push(moves[stream.rank_below(static_cast<int>(moves.size()))]);
  }
  const auto winner = board.outcome()->winner;
  detail::add_results(result, winner ? static_cast<int>(*winner) : detail::kNobody, 1);
  return result;
}

void check_against_pushing(const Board& board, std::uint64_t seed, std::uint64_t first,
                           std::uint64_t games) {
  PlayoutResult expected;
  for (std::uint64_t game = first; game < first + games; ++game) {
    expected += detail::supports(detail::kFlatOptions, board.rules())
                    ? play_by_pushing(board, BlockStream(seed, game))
                    : play_by_pushing(board, detail::GameStream(seed, game));
  }
  for (const detail::Isa isa : instruction_sets()) {
    CHECK_IN(describe(board),
             detail::run_playouts(board.tree(), first, games, {.seed = seed}, isa) == expected);
  }
}

// This calls the kernel itself, which the runner would spare a short run.
void check_against_plain(const Board& board, const detail::GameRun& run) {
  const detail::Snapshot snapshot(board.tree());
  const detail::State& start = snapshot.state();
  const PlayoutResult expected = detail::plain_playouts(start, board.rules(), run, nullptr);
  detail::run_workers(1, {}, [&](detail::Worker& worker) {
    for (const detail::Isa isa : instruction_sets()) {
      CHECK_IN(describe(board),
               detail::sliced_playouts(start, board.rules(), run, isa, worker) == expected);
    }
  });
}

// Whether each of `moves` ranks gets its share of the fractions to within 1 part in 10,000.
bool is_fair(int bits, std::uint64_t moves) {
  const std::uint64_t fractions = std::uint64_t{1} << bits;
  const auto first_with = [&](std::uint64_t rank) {
    return (rank * fractions + moves - 1) / moves;
  };
  for (std::uint64_t rank = 0; rank < moves; ++rank) {
    const std::uint64_t scaled = (first_with(rank + 1) - first_with(rank)) * moves;
    if ((std::max(scaled, fractions) - std::min(scaled, fractions)) * 10'000 > fractions) {
      return false;
    }
  }
  return true;
}

}  // namespace

TEST(playouts_are_the_games_that_pushing_plays) {
  Random random(1);
  for (const Rules& rules : rule_combinations()) {
    for (const Player first : {Player::kX, Player::kO}) {
      Board board(rules, first);
      for (int ply = 0; !board.is_over() && ply < 150; ++ply) {
        if (ply == 0 || random.below(rules.fractal > 0 ? 30 : 6) == 0) {
          check_against_pushing(board, random.below(~0U), 64 * random.below(~0U),
                                1 + random.below(rules.fractal > 0 ? 6 : 24));
        }
        play_randomly(board, random, first == Player::kX ? 0 : 3);
      }
      check_against_pushing(board, 0, 0, 3);
    }
  }
}

TEST(playouts_in_vectors_are_the_plain_ones_under_all_rules) {
  Random random(2);
  for (unsigned flags = 0; flags < 16; ++flags) {
    for (const int sudoku : {0, 3 + static_cast<int>(random.below(6))}) {
      for (const int fractal : {0, 1, kMaxLevel}) {
        Rules rules = detail::rules_of(flags);
        rules.sudoku = sudoku;
        rules.fractal = fractal;
        // Avoiding wins leads into nested games, and to games with several open ones.
        Board board(rules, random.below(2) == 0 ? Player::kX : Player::kO);
        for (int ply = 0; !board.is_over() && ply < 150; ++ply) {
          if (random.below(25) == 0) {
            check_against_plain(board, {random.below(~0U), detail::kBlockGames * random.below(~0U),
                                        60U + random.below(40)});
          }
          play_randomly(board, random, static_cast<int>(random.below(3)));
        }
      }
    }
  }
}

TEST(playouts_give_a_free_lane_the_next_game) {
  for (const char* rules : {"fractal", "fractal=1+wild", "fractal=2+playable+freedom+sudoku=7"}) {
    check_against_plain(Board(Rules::parse(rules)), {3, 0, 1500});
    check_against_plain(deep_game(1, Rules::parse(rules)), {4, 0, 700});
  }
}

TEST(playouts_fill_whole_and_partial_slices) {
  for (const std::uint64_t games : {0, 1, 63, 64, 65, 128, 129, 256, 257, 600}) {
    check_against_pushing(Board(Rules{.majority = true}), ~std::uint64_t{0}, 0, games);
  }
  check_against_pushing(Board(Rules{.sudoku = 1}), 7, 0, 4097);
  check_against_pushing(Board(Rules{.sudoku = 8}), 7, 0, 100);
  for (const char* rules : {"wild+playable", "fractal"}) {
    check_against_pushing(Board(Rules::parse(rules)), 7, 64, detail::kFewestSlicedFractal + 2);
  }
}

TEST(playouts_leave_the_deepest_game) {
  const Board board = deep_game(kMaxLevel);
  check_against_pushing(board, 5, 0, 1);
  check_against_plain(board, {5, 0, 44});
}

TEST(playouts_give_every_move_its_chance) {
  for (std::uint64_t moves = 1; moves <= 81; ++moves) CHECK(is_fair(detail::kBlockBits, moves));
  for (std::uint64_t moves = 1; moves <= 729; ++moves) CHECK(is_fair(detail::kGameBits, moves));
  CHECK(!is_fair(16, 81));
}

TEST(playouts_do_not_depend_on_threads) {
  for (const Board& board : {Board(), Board(Rules{.fractal = 2}), Board(Rules{.playable = true})}) {
    const PlayoutResult alone = playouts(board, 13'001, {.seed = 3});
    CHECK(playouts(board, 13'001, {.seed = 3, .threads = 3}) == alone);
    CHECK(playouts(board, 13'001, {.seed = 4}) != alone);
  }
}

TEST(playouts_refuse_and_stop) {
  CHECK_THROWS(std::invalid_argument, "games must be", playouts(Board(), kMaxGames + 1));
  CHECK_THROWS(std::invalid_argument, "threads must be", playouts(Board(), 1, {.threads = 0}));
  const PlayoutOptions stopping{.threads = 2, .poll = [] { throw std::runtime_error("enough"); }};
  for (const Board& board : {Board(), deep_game(kMaxLevel)}) {
    CHECK_THROWS(std::runtime_error, "enough", playouts(board, kMaxGames, stopping));
  }
}
