// Plays the engine against itself, and writes the positions with their scores for training.
//
// usage: self_play NETWORK OUTPUT SEED GAMES NODES RULES...
// The games take the rules in turn; name one several times to give it a larger share.
#include <fstream>
#include <iostream>
#include <iterator>
#include <map>
#include <string>
#include <vector>

#include "sample.hpp"
#include "search/engine_core.hpp"
#include "supertris/supertris.hpp"

namespace {

using namespace supertris;
using namespace supertris::detail;

// Random moves show the network positions that good play avoids but that a search must judge.
constexpr std::uint64_t kLongestOpening = 12;
constexpr std::uint64_t kMovesPerSlip = 14;
constexpr int kMostTries = 4;
// A game that has sunk into nested games teaches nothing more: only root positions are kept.
constexpr std::size_t kLongestGame = 160;
// The share of a position's score that comes from the scores after it, as in TD(lambda).
constexpr float kLookAhead = 0.6F;

class SelfPlay {
 public:
  SelfPlay(const Network& network, std::uint64_t seed, std::uint64_t nodes)
      : network_(network), random_(mix(seed)), nodes_(nodes) {}

  std::vector<Sample> play(const Rules& rules) {
    const EngineOptions options{.hash_mb = 2, .seed = random_};
    EngineCore& engine =
        engines_.try_emplace(rules.text(), options, network_, Proofs::kBare).first->second;
    Board board(rules);
    for (std::uint64_t moves = 1 + below(kLongestOpening); moves > 0 && !board.is_over(); --moves) {
      board.push(random_move(board));
    }
    std::vector<Step> steps;
    while (!board.is_over() && board.history().size() < kLongestGame) {
      const Snapshot snapshot(board.tree());
      const State state = as_searched(snapshot.state());
      const SearchResult found =
          engine.search(board, {.nodes = state.level > 0 ? nodes_ / 4 : nodes_});
      // Once the result is proved, only slips lead to positions that say anything new.
      const bool slips = below(std::abs(found.score) == 1 ? 3 : kMovesPerSlip) == 0;
      steps.push_back({sample_of(state, rules, found.score), state.level == 0, slips});
      board.push(slips ? random_move(board) : *found.move);
    }
    return blended(steps);
  }

 private:
  struct Step {
    Sample sample;
    bool is_kept;
    bool slips;
  };

  std::uint64_t below(std::uint64_t limit) { return mix(++random_) % limit; }

  // One that ends the game, as many do under sudoku, would teach nothing. So it tries again.
  Move random_move(Board& board) {
    const std::vector<Move> moves = board.legal_moves();
    for (int tries = 1;; ++tries) {
      const Move& move = moves[below(moves.size())];
      board.push(move);
      const bool ends = board.is_over();
      board.pop();
      if (!ends || tries == kMostTries) return move;
    }
  }

  // A search meets an empty nested game as a target in its parent.
  static State as_searched(const State& state) {
    if (state.level != 1 || state.game != Game{}) return state;
    const auto allowed = static_cast<std::uint16_t>(bit(state.parent->square));
    return {state.parent->game, allowed, state.side, 0, nullptr, {}};
  }

  static Sample sample_of(const State& state, const Rules& rules, double score) {
    const Features features = features_of(state.game, {rules}, state.level);
    return {{features[state.side], features[state.side ^ 1]},
            static_cast<std::uint8_t>(rule_flags(AnyVariant{rules}, state.level)),
            static_cast<std::uint8_t>(target_of(state.allowed)),
            0,
            static_cast<float>(score)};
  }

  // What came later improves a score, but not across a slip, and never a proved one.
  static std::vector<Sample> blended(std::vector<Step>& steps) {
    std::vector<Sample> samples;
    for (std::size_t i = steps.size(); i-- > 0;) {
      float& score = steps[i].sample.score;
      if (i + 1 < steps.size() && !steps[i].slips && std::abs(score) < 1) {
        score += kLookAhead * (-steps[i + 1].sample.score - score);
      }
      if (steps[i].is_kept) samples.push_back(steps[i].sample);
    }
    return samples;
  }

  const Network& network_;
  std::uint64_t random_;
  std::uint64_t nodes_;
  std::map<std::string, EngineCore> engines_;
};

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> args(argv, argv + argc);
  if (args.size() < 7) {
    std::cerr << "usage: self_play NETWORK OUTPUT SEED GAMES NODES RULES...\n";
    return 2;
  }
  std::ifstream file(args[1], std::ios::binary);
  const Network network(std::vector<std::uint8_t>(std::istreambuf_iterator<char>(file), {}));
  std::ofstream output(args[2], std::ios::binary);
  SelfPlay player(network, std::stoull(args[3]), std::stoull(args[5]));
  for (std::size_t game = 0; game < std::stoull(args[4]); ++game) {
    const std::vector<Sample> samples =
        player.play(Rules::parse(args[6 + game % (args.size() - 6)]));
    output.write(reinterpret_cast<const char*>(samples.data()),
                 static_cast<std::streamsize>(samples.size() * sizeof(Sample)));
  }
  return output.flush() ? 0 : 1;
}
