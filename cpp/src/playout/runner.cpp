#include "playout/runner.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <stdexcept>
#include <string>
#include <thread>

#include "platform/require.hpp"
#include "playout/kernel.hpp"
#include "playout/one_game.hpp"
#include "supertris/limits.hpp"

namespace supertris {
namespace detail {
namespace {

// What a thread takes at a time: far more work than handing it out. Under `fractal` the lanes fall
// idle at the end of each run, so runs are long, unless that would leave a thread with none.
std::uint64_t games_in_a_run(const Rules& rules, std::uint64_t games, int threads) {
  if (rules.fractal == 0) return 64 * kBlockGames;
  const std::uint64_t blocks_each = games / kBlockGames / static_cast<std::uint64_t>(threads) + 1;
  return std::clamp<std::uint64_t>(blocks_each, 4, 256) * kBlockGames;
}

PlayoutResult play_run(const State& start, const Rules& rules, const GameRun& run, Isa isa,
                       Worker& worker) {
  const std::uint64_t fewest = rules.fractal > 0 ? kFewestSlicedFractal : kFewestSliced;
  return supports(kSlicedOptions, rules) && run.count >= fewest
             ? sliced_playouts(start, rules, run, isa, worker)
             : plain_playouts(start, rules, run, &worker);
}

// Threads far beyond the cores gain nothing, and would starve the one that polls.
int useful_threads(int wanted, std::uint64_t runs) {
  static const std::uint64_t most = 4 * std::uint64_t{std::thread::hardware_concurrency()};
  const std::uint64_t threads = std::min(static_cast<std::uint64_t>(wanted), runs);
  return static_cast<int>(most == 0 ? threads : std::min(threads, most));
}

}  // namespace

PlayoutResult run_playouts(const Tree& tree, std::uint64_t first, std::uint64_t games,
                           const PlayoutOptions& options, Isa isa) {
  require_between("threads", options.threads, 1, kMaxThreads);
  if (games > kMaxGames) {
    throw std::invalid_argument("games must be from 0 to " + std::to_string(kMaxGames) + ", not " +
                                std::to_string(games));
  }
  const Snapshot snapshot(tree);
  PlayoutResult total;
  if (games == 0 || tree.is_over()) {
    add_results(total, snapshot.state().result.winner, games);
    return total;
  }

  if (is_quick(tree, games)) {
    return plain_playouts(snapshot.state(), tree.rules(), {options.seed, first, games}, nullptr);
  }

  const std::uint64_t run_size =
      games_in_a_run(tree.rules(), games, useful_threads(options.threads, games));
  const int threads = useful_threads(options.threads, (games + run_size - 1) / run_size);
  std::atomic<std::uint64_t> handed_out = 0;
  std::mutex total_mutex;
  run_workers(threads, options.poll, [&](Worker& worker) {
    PlayoutResult share;
    for (std::uint64_t done = 0; (done = handed_out.fetch_add(run_size)) < games;) {
      worker.check();
      const GameRun run{options.seed, first + done, std::min(run_size, games - done)};
      share += play_run(snapshot.state(), tree.rules(), run, isa, worker);
    }
    const std::scoped_lock lock(total_mutex);
    total += share;
  });
  return total;
}

void play_randomly(Tree& tree, std::uint64_t seed) {
  GameStream stream(seed, 0);
  while (!tree.is_over()) {
    int moves = 0;
    tree.for_each_allowed_board([&](NodeId, int, Mask cells) { moves += size_of(cells); });
    int rank = stream.rank_below(moves);
    Place chosen{};
    tree.for_each_allowed_board([&](NodeId node, int board, Mask cells) {
      if (0 <= rank && rank < size_of(cells)) {
        chosen = place_at(node, board, one_game::kMemberOfRank[cells][rank]);
      }
      rank -= size_of(cells);
    });
    tree.play(chosen);
  }
}

}  // namespace detail

PlayoutResult playouts(const Board& board, std::uint64_t games, const PlayoutOptions& options) {
  return detail::run_playouts(board.tree(), 0, games, options);
}

}  // namespace supertris
