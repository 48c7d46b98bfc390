#include "batch/batch.hpp"

#include <array>
#include <cstring>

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

template <class CellsOf>
SUPERTRIS_INLINE void write_plane(CellsOf cells_of, std::uint8_t* out) {
  for (int left = 0; left < 9; left += 3) {
    const std::uint32_t rows = kRowsApart[cells_of(left)] | kRowsApart[cells_of(left + 1)] << 3 |
                               kRowsApart[cells_of(left + 2)] << 6;
    for (int row = 0; row < 3; ++row, out += 9) write_flags(rows >> 9 * row & kAll, out);
  }
}

// Without a branch, because no predictor can guess the playable boards of unrelated games.
Mask legal_cells(const Slot& slot, int board) {
  return slot.game.empty_cells(board) & (0U - (slot.playable >> board & 1U));
}

bool is_legal(const Slot& slot, std::uint8_t action) {
  return action < kActions && contains(legal_cells(slot, action / 9), action % 9);
}

template <class V>
void play_legal_actions(const V variant, const Step step) {
  for (std::size_t i = 0; i < step.games.size(); ++i) {
    Slot& slot = step.games[i];
    const int mover = slot.side;
    const int action = step.actions[i];
    const Effect effect = mark_cell(slot.game, variant, 0, mover, action / 9, action % 9);
    slot.playable = static_cast<std::uint16_t>(effect.next);
    slot.side = static_cast<std::uint8_t>(mover ^ 1);
    slot.is_free = effect.is_free ? 1 : 0;
    step.rewards[i] = 0;
    step.done[i] = !effect.result.is_open();
    if (!effect.result.is_open()) {
      if (effect.result.winner != kNobody) step.rewards[i] = effect.result.winner == mover ? 1 : -1;
      step.finals[i] = slot;
      slot = step.starts[i];
    }
  }
}

}  // namespace

void write_legal_masks(std::span<const Slot> games, std::uint8_t* out) {
  for (const Slot& slot : games) {
    for (int board = 0; board < 9; ++board, out += 9) write_flags(legal_cells(slot, board), out);
  }
}

void write_observations(std::span<const Slot> games, std::uint8_t* out) {
  for (const Slot& slot : games) {
    const auto& mine = slot.game.marks[slot.side];
    const auto& theirs = slot.game.marks[slot.side ^ 1];
    write_plane([&](int board) { return mine[board]; }, out);
    write_plane([&](int board) { return theirs[board]; }, out + kActions);
    write_plane([&](int board) { return legal_cells(slot, board); }, out + 2 * kActions);
    out += kPlanes * kActions;
  }
}

std::optional<std::size_t> play_step(const Rules& rules, const Step& step) {
  for (std::size_t i = 0; i < step.games.size(); ++i) {
    if (!is_legal(step.games[i], step.actions[i])) return i;
  }
  with_variant(rules, [&](const auto variant) {
    if constexpr (!decltype(variant)::kFractal) play_legal_actions(variant, step);
  });
  return std::nullopt;
}

}  // namespace supertris::detail
