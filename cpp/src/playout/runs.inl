// Playing a run of games in the lanes of the bit-sliced kernel.

// Each builds on those before it.
// clang-format off
#include "playout/circuits.inl"
#include "playout/transpose.inl"
#include "playout/streams.inl"
#include "playout/kernel.inl"
// clang-format on

SUPERTRIS_NOINLINE inline Slice lanes_below(std::uint64_t end) {
  SliceWords lanes;
  SUPERTRIS_KEEP_LOOP
  for (std::size_t word = 0; word < lanes.size(); ++word) {
    const std::uint64_t left = end - std::min<std::uint64_t>(end, 64 * word);
    lanes[word] = left < 64 ? (1ULL << left) - 1 : ~0ULL;
  }
  return slice_of(lanes);
}

// Flat games differ little in length, so the lanes start together and wait for the last to finish.
inline PlayoutResult play_in_step(const State& start, const Rules& rules, const GameRun& run) {
  assert(run.first % kBlockGames == 0);
  const SlicedGames unplayed(start, rules);
  PlayoutResult result;
  for (std::uint64_t done = 0; done < run.count; done += kLanes) {
    BlockStreams streams(run.seed, (run.first + done) / kBlockGames);
    SlicedGames games = unplayed;
    result += games.play_out(lanes_below(run.count - done), streams);
  }
  return result;
}

// Under `fractal`, the dealer serves the lanes that have stopped after each round.
inline PlayoutResult play_in_rounds(const State& start, const Rules& rules, const GameRun& run,
                                    Worker& worker) {
  const auto dealer = std::make_unique<Dealer>(start, rules, run, worker);
  SlicedGames games(start, rules);
  GameStreams streams;
  SliceWords busy = words_of(lanes_below(run.count));
  for (SliceWords stopped = busy;; worker.check()) {
    SUPERTRIS_KEEP_LOOP
    for (std::size_t word = 0; word < stopped.size(); ++word) {
      for (std::uint64_t rest = stopped[word]; rest != 0; rest &= rest - 1) {
        const auto index = static_cast<std::size_t>(std::countr_zero(rest));
        const std::size_t lane = 64 * word + index;
        if (const GameStream* stream = dealer->serve(row_of(lane))) {
          streams.set(lane, *stream);
        } else {
          busy[word] ^= 1ULL << index;
        }
      }
    }
    if (!any(slice_of(busy))) return dealer->result();
    stopped = words_of(games.play_round(dealer->table(), slice_of(busy), streams));
  }
}

inline PlayoutResult play_sliced(const State& start, const Rules& rules, const GameRun& run,
                                 Worker& worker) {
  return rules.fractal > 0 ? play_in_rounds(start, rules, run, worker)
                           : play_in_step(start, rules, run);
}
