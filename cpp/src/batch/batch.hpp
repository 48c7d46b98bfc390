// Many flat games, stepped together. The caller owns every array, and nothing here allocates.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "board/game.hpp"

namespace supertris::detail {

// One game of a batch. `SLOT` in python/supertris/_backend/slots.py is the same layout as a
// NumPy type.
struct Slot {
  Game game;
  std::uint16_t allowed = kAll;  // Boards; none once the game is over.
  std::uint8_t side = 0;
  std::uint8_t is_free = 1;  // Tells a free move with one board left from being sent there.
};
static_assert(sizeof(Slot) == 48);

inline constexpr std::size_t kActions = 81;
inline constexpr std::size_t kPlanes = 3;

// Writes kActions flags a game, by `9 * board + cell`.
void write_legal_masks(std::span<const Slot> games, std::uint8_t* out);

// Writes kPlanes planes a game, by row and column: the mover's marks, the other's, the legal cells.
void write_observations(std::span<const Slot> games, std::uint8_t* out);

void write_keys(const Rules& rules, std::span<const Slot> games, std::uint64_t* out);

// The action that leaves a game alone.
inline constexpr std::uint8_t kPass = 255;

// The arrays of one step, each with an entry a game.
struct Step {
  std::span<Slot> games;
  const Slot* starts;
  Slot* finals;
  const std::uint8_t* actions;
  float* rewards;
  bool* done;
  bool restart = true;
};

// Plays an action in each game that is not over. One that ends is copied to `finals` and, with
// `restart`, replaced from `starts`. If an action is illegal, this changes nothing and returns the
// first such game.
std::optional<std::size_t> play_step(const Rules& rules, const Step& step);

}  // namespace supertris::detail
