// Solves duels from quick games, and writes positions from inside the searches for training a
// guide.
//
// usage: sample_proofs KIND GUIDE OUTPUT SEED GAMES NODES MOVES RULES...
//        sample_proofs KIND    prints the clues in a sample, the rows that they name, and the heads
// KIND is flat or sudoku. A duel that takes NODES is too hard, and a game stops after MOVES. The
// games take the rules in turn; name one several times to give it a larger share.
#include <cmath>
#include <fstream>
#include <iostream>
#include <iterator>
#include <map>
#include <span>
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
constexpr std::uint64_t kLongestOpening = 16;  // Random moves. Most games get far fewer.
constexpr int kCertain = 1 << 14;
constexpr int kTableMb = 1'024;

template <class Clues>
class Sampler {
  using Duel = typename Clues::Duel;

 public:
  Sampler(const Guide<Clues>& guide, std::uint64_t seed, std::ostream& output)
      : guide_(guide), random_(mix(seed)), output_(output) {}

  // Goes back from the end of a game, until a duel is too hard.
  void sample_game(const Rules& rules, std::uint64_t most_nodes, std::size_t most_moves,
                   Worker& worker) {
    const std::vector<Duel> game = play_game(rules, most_moves);
    const std::uint64_t nodes = most_nodes / (1 + below(kRangeOfNodes));
    for (auto ply = std::ssize(game) - 1; ply >= 0; ply -= 1 + below(4)) {
      if (sample_search({game[ply], static_cast<int>(ply), false}, 4 * nodes, worker) > nodes)
        return;
    }
  }

 private:
  std::uint64_t below(std::uint64_t limit) { return mix(++random_) % limit; }

  // Duels that stay open are samples too, since those that the guide takes for too easy are among
  // them. Without them, large proofs take twice the nodes. Returns the nodes that it took.
  std::uint64_t sample_search(const Question<Duel>& question, std::uint64_t nodes, Worker& worker) {
    std::map<std::uint64_t, std::pair<Duel, ProofNode>> kept;
    const auto keep_some = [&](const Duel& duel, const ProofNode& node) {
      const std::uint64_t hash = node.key.hash();
      if (mix(hash) % kNodesAlwaysKept < node.work) kept[hash] = {duel, node};
    };
    ProofTable table(kTableMb, 1);
    Budget budget(std::nullopt, std::nullopt);
    Meter meter(budget, worker);
    const ProofNode root =
        ProofSearch<Duel, Guide<Clues>>(guide_, table, keep_some).run(question, meter, nodes);
    for (const auto& [hash, sample] : kept) write(sample.first, sample.second);
    return root.work;
  }

  // Each side plays the move that a proof would try first, as often as its skill says, and
  // otherwise any that does not lose at once.
  std::vector<Duel> play_game(const Rules& rules, std::size_t most_moves) {
    const std::array skills = {below(7), below(7)};
    const std::uint64_t opening = 1 + below(1 + below(kLongestOpening));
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
      if (is_won || children.empty() || game.size() > most_moves) return game;
      const auto work_to_refute = [&](const Duel& after) {
        return ProofNumbers::from(guide_.forecast(after)).disproof;
      };
      const bool is_guided = game.size() > opening && below(5) < skills[duel.mover()];
      game.push_back(is_guided ? *std::ranges::min_element(children, {}, work_to_refute)
                               : children[below(children.size())]);
    }
  }

  // guide/model.py reads it: the clues, the head, the chance of a win, and the logarithm of the
  // nodes. For an open duel, those two are ProofNumbers::from in reverse.
  void write(const Duel& duel, const ProofNode& node) {
    const Clues clues(duel);
    const auto proof = static_cast<double>(node.numbers.proof);
    const auto disproof = static_cast<double>(node.numbers.disproof);
    const double chance = disproof / (proof + disproof);
    const double nodes = static_cast<double>(node.work) + chance * proof / kOneNode;
    const std::array labels = {static_cast<std::int16_t>(clues.head),
                               static_cast<std::int16_t>(kCertain * chance),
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
  const std::uint64_t seed = std::stoull(args[4]);
  const std::uint64_t games = std::stoull(args[5]);
  const std::uint64_t nodes = std::stoull(args[6]);
  const std::size_t moves = std::stoul(args[7]);
  const auto rules = std::span(args).subspan(8);
  Sampler<Clues> sampler(guide, seed, output);
  run_workers(1, {}, [&](Worker& worker) {
    for (std::uint64_t game = seed; game < seed + games; ++game) {
      sampler.sample_game(Rules::parse(rules[game % rules.size()]), nodes, moves, worker);
    }
  });
  return output.flush() ? 0 : 1;
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> args(argv, argv + argc);
  if (args.size() == 2 || args.size() > 8) {
    if (args[1] == "flat") return run<FlatClues>(args);
    if (args[1] == "sudoku") return run<SudokuClues>(args);
  }
  std::cerr << "usage: sample_proofs flat|sudoku [GUIDE OUTPUT SEED GAMES NODES MOVES RULES...]\n";
  return 2;
}
