#include "batch/batch.hpp"

#include <array>
#include <cstring>

#include "board/key.hpp"
#include "board/variant.hpp"

namespace supertris::detail {
namespace {

// A mask as nine bytes of 0 or 1, padded so that no entry straddles two cache lines.
alignas(64) constexpr auto kFlags = [] {
  std::array<std::array<std::uint8_t, 16>, 512> table{};
  for (Mask mask = 0; mask <= kAll; ++mask) {
    for (const int member : Members(mask)) table[mask][member] = 1;
  }
  return table;
}();

// A board's three rows, nine bits apart. Three boards side by side, shifted by 0, 3 and 6, then
// make three whole rows of the game.
constexpr auto kRowsApart = tabulate<std::uint32_t>(
    [](Mask mask) { return (mask & kRows[0]) | (mask & kRows[1]) << 6 | (mask & kRows[2]) << 12; });

void write_flags(Mask mask, std::uint8_t* out) { std::memcpy(out, kFlags[mask].data(), 9); }

// One store instead of two. It spills seven bytes, so something must be written behind it later.
void spill_flags(Mask mask, std::uint8_t* out) { std::memcpy(out, kFlags[mask].data(), 16); }

SUPERTRIS_INLINE void spill_band(const std::uint16_t* boards, std::uint8_t* out) {
  const std::uint32_t rows =
      kRowsApart[boards[0]] | kRowsApart[boards[1]] << 3 | kRowsApart[boards[2]] << 6;
  spill_flags(rows & kAll, out);
  spill_flags(rows >> 9 & kAll, out + 9);
  spill_flags(rows >> 18, out + 18);
}

SUPERTRIS_INLINE void spill_plane(const std::array<std::uint16_t, 9>& marks, std::uint8_t* out) {
  spill_band(marks.data(), out);
  spill_band(marks.data() + 3, out + 27);
  spill_band(marks.data() + 6, out + 54);
}

// In pieces that compilers store directly: GCC makes one longer `memset` a slow `rep stos`.
SUPERTRIS_INLINE void clear_plane(std::uint8_t* out) {
  std::memset(out, 0, 48);
  std::memset(out + 48, 0, kActions - 48);
}

// Most games have one allowed board, so it pays to clear the plane and visit only those.
SUPERTRIS_INLINE void write_legal_plane(const Slot& slot, std::uint8_t* out) {
  constexpr std::array<std::uint8_t, 9> kCorners = {0, 3, 6, 27, 30, 33, 54, 57, 60};
  clear_plane(out);
  for (const int board : Members(slot.allowed)) {
    const std::uint8_t* const flags = kFlags[slot.game.empty_cells(board)].data();
    std::uint8_t* const corner = out + kCorners[board];
    std::memcpy(corner, flags, 3);
    std::memcpy(corner + 9, flags + 3, 3);
    std::memcpy(corner + 18, flags + 6, 3);
  }
}

// An action past 80 names a board past 8, which is never allowed.
bool is_legal(const Slot& slot, std::uint8_t action) {
  return contains(slot.allowed, action / 9) &&
         contains(slot.game.empty_cells(action / 9), action % 9);
}

bool is_stepped(const Slot& slot, std::uint8_t action) {
  return action != kPass && slot.allowed != 0;
}

template <class V>
void play_legal_actions(const V variant, const Step step) {
  for (std::size_t i = 0; i < step.games.size(); ++i) {
    Slot& slot = step.games[i];
    step.rewards[i] = 0;
    step.done[i] = false;
    if (!is_stepped(slot, step.actions[i])) continue;
    const int mover = slot.side;
    const int action = step.actions[i];
    const Effect effect = mark_cell(slot.game, variant, 0, mover, action / 9, action % 9);
    slot.allowed = static_cast<std::uint16_t>(effect.next);
    slot.side = static_cast<std::uint8_t>(mover ^ 1);
    slot.is_free = effect.is_free ? 1 : 0;
    if (!effect.result.is_open()) {
      step.done[i] = true;
      if (effect.result.winner != kNobody) step.rewards[i] = effect.result.winner == mover ? 1 : -1;
      step.finals[i] = slot;
      if (step.restart) slot = step.starts[i];
    }
  }
}

}  // namespace

void write_legal_masks(std::span<const Slot> games, std::uint8_t* out) {
  for (const Slot& slot : games) {
    clear_plane(out);
    for (const int board : Members(slot.allowed)) {
      write_flags(slot.game.empty_cells(board), out + std::ptrdiff_t{9} * board);
    }
    out += kActions;
  }
}

void write_observations(std::span<const Slot> games, std::uint8_t* out) {
  for (const Slot& slot : games) {
    spill_plane(slot.game.marks[slot.side], out);
    spill_plane(slot.game.marks[slot.side ^ 1], out + kActions);
    write_legal_plane(slot, out + 2 * kActions);
    out += kPlanes * kActions;
  }
}

void write_keys(const Rules& rules, std::span<const Slot> games, std::uint64_t* out) {
  const std::uint32_t code = code_of(rules);
  for (const Slot& slot : games) {
    const int target =
        slot.is_free != 0 || slot.allowed == 0 ? Target::kFree : lowest(slot.allowed);
    *out++ = position_key(code, slot.game, slot.side, target);
  }
}

std::optional<std::size_t> play_step(const Rules& rules, const Step& step) {
  assert(rules.fractal == 0);
  for (std::size_t i = 0; i < step.games.size(); ++i) {
    const Slot& slot = step.games[i];
    if (!is_legal(slot, step.actions[i]) && is_stepped(slot, step.actions[i])) return i;
  }
  with_variant<option::kMajority | option::kFreedom | option::kSudoku>(
      rules, [&](const auto variant) { play_legal_actions(variant, step); });
  return std::nullopt;
}

}  // namespace supertris::detail
