// Solves duels from random games, and writes positions from inside the proofs for training a guide.
//
// usage: sample_proofs KIND GUIDE OUTPUT SEED GAMES NODES RULES...
//        sample_proofs KIND    prints the clues in a sample, the rows that they name, and the heads
// KIND is flat or sudoku. No duel gets more than NODES. The games take the rules in turn; name one
// several times to give it a larger share.
#include <cmath>
#include <fstream>
#include <iostream>
#include <iterator>
#include <string>
#include <vector>

#include "board/variant.hpp"
#include "platform/mix.hpp"
#include "solve/guide.hpp"
#include "solve/proof_search.hpp"
#include "supertris/supertris.hpp"

namespace {

using namespace supertris;
using namespace supertris::detail;

// Samples from one proof are much alike, so most games get few nodes, and only some get many.
constexpr std::uint64_t kRangeOfNodes = 100;
// Small proofs are far commoner than large ones, and matter less. From this size on, all are kept.
constexpr std::uint64_t kNodesAlwaysKept = 300;
constexpr int kTableMb = 64;

template <class Clues>
class Sampler {
  using Duel = typename Clues::Duel;

 public:
  Sampler(const Guide<Clues>& guide, std::uint64_t seed, std::ostream& output)
      : guide_(guide), random_(mix(seed)), output_(output) {}

  // Goes back from the end of a game, until a duel is too hard.
  void sample_game(const Rules& rules, std::uint64_t most_nodes, Worker& worker) {
    const std::vector<Duel> game = play_game(rules);
    const std::uint64_t nodes = most_nodes / (1 + below(kRangeOfNodes));
    for (auto ply = std::ssize(game) - 1; ply >= 0; ply -= 1 + below(4)) {
      ProofTable table(kTableMb, 1);
      Budget budget(std::nullopt, std::nullopt);
      Meter meter(budget, worker);
      ProofSearch<Duel, Guide<Clues>> search(
          guide_, table, [&](const Duel& settled, bool is_won, std::uint64_t work) {
            if (below(kNodesAlwaysKept) < work) write(settled, is_won, work);
          });
      const ProofNode root =
          search.run({game[ply], static_cast<int>(ply), false}, meter, 4 * nodes);
      if (root.work > nodes) return;
    }
  }

 private:
  std::uint64_t below(std::uint64_t limit) { return mix(++random_) % limit; }

  // Each side plays the guide's move some of the time, and otherwise any that does not lose at
  // once.
  std::vector<Duel> play_game(const Rules& rules) {
    const std::array skills = {below(5), below(5)};
    std::vector game = {Duel(rules, State{}, static_cast<int>(below(2)))};
    for (;;) {
      const Duel duel = game.back();
      std::vector<Duel> children;
      bool is_won = false;
      duel.for_each_move([&](MoveCode move) {
        const Duel after = duel.after(move);
        is_won = after.is_lost();
        if (!after.is_won()) children.push_back(after);
        return is_won;
      });
      if (is_won || children.empty()) return game;
      const auto is_worse = [&](const Duel& a, const Duel& b) {
        return guide_.forecast(a).odds < guide_.forecast(b).odds;
      };
      const bool is_guided = game.size() > 4 && below(4) < skills[duel.mover()];
      game.push_back(is_guided ? *std::min_element(children.begin(), children.end(), is_worse)
                               : children[below(children.size())]);
    }
  }

  // guide/model.py reads it: the clues, the head, who won, and the logarithm of the nodes.
  void write(const Duel& duel, bool is_won, std::uint64_t nodes) {
    const Clues clues(duel);
    const std::array labels = {static_cast<std::int16_t>(clues.head),
                               static_cast<std::int16_t>(is_won),
                               static_cast<std::int16_t>(kLogScale * std::log2(nodes))};
    output_.write(reinterpret_cast<const char*>(&clues.rows), sizeof clues.rows);
    output_.write(reinterpret_cast<const char*>(&labels), sizeof labels);
  }

  const Guide<Clues>& guide_;
  std::uint64_t random_;
  std::ostream& output_;
};

template <class Clues>
int run(const std::vector<std::string>& args) {
  if (args.size() == 2) {
    std::cout << Clues::kCount << ' ' << Clues::kRows << ' ' << Clues::kHeads << '\n';
    return 0;
  }
  std::ifstream file(args[2], std::ios::binary);
  const Guide<Clues> guide(std::vector<std::uint8_t>(std::istreambuf_iterator<char>(file), {}));
  std::ofstream output(args[3], std::ios::binary);
  Sampler<Clues> sampler(guide, std::stoull(args[4]), output);
  run_workers(1, {}, [&](Worker& worker) {
    for (std::size_t game = 0; game < std::stoull(args[5]); ++game) {
      sampler.sample_game(Rules::parse(args[7 + game % (args.size() - 7)]), std::stoull(args[6]),
                          worker);
    }
  });
  return output.flush() ? 0 : 1;
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> args(argv, argv + argc);
  if (args.size() == 2 || args.size() > 7) {
    if (args[1] == "flat") return run<FlatClues>(args);
    if (args[1] == "sudoku") return run<SudokuClues>(args);
  }
  std::cerr << "usage: sample_proofs flat|sudoku [GUIDE OUTPUT SEED GAMES NODES RULES...]\n";
  return 2;
}
