// Playouts one game at a time, where the bit-sliced kernels do not know the rules or would not pay.
#include <vector>

#include "board/variant.hpp"
#include "playout/kernel.hpp"
#include "playout/one_game.hpp"

namespace supertris::detail {
namespace {

constexpr std::uint64_t kPliesBetweenChecks = 1 << 16;

template <class Stream, class V>
PlayoutResult play_games(const State& start, const V& variant, const GameRun& run, Worker* worker) {
  std::vector<Ancestor> frames(static_cast<std::size_t>(variant.rules.fractal));
  PlayoutResult result;
  std::uint64_t next_check = kPliesBetweenChecks;
  for (std::uint64_t game = 0; game < run.count; ++game) {
    Stream stream(run.seed, run.first + game);
    State state = start;
    one_game::play_out(state, variant, stream, frames);
    add_results(result, state.result.winner, 1);
    result.plies += stream.plies();
    if (worker != nullptr && result.plies >= next_check) {
      worker->check();
      next_check = result.plies + kPliesBetweenChecks;
    }
  }
  return result;
}

}  // namespace

PlayoutResult plain_playouts(const State& start, const Rules& rules, const GameRun& run,
                             Worker* worker) {
  if (supports(kSlicedOptions, rules)) {
    return play_games<SlicedStream>(start, Variant<kSlicedOptions>{rules}, run, worker);
  }
  // Of the usual options only `sudoku` costs time on every move, so only that is compiled out.
  constexpr Options kCheap = option::kMajority | option::kFreedom | option::kFractal;
  return supports(kCheap, rules)
             ? play_games<GameStream>(start, Variant<kCheap>{rules}, run, worker)
             : play_games<GameStream>(start, AnyVariant{rules}, run, worker);
}

}  // namespace supertris::detail
