// The 64-bit keys of positions. Users store them, so these definitions never change.
#pragma once

#include <cstdint>

#include "board/tree.hpp"

namespace supertris::detail {

// A hash of the rules' code and then of the position's text, in little-endian words of eight bytes.
std::uint64_t position_key(const Tree& tree);

// The same for a game with nothing nested, and its target board or Target::kFree.
std::uint64_t position_key(std::uint32_t code, const Game& game, int side, int target);

// The least of the keys of the position's eight images.
std::uint64_t canonical_key(const Tree& tree);

}  // namespace supertris::detail
