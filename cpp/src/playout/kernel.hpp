// The kernels that play a run of games from an unfinished position.
#pragma once

#include <cstdint>
#include <vector>

#include "board/state.hpp"
#include "platform/isa.hpp"
#include "platform/workers.hpp"
#include "playout/streams.hpp"
#include "supertris/playouts.hpp"

namespace supertris::detail {

// A seed's games from number `first` on, which must be the first of its block.
struct GameRun {
  std::uint64_t seed;
  std::uint64_t first;
  std::uint64_t count;
};

// The bit-sliced kernel, and the options that it knows.
inline constexpr Options kSlicedOptions = kFlatOptions | option::kFractal;
PlayoutResult sliced_playouts(const State& start, const Rules& rules, const GameRun& run, Isa isa,
                              Worker& worker);

// One game at a time. A deep game is long, so this checks on the worker, if any, as it goes.
PlayoutResult plain_playouts(const State& start, const Rules& rules, const GameRun& run,
                             Worker* worker);

// The rest of one game, whose plies include those that the stream has drawn already. `frames` has a
// place for each level.
PlayoutResult plain_playout(const State& start, const AnyVariant& variant, GameStream stream,
                            std::vector<Ancestor>& frames);

// A vector of games takes about as long as this many games played one by one.
inline constexpr std::uint64_t kFewestSliced = 12;
inline constexpr std::uint64_t kFewestSlicedFractal = 128;

// The board that must be played in, as a mask; none in a free move.
inline Mask forced_board(const State& state) {
  return size_of(state.allowed) == 1 ? state.allowed : 0;
}

inline void add_results(PlayoutResult& result, int winner, std::uint64_t games) {
  result.x_wins += games * std::uint64_t{winner == 0};
  result.o_wins += games * std::uint64_t{winner == 1};
  result.draws += games * std::uint64_t{winner == kNobody};
}

}  // namespace supertris::detail
