// The solver of flat rules, on positions past the reach of minimax.
#include <optional>
#include <set>
#include <stdexcept>
#include <vector>

#include "board/variant.hpp"
#include "check.hpp"
#include "games.hpp"
#include "search/network.hpp"
#include "solve/duel_solver.hpp"

namespace supertris::test {
namespace {

using namespace detail;

constexpr std::array<Rules, 4> kFlatRules = {
    {{}, {.majority = true}, {.freedom = true}, {.majority = true, .freedom = true}}};

// The result for the side to move, by the rules and nothing else.
int alpha_beta(const State& state, const Rules& rules, int alpha = -1, int beta = 1) {
  if (state.allowed == 0) {
    return state.result.winner == kNobody ? 0 : state.result.winner == state.side ? 1 : -1;
  }
  for_each_child(state, AnyVariant{rules}, [&](const State& child) {
    if (alpha < beta) alpha = std::max(alpha, -alpha_beta(child, rules, -beta, -alpha));
  });
  return alpha;
}

int open_cells(const State& state) {
  int cells = 0;
  for (const int board : Members(state.game.open)) cells += size_of(state.game.empty_cells(board));
  return cells;
}

// With `is_set_up`, a side may move twice and anywhere, as in positions that no game reaches.
State position_with(int cells, const Rules& rules, Random& random, bool is_set_up = false) {
  for (;;) {
    State state;
    while (state.allowed != 0 && open_cells(state) > cells) {
      if (is_set_up) {
        state.side = static_cast<std::uint8_t>(random.below(2));
        state.allowed = state.game.open;
      }
      std::vector<State> children;
      for_each_child(state, AnyVariant{rules},
                     [&](const State& child) { children.push_back(child); });
      state = children[random.below(children.size())];
    }
    if (state.allowed != 0) return state;
  }
}

struct Attempt {
  std::optional<Proof> proof;
  std::uint64_t nodes = 0;
};

Attempt attempt(const State& state, const Rules& rules, const Guide& guide,
                std::optional<std::uint64_t> most_nodes = std::nullopt) {
  Budget budget(std::nullopt, most_nodes);
  std::optional<Proof> proof;
  run_workers(1, {}, [&](Worker& worker) {
    Meter meter(budget, worker);
    proof = DuelSolver(guide, 1, meter).solve(rules, state);
    meter.report();
  });
  return {proof, budget.nodes()};
}

// Every weight is a random number from 0 to `most`, or its negative.
Guide untrained_guide(int most) {
  const auto shipped = Guide::built_in_file();
  std::vector<std::uint8_t> file(shipped.begin(), shipped.end());
  Random random(1);
  for (auto next = std::find(file.begin(), file.end(), '\n') + 1; next != file.end(); next += 2) {
    const auto weight = static_cast<std::uint16_t>(random.below(2 * most + 1) - most);
    next[0] = static_cast<std::uint8_t>(weight);
    next[1] = static_cast<std::uint8_t>(weight >> 8);
  }
  return Guide(file);
}

TEST(duels_agree_with_alpha_beta_whatever_the_guide_says) {
  const Guide wild = untrained_guide(900);
  Random random(1);
  for (const Rules& rules : kFlatRules) {
    std::set<int> results;
    for (int i = 0; i < 150; ++i) {
      const State state = position_with(1 + i % 17, rules, random, i % 3 == 0);
      const int result = alpha_beta(state, rules);
      results.insert(result);
      for (const Guide* guide : {&Guide::built_in(), &wild}) {
        const std::string context = rules.text() + ", position " + std::to_string(i);
        const Proof proof = attempt(state, rules, *guide).proof.value();
        const int board = proof.move / 9;
        const int cell = proof.move % 9;
        CHECK_IN(context, proof.result == result);
        CHECK_IN(context, contains(state.allowed, board));
        CHECK_IN(context, contains(state.game.empty_cells(board), cell));
        State after = state;
        play(after, AnyVariant{rules}, board, cell);
        CHECK_IN(context, alpha_beta(after, rules) == -result);
      }
    }
    CHECK_IN(rules.text(), results.size() == 3);
  }
}

// Weights that no longer fit the clues would break no proof, so only this notices them.
TEST(the_guide_saves_most_of_the_work) {
  const Guide blank = untrained_guide(0);
  Random random(2);
  for (const Rules& rules : kFlatRules) {
    std::uint64_t guided_nodes = 0;
    std::uint64_t blind_nodes = 0;
    for (int i = 0; i < 10; ++i) {
      const State state = position_with(19, rules, random);
      const Attempt guided = attempt(state, rules, Guide::built_in());
      const Attempt blind = attempt(state, rules, blank);
      CHECK_IN(rules.text(), guided.proof.value().result == blind.proof.value().result);
      guided_nodes += guided.nodes;
      blind_nodes += blind.nodes;
    }
    CHECK_IN(rules.text(), 3 * guided_nodes < blind_nodes);
  }
}

TEST(a_duel_cut_short_gives_no_proof_or_the_true_one) {
  Random random(3);
  int unfinished = 0;
  for (const Rules& rules : kFlatRules) {
    const State state = position_with(26, rules, random);
    const Attempt whole = attempt(state, rules, Guide::built_in());
    for (std::uint64_t nodes = 1; nodes < whole.nodes; nodes += 1 + nodes / 2) {
      const std::optional<Proof> proof = attempt(state, rules, Guide::built_in(), nodes).proof;
      CHECK_IN(rules.text(), !proof || proof->result == whole.proof.value().result);
      unfinished += proof ? 0 : 1;
    }
  }
  CHECK(unfinished > 10);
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
  const auto file = Guide::built_in_file();
  std::vector<std::uint8_t> longer(file.begin(), file.end());
  longer.push_back(0);
  CHECK_THROWS(std::invalid_argument, "too short", Guide(file.first(file.size() - 1)));
  CHECK_THROWS(std::invalid_argument, "too long", Guide(longer));
  CHECK_THROWS(std::invalid_argument, "version", Guide(Network::built_in_file()));
}

}  // namespace
}  // namespace supertris::test
