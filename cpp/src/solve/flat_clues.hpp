// The clues of a flat duel: how near each side is to each square and line, and where the moves
// lead.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "solve/clues.hpp"
#include "solve/flat_duel.hpp"

namespace supertris::detail {

struct FlatClues {
  using Duel = FlatDuel;

  // What a square means to a side's lines: it is on none, on some, on all, or the last of one.
  static constexpr int kRoles = 4;

  // The constructor gives the meaning of each dimension.
  using SquareRows = ClueRows<0, kProgressSteps, kProgressSteps, kRoles * kRoles>;
  using LineRows = ClueRows<SquareRows::kEnd, 2, kKindsOfLine>;
  using TargetRows = ClueRows<LineRows::kEnd, 2, SquareRows::kEnd + 1>;
  using ChoiceRows = ClueRows<TargetRows::kEnd, 2, 32>;
  using DestinationRows = ClueRows<ChoiceRows::kEnd, 2, 8, 6, 6>;
  using EffectRows = ClueRows<DestinationRows::kEnd, 2, 2, 4, 4, 4>;
  using ThreatRows = ClueRows<EffectRows::kEnd, 2, 4, 4, 10>;
  using LengthRows = ClueRows<ThreatRows::kEnd, 2, 56>;
  using RuleRows = ClueRows<LengthRows::kEnd, 2, 2, 2>;
  using CountRows = ClueRows<RuleRows::kEnd, 2, 10, 10>;

  static constexpr int kRows = CountRows::kEnd;
  static constexpr int kCount = 9 + 2 * 8 + 9;
  static constexpr int kHeads = 2;  // By the mover.

  static std::span<const std::uint8_t> built_in_file();

  explicit FlatClues(const FlatDuel& duel);

  std::array<std::uint16_t, kCount> rows;
  int head;
};

}  // namespace supertris::detail
