// Playing random games to their end.
#pragma once

#include <cstdint>
#include <functional>

#include "supertris/board.hpp"

namespace supertris {

struct PlayoutOptions {
  std::uint64_t seed = 0;
  int threads = 1;
  /// Called on the calling thread about 20 times a second. Throw from it to abandon the games.
  std::function<void()> poll{};
};

struct PlayoutResult {
  std::uint64_t x_wins = 0;
  std::uint64_t o_wins = 0;
  std::uint64_t draws = 0;
  std::uint64_t plies = 0;  ///< The moves played in all games together.

  [[nodiscard]] std::uint64_t games() const { return x_wins + o_wins + draws; }

  PlayoutResult& operator+=(const PlayoutResult& other) {
    x_wins += other.x_wins;
    o_wins += other.o_wins;
    draws += other.draws;
    plies += other.plies;
    return *this;
  }

  friend bool operator==(const PlayoutResult&, const PlayoutResult&) = default;
};

/// Plays `games` games from the position, each move uniform among the legal ones. Game i depends
/// only on the seed and i, so within a release the result is the same on any CPU and any number of
/// threads. Throws std::invalid_argument above kMaxGames or kMaxThreads.
PlayoutResult playouts(const Board& board, std::uint64_t games, const PlayoutOptions& options = {});

}  // namespace supertris
