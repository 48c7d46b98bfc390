// The solver, the search and the evaluation. Nothing here depends on the network's weights.
#include <atomic>
#include <cmath>
#include <limits>
#include <optional>
#include <set>
#include <stdexcept>
#include <thread>

#include "check.hpp"
#include "games.hpp"
#include "search/engine_core.hpp"
#include "search/scores.hpp"

namespace supertris::test {
namespace {

using detail::Network;

constexpr double kForEver = std::numeric_limits<double>::infinity();

int result_for(Player player, std::optional<Player> winner) {
  if (!winner) return 0;
  return *winner == player ? 1 : -1;
}

// The result for the side to move, through the public moves alone; nothing if `nodes` ran out.
std::optional<int> minimax(Board& board, int& nodes) {
  if (const auto outcome = board.outcome()) return result_for(board.turn(), outcome->winner);
  int best = -1;
  for (const Move& move : board.legal_moves()) {
    if (--nodes < 0) return std::nullopt;
    board.push(move);
    const std::optional<int> theirs = minimax(board, nodes);
    board.pop();
    if (!theirs) return std::nullopt;
    best = std::max(best, -*theirs);
  }
  return best;
}

struct Ending {
  Board board;
  std::vector<int> results;  // Of each legal move, for the side that plays it.

  [[nodiscard]] int result() const { return *std::max_element(results.begin(), results.end()); }

  [[nodiscard]] int result_of(const Move& move) const {
    const std::vector<Move> moves = board.legal_moves();
    return results.at(std::find(moves.begin(), moves.end(), move) - moves.begin());
  }
};

std::optional<Ending> ending_at(Board board) {
  int nodes = 1'000;
  std::vector<int> results;
  for (const Move& move : board.legal_moves()) {
    board.push(move);
    const std::optional<int> theirs = minimax(board, nodes);
    board.pop();
    if (!theirs) return std::nullopt;
    results.push_back(-*theirs);
  }
  return Ending{std::move(board), std::move(results)};
}

Board random_game(const Rules& rules, Random& random, int retries, int plies = 3'000) {
  Board board(rules);
  while (plies-- > 0 && !board.is_over()) play_randomly(board, random, retries);
  return board;
}

// The last positions of games under every combination of rules, in the order of play.
const std::vector<Ending>& endings() {
  static const std::vector<Ending> all = [] {
    std::vector<Ending> found;
    Random random(1);
    for (const Rules& rules : rule_combinations()) {
      for (int game = 0; game < 12; ++game) {
        Board board = random_game(rules, random, rules.fractal > 1 ? game % 2 : game % 4);
        std::vector<Ending> backwards;
        for (;;) {
          board.pop();
          std::optional<Ending> ending = ending_at(board);
          if (!ending) break;
          backwards.push_back(std::move(*ending));
        }
        found.insert(found.end(), backwards.rbegin(), backwards.rend());
      }
    }
    return found;
  }();
  return all;
}

void check_lines(const Board& board, const SearchResult& result, std::size_t wanted) {
  CHECK_IN(describe(board), result.lines.size() == std::min(wanted, board.legal_moves().size()));
  CHECK(result.move == result.lines[0].moves[0]);
  CHECK(result.score == result.lines[0].score);
  std::set<Move> first_moves;
  double above = 1;
  for (const Line& line : result.lines) {
    CHECK_IN(describe(board), line.score >= -1);
    CHECK_IN(describe(board), line.score <= above);
    above = line.score;
    CHECK_IN(describe(board), first_moves.insert(line.moves.at(0)).second);
    Board scratch = board;
    for (const Move& move : line.moves) {
      CHECK_IN(describe(board), scratch.is_legal(move));
      scratch.push(move);
    }
    if (std::abs(line.score) == 1) {
      CHECK_IN(describe(board), scratch.is_over());
      CHECK_IN(describe(board), result_for(board.turn(), scratch.outcome()->winner) == line.score);
    }
  }
}

// Returns the number of lines that claim a proof.
int check_proofs(const Ending& ending, const SearchResult& result) {
  if (std::abs(result.score) == 1)
    CHECK_IN(describe(ending.board), result.score == ending.result());
  int proofs = 0;
  for (const Line& line : result.lines) {
    if (std::abs(line.score) < 1) continue;
    CHECK_IN(describe(ending.board), line.score == ending.result_of(line.moves[0]));
    ++proofs;
  }
  return proofs;
}

bool is_same(const SearchResult& a, const SearchResult& b) {
  const auto same_line = [](const Line& x, const Line& y) {
    return x.score == y.score && x.moves == y.moves;
  };
  return a.depth == b.depth && a.nodes == b.nodes &&
         std::equal(a.lines.begin(), a.lines.end(), b.lines.begin(), b.lines.end(), same_line);
}

int estimate_afresh(const Board& board, const Network& network) {
  detail::Origin origin;
  origin.move_to(board.tree(), network);
  detail::Walk<detail::AnyVariant> walk(board.rules(), network);
  walk.start(origin);
  return walk.own_estimate(0);
}

TEST(solve_agrees_with_minimax_and_its_move_achieves_the_result) {
  std::set<std::pair<int, bool>> seen;  // Results, at the root and in nested games.
  for (const Ending& ending : endings()) {
    const Board& board = ending.board;
    const Solution solution = solve(board, {.hash_mb = 1}).value_or(Solution{});
    if (!solution.move) fail(__FILE__, __LINE__, "no move " + describe(board));
    CHECK_IN(describe(board), result_for(board.turn(), solution.winner) == ending.result());
    CHECK_IN(describe(board), ending.result_of(*solution.move) == ending.result());
    seen.emplace(ending.result(), solution.move->level() > 0);
  }
  CHECK(seen.size() == 6);
}

TEST(forced_wins_are_the_moves_that_win_and_a_search_of_one_takes_no_less) {
  for (std::size_t i = 0; i < endings().size(); i += 5) {
    const Ending& ending = endings()[i];
    const Board& board = ending.board;
    const auto wins = forced_wins(board, kMaxWithin);
    CHECK_IN(describe(board),
             std::ssize(wins) == std::count(ending.results.begin(), ending.results.end(), 1));
    for (const auto& [move, length] : wins) {
      CHECK_IN(describe(board), ending.result_of(move) == 1);
      const SearchResult found =
          Engine({.hash_mb = 1}).search(board, {.nodes = 5'000, .moves = {move}});
      CHECK(found.move == move);
      if (found.score == 1) CHECK_IN(describe(board), std::ssize(found.lines[0].moves) >= length);
    }
  }
}

TEST(search_claims_only_true_proofs) {
  for (const int threads : {1, 3}) {
    // One table serves every position, across moves, nested games and rules.
    Engine engine({.hash_mb = 1, .threads = threads});
    Random random(threads);
    int proofs = 0;
    for (const Ending& ending : endings()) {
      if (threads > 1 && random.below(8) != 0) continue;
      const std::size_t lines = 1 + random.below(4);
      const SearchResult result = engine.search(
          ending.board,
          {.nodes = 1 + random.below(std::size_t{4} << random.below(10)),
           .lines = static_cast<int>(lines),
           .on_progress = [&](const SearchResult& so_far) { check_proofs(ending, so_far); }});
      check_lines(ending.board, result, lines);
      proofs += check_proofs(ending, result);
    }
    CHECK(proofs > 50);
  }
}

TEST(search_finds_every_short_proof) {
  Engine engine({.hash_mb = 1});
  for (const Ending& ending : endings()) {
    const SearchResult result = engine.search(ending.board, {.nodes = 200'000});
    CHECK_IN(describe(ending.board), std::trunc(result.score) == ending.result());
    CHECK_IN(describe(ending.board), ending.result_of(result.lines[0].moves[0]) == ending.result());
  }
}

// These positions are beyond minimax, and their searches reduce, prune and replace entries.
TEST(search_and_solver_agree_in_whole_games) {
  Engine engine({.hash_mb = 1});
  Random random(2);
  int proofs = 0;
  for (const Rules& rules : rule_combinations()) {
    Board board = random_game(rules, random, 1, 30);
    for (int ply = 0; ply < 60 && !board.is_over(); ++ply) {
      const SearchResult result = engine.search(board, {.nodes = 600, .lines = 2});
      check_lines(board, result, 2);
      const bool is_proved = std::abs(result.score) == 1;
      if (const auto solution =
              is_proved ? solve(board, {.seconds = 0.05, .hash_mb = 1}) : std::nullopt) {
        CHECK_IN(describe(board), result_for(board.turn(), solution->winner) == result.score);
        ++proofs;
      }
      board.push(result.lines.back().moves[0]);
    }
  }
  CHECK(proofs > 30);
}

TEST(search_works_at_the_deepest_level) {
  const Board board = deep_game(kMaxLevel);
  check_lines(board, Engine({.hash_mb = 1}).search(board, {.nodes = 2'000, .lines = 3}), 3);
  CHECK(!solve(board, {.seconds = 0.01, .hash_mb = 1}));
}

TEST(search_repeats_exactly_on_every_instruction_set) {
  const Network scalar(Network::built_in_file(), detail::Isa::kScalar);
  const std::vector<detail::Isa> sets = instruction_sets();
  Random random(3);
  std::size_t turn = 0;
  for (const Rules& rules : rule_combinations()) {
    const Network vector(Network::built_in_file(),
                         sets[sets.size() - 1 - turn++ % 2 % sets.size()]);
    const EngineOptions options{.hash_mb = 1, .seed = random.below(100)};
    detail::EngineCore first(options, scalar);
    detail::EngineCore second(options, vector);
    Board board = random_game(rules, random, 3, rules.fractal > 0 && rules.sudoku == 0 ? 80 : 8);
    for (int ply = 0; ply < 2 && !board.is_over(); ++ply) {
      const SearchResult result = first.search(board, {.nodes = 1'000, .lines = 2});
      CHECK_IN(describe(board),
               is_same(result, second.search(board, {.nodes = 1'000, .lines = 2})));
      board.push(result.lines[0].moves[0]);
    }
  }
}

TEST(evaluation_is_the_same_updated_afresh_and_on_every_instruction_set) {
  const Network scalar(Network::built_in_file(), detail::Isa::kScalar);
  const Network best(Network::built_in_file(), detail::best_isa());
  Random random(4);
  std::set<int> scores;
  for (const Rules& rules : rule_combinations()) {
    Board board = random_game(rules, random, 3, rules.fractal > 0 && rules.sudoku == 0 ? 50 : 0);
    detail::Origin origin;
    origin.move_to(board.tree(), best);
    detail::Walk<detail::AnyVariant> walk(rules, best);
    walk.start(origin);
    for (int ply = 0; ply < detail::kMaxPly && !board.is_over(); ++ply) {
      // A walk judges an empty nested game from its parent until a move is made in it.
      const bool has_entered =
          detail::Snapshot(board.tree()).state().level == walk.state(ply).level;
      if (has_entered && random.below(3) == 0) {  // So that some updates span several moves.
        CHECK_IN(describe(board), walk.own_estimate(ply) == estimate_afresh(board, scalar));
        scores.insert(walk.own_estimate(ply));
      }
      std::vector<detail::MoveCode> moves;
      walk.for_each_move(ply, [&](detail::MoveCode move) { moves.push_back(move); });
      CHECK_IN(describe(board), moves.size() == board.legal_moves().size());
      const detail::MoveCode move = moves[random.below(moves.size())];
      walk.play(ply, move);
      board.push(detail::move_of(board.tree(), move));
    }
  }
  CHECK(scores.size() > 100);
}

TEST(evaluation_is_the_same_in_mirrored_positions) {
  Random random(5);
  for (const Rules& rules : rule_combinations()) {
    Board board = random_game(rules, random, 2, 10 + static_cast<int>(random.below(100)));
    if (board.is_over()) board.pop();
    const int score = estimate_afresh(board, Network::built_in());
    for (int k = 1; k < 8; ++k) {
      Board image(rules);
      for (const Move& move : board.history()) image.push(transformed(move, k));
      CHECK_IN(describe(image), estimate_afresh(image, Network::built_in()) == score);
    }
  }
}

TEST(threads_search_two_depths_at_once_and_share_the_deeper_result) {
  detail::SharedRoot four(4);
  for (const int depth : {2, 2, 3, 3}) CHECK(four.claim_depth(1) == depth);
  CHECK(four.claim_depth(2) == 4);
  CHECK(four.claim_depth(7) == 8);

  detail::RootResult deep{{{10, {1}}}, 5};
  detail::RootResult shallow{{{20, {2}}}, 4};
  detail::RootResult proved{{{detail::kWin - 9, {3}}}, 4};
  for (auto* result : {&deep, &shallow, &proved}) four.exchange(*result);
  CHECK(shallow.depth == 5 && shallow.lines[0].moves[0] == 1);
  CHECK(proved.depth == 4 && proved.lines[0].moves[0] == 3);
}

// Every key is a mix of the same few words, and many entries are equal, so a slot that two threads
// had each half written would match a third key.
TEST(threads_never_read_a_torn_table_entry) {
  detail::SearchTable table(1, 4);
  const auto key_of = [](std::uint64_t n) {
    return detail::PositionKey{{n % 32, n / 32 % 32, n / 1024}};
  };
  detail::Budget budget(std::nullopt, std::nullopt);
  std::atomic<int> hits = 0;
  detail::run_workers(4, {}, [&](detail::Worker& worker) {
    Random random(worker.index());
    detail::Meter meter(budget, worker);
    for (std::uint64_t i = 0; i < 300'000; ++i) {
      const std::size_t n = random.below(std::size_t{32} * 32 * 32);
      const auto score = static_cast<std::int16_t>(detail::mix(n) % 4);
      if (const auto entry = table.probe(key_of(n))) {
        CHECK(entry->score == score);
        ++hits;
      }
      table.store(key_of(n), {score, 0, 1, detail::kExact});
      if (worker.index() == 0) table.make_room(i / 8, meter);
    }
  });
  CHECK(hits.load() > 1'000);
}

TEST(search_keeps_its_limits) {
  const Board board;
  Engine engine({.hash_mb = 1});
  CHECK(engine.search(board, {.depth = 4}).depth == 4);
  const std::uint64_t nodes = engine.search(board, {.nodes = 5'000}).nodes;
  CHECK(nodes >= 5'000);
  CHECK(nodes < 5'100);
  CHECK(engine.search(board, {.seconds = 0}).depth == 1);
  CHECK(engine.search(board, {.seconds = 0.02}).seconds >= 0.02);

  using std::invalid_argument;
  CHECK_THROWS(invalid_argument, "time", engine.search(board, {.seconds = -1}));
  CHECK_THROWS(invalid_argument, "time", engine.search(board, {.seconds = std::nan("")}));
  CHECK_THROWS(invalid_argument, "depth", engine.search(board, {.depth = 0}));
  CHECK_THROWS(invalid_argument, "nodes", engine.search(board, {.nodes = 0}));
  CHECK_THROWS(invalid_argument, "lines", engine.search(board, {.lines = kMaxLines + 1}));
  CHECK_THROWS(invalid_argument, "level", Engine({.level = kStrongestLevel + 1}));
  CHECK_THROWS(invalid_argument, "hash_mb", Engine({.hash_mb = 0}));
  CHECK_THROWS(invalid_argument, "hash_mb", solve(board, {.hash_mb = 0}));
}

TEST(search_stops_from_another_thread_and_refuses_a_second_caller) {
  const Board board;
  Engine engine({.hash_mb = 1, .threads = 2});
  std::atomic<bool> has_begun = false;
  SearchResult result;
  std::thread searching([&] {
    result = engine.search(board, {.seconds = kForEver,
                                   .on_progress = [&](const SearchResult&) { has_begun = true; }});
  });
  while (!has_begun) std::this_thread::yield();
  const std::string refusal = message_of<std::runtime_error>([&] { engine.search(board); });
  engine.stop();
  searching.join();
  CHECK(refusal == "the engine is already searching");
  check_lines(board, result, 1);

  engine.stop();  // With no search under way, it leaves the next one alone.
  CHECK(engine.search(board, {.depth = 3}).depth == 3);
}

// So a search under `fractal` is the same with every C library, WebAssembly's included.
TEST(scores_and_expectations_are_rounded_exactly) {
  constexpr long double kScale = 2 * detail::kScoreScale;
  for (int score = -10'000; score <= 10'000; ++score) {
    const float expected = detail::expectation(score);
    CHECK(expected == static_cast<float>(std::tanh(score / kScale)));
    const long double log_odds = std::atanh(static_cast<long double>(expected)) * kScale;
    CHECK(detail::score_of(expected) == static_cast<int>(log_odds));
  }
}

TEST(search_and_solve_end_when_the_poll_throws) {
  const auto give_up = [] { throw std::runtime_error("enough"); };
  Engine engine({.hash_mb = 1, .threads = 2});
  CHECK_THROWS(std::runtime_error, "enough",
               engine.search(Board(), {.seconds = kForEver, .poll = give_up}));
  CHECK(engine.search(Board(), {.depth = 2}).depth == 2);
  CHECK_THROWS(std::runtime_error, "enough", solve(Board(), {.hash_mb = 1, .poll = give_up}));
}

}  // namespace
}  // namespace supertris::test
