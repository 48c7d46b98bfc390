// Sharing playouts between threads.
#pragma once

#include <cstdint>

#include "board/tree.hpp"
#include "platform/isa.hpp"
#include "playout/kernel.hpp"
#include "supertris/playouts.hpp"

namespace supertris::detail {

// Whether the games take microseconds, and so need no threads and no polling.
inline bool is_quick(const Tree& tree, std::uint64_t games) {
  return games < kFewestSliced && !tree.variant().ties_nest(0);
}

// Like `playouts`, from game number `first` on, which must be a multiple of kBlockGames.
PlayoutResult run_playouts(const Tree& tree, std::uint64_t first, std::uint64_t games,
                           const PlayoutOptions& options, Isa isa = active_isa());

// Plays uniformly random moves to the end of the game, and keeps them in its history.
void play_randomly(Tree& tree, std::uint64_t seed);

}  // namespace supertris::detail
