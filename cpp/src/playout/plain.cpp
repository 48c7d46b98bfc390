// Playouts one game at a time, where the bit-sliced kernels do not know the rules or would not pay.
#include <vector>

#include "board/variant.hpp"
#include "playout/kernel.hpp"
#include "playout/one_game.hpp"

namespace supertris::detail {
namespace {

constexpr std::uint64_t kPliesBetweenChecks = 1 << 16;

template <class V, class Stream>
PlayoutResult play_alone(State state, const V& variant, Stream stream,
                         std::vector<Ancestor>& frames) {
  one_game::play_out(state, variant, stream, frames);
  PlayoutResult result{.plies = stream.plies()};
  add_results(result, state.result.winner, 1);
  return result;
}

}  // namespace

PlayoutResult plain_playout(const State& start, const AnyVariant& variant, GameStream stream,
                            std::vector<Ancestor>& frames) {
  // Of the usual options only `sudoku` costs time on every move, so only that is compiled out.
  constexpr Options kCheap = option::kMajority | option::kFreedom | option::kFractal;
  return variant.is_within(kCheap)
             ? play_alone(start, Variant<kCheap>{variant.rules, variant.code}, stream, frames)
             : play_alone(start, variant, stream, frames);
}

PlayoutResult plain_playouts(const State& start, const Rules& rules, const GameRun& run,
                             Worker* worker) {
  const AnyVariant variant{rules};
  std::vector<Ancestor> frames(static_cast<std::size_t>(rules.fractal));
  PlayoutResult result;
  std::uint64_t next_check = kPliesBetweenChecks;
  for (std::uint64_t game = run.first; game < run.first + run.count; ++game) {
    result +=
        variant.is_within(kFlatOptions)
            ? play_alone(start, Variant<kFlatOptions>{rules}, BlockStream(run.seed, game), frames)
            : plain_playout(start, variant, GameStream(run.seed, game), frames);
    if (worker != nullptr && result.plies >= next_check) {
      worker->check();
      next_check = result.plies + kPliesBetweenChecks;
    }
  }
  return result;
}

}  // namespace supertris::detail
