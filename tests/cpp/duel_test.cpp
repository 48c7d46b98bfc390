// The solver, on positions past the reach of the plain minimax in search_test.cpp.
#include <optional>
#include <set>
#include <stdexcept>
#include <vector>

#include "board/variant.hpp"
#include "check.hpp"
#include "games.hpp"
#include "search/network.hpp"
#include "solve/guide.hpp"
#include "solve/proof_search.hpp"
#include "solve/solver.hpp"

namespace supertris::test {
namespace {

using namespace detail;

// The result for the side to move, by the rules and nothing else. It is worthless if `nodes` ends
// below 0.
int alpha_beta(const State& state, const Rules& rules, int& nodes, int alpha = -1, int beta = 1) {
  if (state.allowed == 0) {
    return state.result.winner == kNobody ? 0 : state.result.winner == state.side ? 1 : -1;
  }
  if (state.level > 9) nodes = -1;  // A line can sink into nested games for ever.
  const auto search = [&](const State& child) {
    if (alpha < beta && --nodes >= 0) {
      alpha = std::max(alpha, -alpha_beta(child, rules, nodes, -beta, -alpha));
    }
  };
  for_each_child(state, AnyVariant{rules}, search);
  for (const int square : Members(allowed_games<AnyVariant>(state))) {
    Ancestor frame;
    for_each_child(enter(state, square, frame), AnyVariant{rules}, search);
  }
  return alpha;
}

std::optional<int> plain_result(const Board& board, int nodes) {
  const int result = alpha_beta(Snapshot(board.tree()).state(), board.rules(), nodes);
  return nodes >= 0 ? std::optional(result) : std::nullopt;
}

// It ends only when every move does.
Board long_game(const Rules& rules, Random& random) {
  Board board(rules);
  for (int tries = 0; tries < 20;) {
    play_randomly(board, random, rules.fractal == 1 ? 1 : 0);
    if (!board.is_over()) continue;
    board.pop();
    ++tries;
  }
  return board;
}

Board replayed(const Board& board, int k) {
  Board image(board.rules());
  for (const Move& move : board.history()) image.push(transformed(move, k));
  return image;
}

Verdict ask(Solver& solver, const Board& board, int goal, std::uint64_t* nodes = nullptr) {
  Budget budget(std::nullopt, std::nullopt);
  const Verdict verdict = solver.ask(board.tree(), goal, budget, {});
  if (nodes != nullptr) *nodes = budget.nodes();
  return verdict;
}

// The latest position of a game that takes the solver at least `nodes`, and at most 5 times that.
Board hard_position(const Rules& rules, Random& random, std::uint64_t nodes) {
  for (;;) {
    for (Board board = long_game(rules, random); !board.history().empty(); board.pop()) {
      const std::optional<Solution> solution = solve(board, {.hash_mb = 8, .nodes = 5 * nodes});
      if (!solution) break;
      if (solution->nodes >= nodes) return board;
    }
  }
}

TEST(one_solver_agrees_with_alpha_beta_along_games_and_on_their_images) {
  Random random(1);
  std::set<int> results;
  for (const Rules& rules : rule_combinations()) {
    Solver solver(rules, 1, 1);
    for (int game = 0; game < 3; ++game) {
      for (Board board = long_game(rules, random); !board.history().empty(); board.pop()) {
        const std::optional<int> result = plain_result(board, 30'000);
        if (!result) break;
        results.insert(*result);
        for (const int goal : {0, 1}) {
          Board image = replayed(board, static_cast<int>(random.below(8)));
          const Verdict verdict = ask(solver, image, goal);
          CHECK_IN(describe(image),
                   verdict.answer == (*result >= goal ? Answer::kYes : Answer::kNo));
          image.push(move_of(image.tree(), verdict.move));
          if (*result >= goal)
            CHECK_IN(describe(image), -plain_result(image, 300'000).value_or(-1) >= goal);
        }
      }
    }
  }
  CHECK(results.size() == 3);
}

TEST(threads_and_a_tiny_table_change_no_result) {
  Random random(2);
  for (const char* text : {"classic", "freedom+majority", "sudoku=2", "sudoku=3", "ultra", "wild",
                           "playable+sudoku=3", "fractal=1+sudoku=3"}) {
    const Board board = hard_position(Rules::parse(text), random, 10'000);
    const std::optional<Player> winner = solve(board).value().winner;
    for (const int threads : {1, 2, 5}) {
      Board image = replayed(board, threads);
      const Solution solution = solve(image, {.hash_mb = 1, .threads = threads}).value();
      CHECK_IN(describe(image), solution.winner == winner);
      image.push(solution.move.value());
      CHECK_IN(describe(image), solve(image).value().winner == winner);
    }
  }
}

TEST(a_proof_answers_for_all_eight_images_in_one_node) {
  Random random(3);
  for (const char* text : {"majority", "sudoku=3", "playable"}) {
    const Board board = hard_position(Rules::parse(text), random, 1'000);
    Solver solver(board.rules(), 16, 2);
    for (const int goal : {0, 1}) {
      const Answer answer = ask(solver, board, goal).answer;
      for (int k = 0; k < 8; ++k) {
        Board image = replayed(board, k);
        std::uint64_t nodes = 0;
        const Verdict verdict = ask(solver, image, goal, &nodes);
        CHECK_IN(describe(image), verdict.answer == answer && nodes == 1);
        if (answer != Answer::kYes) continue;
        image.push(move_of(image.tree(), verdict.move));
        Solver fresh(board.rules(), 1, 1);
        CHECK_IN(describe(image), ask(fresh, image, 1 - goal).answer == Answer::kNo);
      }
    }
  }
}

TEST(the_empty_board_costs_no_more_than_its_fifteen_different_first_moves) {
  const Rules rules = {.sudoku = 1};
  std::uint64_t apart = 0;
  for (const Move& move : Board(rules).legal_moves()) {
    Board board(rules);
    board.push(move);
    apart += solve(board, {.hash_mb = 1}).value().nodes;
  }
  CHECK(3 * solve(Board(rules), {.hash_mb = 1}).value().nodes < apart);
}

TEST(a_proof_cut_short_gives_nothing_or_the_true_result) {
  Random random(4);
  int unfinished = 0;
  for (const char* text : {"classic", "ultra", "wild"}) {
    const Board board = hard_position(Rules::parse(text), random, 3'000);
    const Solution whole = solve(board).value();
    for (std::uint64_t nodes = 1; nodes < whole.nodes; nodes *= 2) {
      const std::optional<Solution> solution = solve(board, {.threads = 2, .nodes = nodes});
      CHECK_IN(describe(board), !solution || solution->winner == whole.winner);
      unfinished += solution ? 0 : 1;
    }
  }
  CHECK(unfinished > 20);
}

// Every weight is a random number from 0 to `most`, or its negative.
template <class Clues>
Guide<Clues> untrained_guide(int most) {
  const auto shipped = Clues::built_in_file();
  std::vector<std::uint8_t> file(shipped.begin(), shipped.end());
  Random random(1);
  for (auto next = std::find(file.begin(), file.end(), '\n') + 1; next != file.end(); next += 2) {
    const auto weight = static_cast<std::uint16_t>(random.below(2 * most + 1) - most);
    next[0] = static_cast<std::uint8_t>(weight);
    next[1] = static_cast<std::uint8_t>(weight >> 8);
  }
  return Guide<Clues>(file);
}

// Weights that no longer fit the clues would break no proof, so only this notices them.
template <class Clues>
void check_guide(const Rules& rules) {
  using Duel = typename Clues::Duel;
  const std::array untrained = {untrained_guide<Clues>(0), untrained_guide<Clues>(40)};
  Random random(5);
  std::uint64_t guided_nodes = 0;
  std::uint64_t blind_nodes = 0;
  for (int i = 0; i < 10; ++i) {
    const Board board = hard_position(rules, random, 100);
    const auto search = [&](const Guide<Clues>& guide) {
      ProofNode root{};
      run_workers(1, {}, [&](Worker& worker) {
        ProofTable table(1, 1);
        Budget budget(std::nullopt, std::nullopt);
        Meter meter(budget, worker);
        const Duel duel(rules, Snapshot(board.tree()).state(), i % 2);
        root = ProofSearch<Duel, Guide<Clues>>(guide, table).run({duel, 81, false}, meter, 30'000);
      });
      return root;
    };
    const ProofNode guided = search(Guide<Clues>::built_in());
    const ProofNode blind = search(untrained[i % 2]);
    CHECK_IN(describe(board), guided.numbers.is_settled());
    CHECK_IN(describe(board),
             !blind.numbers.is_settled() || blind.numbers.is_won() == guided.numbers.is_won());
    guided_nodes += guided.work;
    blind_nodes += blind.work;
  }
  CHECK_IN(rules.text(), 3 * guided_nodes < blind_nodes);
}

TEST(the_guides_save_most_of_the_work_and_decide_nothing) {
  for (const char* text : {"classic", "freedom+majority"})
    check_guide<FlatClues>(Rules::parse(text));
  for (const char* text : {"sudoku=3", "ultra"}) check_guide<SudokuClues>(Rules::parse(text));
}

TEST(boards_that_share_a_pattern_play_alike) {
  const Patterns& patterns = Patterns::all();
  for (Mask attacker = 0; attacker <= kAll; ++attacker) {
    for (Mask defender = 0; defender <= kAll; ++defender) {
      if ((attacker & defender) != 0 || has_line(attacker) || has_line(defender)) continue;
      const Pattern& pattern = patterns[patterns.id_of(attacker, defender)];
      CHECK(pattern.empty == (kAll ^ attacker ^ defender));
      for (const int cell : Members(pattern.empty)) {
        CHECK(pattern.after[kAttacker][cell] == patterns.id_of(attacker | bit(cell), defender));
        CHECK(pattern.after[kDefender][cell] == patterns.id_of(attacker, defender | bit(cell)));
      }
    }
  }
}

TEST(packing_a_proof_number_never_turns_it_into_a_proof) {
  for (ProofNumber number = 1; number <= kLargestFinite; number += 1 + number / 7) {
    const ProofNumber kept = unpack(pack(number));
    CHECK(kept <= number);
    CHECK(kept >= number - number / kLogScale);
  }
}

TEST(a_guide_of_another_shape_is_refused) {
  using Guide = detail::Guide<FlatClues>;
  const auto file = FlatClues::built_in_file();
  std::vector<std::uint8_t> longer(file.begin(), file.end());
  longer.push_back(0);
  CHECK_THROWS(std::invalid_argument, "too short", Guide(file.first(file.size() - 1)));
  CHECK_THROWS(std::invalid_argument, "too long", Guide(longer));
  CHECK_THROWS(std::invalid_argument, "version", Guide(Network::built_in_file()));
}

}  // namespace
}  // namespace supertris::test
