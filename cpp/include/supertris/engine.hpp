// Choosing a move, and proving a result.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "supertris/board.hpp"

namespace supertris {

namespace detail {
class EngineCore;
}

/// One move and what the engine expects to follow it.
struct Line {
  /// The expected result for the side to move, from -1 to 1. Exactly 1 or -1 only when proved.
  double score = 0;
  /// With a score of 1 or -1, these run to the end of the game.
  std::vector<Move> moves{};
};

struct SearchResult {
  /// The best move; nothing if the game is over.
  std::optional<Move> move{};
  /// The best line's score or, if the game is over, its result for the side to move.
  double score = 0;
  /// The best lines, best first.
  std::vector<Line> lines{};
  int depth = 0;
  std::uint64_t nodes = 0;
  double seconds = 0;
};

/// A search ends at the first limit that it reaches, or once it has proved a win or a loss. With no
/// limit it takes one second, or as much work as the engine's level allows. It always looks at
/// least one move ahead.
struct SearchOptions {
  /// Infinity searches until `Engine::stop`.
  std::optional<double> seconds{};
  std::optional<int> depth{};
  std::optional<std::uint64_t> nodes{};
  /// How many of the best moves get a line and a score of their own.
  int lines = 1;
  /// Called on the calling thread after each depth. With threads, the result may be a deeper one's.
  std::function<void(const SearchResult&)> on_progress{};
  /// Called on the calling thread about 20 times a second. Throw from either to abandon the search.
  std::function<void()> poll{};
  /// If there are any, only these first moves are searched. Each must be legal.
  std::vector<Move> moves{};
};

struct EngineOptions {
  /// From 1 to `kStrongestLevel`, each a fixed amount of work; nothing is full strength.
  std::optional<int> level{};
  int hash_mb = 32;
  int threads = 1;
  /// Chooses between equally good moves, and a level's mistakes. With one thread and no time limit,
  /// the same seed and the same searches give the same results.
  std::uint64_t seed = 0;
};

/// A player that keeps its table from one search to the next.
class Engine {
 public:
  explicit Engine(const EngineOptions& options = {});
  Engine(Engine&& other) noexcept;
  Engine& operator=(Engine&& other) noexcept;
  ~Engine();

  /// Throws std::runtime_error if the engine is already searching.
  SearchResult search(const Board& board, const SearchOptions& options = {});

  /// From any thread: makes the search under way, if there is one, return its best move so far.
  void stop();

 private:
  std::unique_ptr<detail::EngineCore> core_;
};

struct Solution {
  /// Who wins with best play; nothing for a draw.
  std::optional<Player> winner{};
  /// A move that achieves it; nothing if the game is over.
  std::optional<Move> move{};
  std::uint64_t nodes = 0;
};

struct SolveOptions {
  std::optional<double> seconds{};
  int hash_mb = 256;
  /// Called about 20 times a second. Throw from it to abandon the proof.
  std::function<void()> poll{};
  /// They share one table.
  int threads = 1;
  /// It gives up after about this many, on all threads together.
  std::optional<std::uint64_t> nodes{};
};

/// The exact result of the position; nothing if the time or the nodes ran out, or if a proof would
/// need a line of over 120 moves, as it can under `fractal`.
std::optional<Solution> solve(const Board& board, const SolveOptions& options = {});

/// Each move that forces a win within `within` moves of both sides, with the fewest that it needs.
/// `poll` is as for `solve`. Throws std::invalid_argument above kMaxWithin.
std::vector<std::pair<Move, int>> forced_wins(const Board& board, int within,
                                              const std::function<void()>& poll = {});

}  // namespace supertris
