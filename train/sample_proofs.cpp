// Solves random duels, and writes positions from inside the proofs for training the guide.
//
// usage: sample_proofs GUIDE OUTPUT SEED DUELS RULES...
//        sample_proofs --shape    prints the clues in a sample and the rows that they can name
// The duels take the rules in turn; name one several times to give it a larger share.
#include <cmath>
#include <fstream>
#include <iostream>
#include <iterator>
#include <string>
#include <vector>

#include "board/variant.hpp"
#include "platform/mix.hpp"
#include "solve/duel_solver.hpp"
#include "supertris/supertris.hpp"

namespace {

using namespace supertris;
using namespace supertris::detail;

// guide/model.py reads it.
struct Sample {
  Clues clues;
  std::int16_t mover;
  std::int16_t is_won;
  std::int16_t log_nodes;  // Times kLogScale.
};

constexpr std::uint64_t kShortestGame = 34;
constexpr std::uint64_t kLongestGame = 47;
// Samples from one proof are much alike, so most duels get few nodes, and only some get many.
constexpr std::uint64_t kFewestNodes = 5'000;
constexpr std::uint64_t kMostNodes = 1'000'000;
// Small proofs are far commoner than large ones, and matter less. From this size on, all are kept.
constexpr std::uint64_t kNodesAlwaysKept = 1'000;
constexpr int kTableMb = 32;

class Sampler {
 public:
  Sampler(const Guide& guide, std::uint64_t seed, std::ostream& output)
      : guide_(guide), random_(mix(seed)), output_(output) {}

  void solve_one(const Rules& rules, Worker& worker) {
    const Duel duel(Patterns::all(), rules, random_position(rules), static_cast<int>(below(2)));
    Budget budget(std::nullopt, kMostNodes / (1 + below(kMostNodes / kFewestNodes)));
    Meter meter(budget, worker);
    MoveCode move = kNoMove;
    DuelSolver(guide_, kTableMb, meter, [&](const Duel& settled, bool is_won, std::uint64_t nodes) {
      if (below(kNodesAlwaysKept) < nodes) write(settled, is_won, nodes);
    }).answer(duel, move);
  }

 private:
  std::uint64_t below(std::uint64_t limit) { return mix(++random_) % limit; }

  // It stops short of a move that would end the game.
  State random_position(const Rules& rules) {
    State state;
    for (auto moves = kShortestGame + below(kLongestGame - kShortestGame + 1); moves > 0; --moves) {
      std::vector<State> children;
      for_each_child(state, AnyVariant{rules},
                     [&](const State& child) { children.push_back(child); });
      const State& next = children[below(children.size())];
      if (next.allowed == 0) break;
      state = next;
    }
    return state;
  }

  void write(const Duel& duel, bool is_won, std::uint64_t nodes) {
    const Sample sample{clues_of(Patterns::all(), duel), static_cast<std::int16_t>(duel.mover()),
                        static_cast<std::int16_t>(is_won),
                        static_cast<std::int16_t>(kLogScale * std::log2(nodes))};
    output_.write(reinterpret_cast<const char*>(&sample), sizeof sample);
  }

  const Guide& guide_;
  std::uint64_t random_;
  std::ostream& output_;
};

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> args(argv, argv + argc);
  if (args.size() == 2 && args[1] == "--shape") {
    std::cout << kClues << ' ' << kClueRows << '\n';
    return 0;
  }
  if (args.size() < 6) {
    std::cerr << "usage: sample_proofs GUIDE OUTPUT SEED DUELS RULES...\n";
    return 2;
  }
  std::ifstream file(args[1], std::ios::binary);
  const Guide guide(std::vector<std::uint8_t>(std::istreambuf_iterator<char>(file), {}));
  std::ofstream output(args[2], std::ios::binary);
  Sampler sampler(guide, std::stoull(args[3]), output);
  run_workers(1, {}, [&](Worker& worker) {
    for (std::size_t duel = 0; duel < std::stoull(args[4]); ++duel) {
      sampler.solve_one(Rules::parse(args[5 + duel % (args.size() - 5)]), worker);
    }
  });
  return output.flush() ? 0 : 1;
}
