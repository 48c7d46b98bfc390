// Sharing playouts between threads.
#pragma once

#include <cstdint>

#include "board/tree.hpp"
#include "platform/isa.hpp"
#include "supertris/playouts.hpp"

namespace supertris::detail {

// Like `playouts`, from game number `first` on, which must be a multiple of kBlockGames.
PlayoutResult run_playouts(const Tree& tree, std::uint64_t first, std::uint64_t games,
                           const PlayoutOptions& options, Isa isa = active_isa());

}  // namespace supertris::detail
