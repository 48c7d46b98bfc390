// The clues of a duel under `sudoku`. Most tell how soon a side will run out of safe cells.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "solve/clues.hpp"
#include "solve/sudoku_duel.hpp"
#include "supertris/limits.hpp"

namespace supertris::detail {

struct SudokuClues {
  using Duel = SudokuDuel;

  // sudoku_clues.inl gives the meaning of each dimension.
  using AccessRows = ClueRows<0, 2, 9, 8, 6>;
  using EscapeRows = ClueRows<AccessRows::kEnd, 2, 6, 5, 4, 3>;
  using SquareRows = ClueRows<EscapeRows::kEnd, kProgressSteps, kProgressSteps, 3, 3>;
  using DestinationRows = ClueRows<SquareRows::kEnd, 4, 8, 3, 3, 2>;
  using LineRows = ClueRows<DestinationRows::kEnd, 2, 6, 4, 3>;
  using NearLineRows = ClueRows<LineRows::kEnd, 2, 5, 4, 3>;
  using RoomRows = ClueRows<NearLineRows::kEnd, 2, 4, 36>;
  using SiegeRows = ClueRows<RoomRows::kEnd, 2, 13, 4, 4, 2>;
  using SafeRows = ClueRows<SiegeRows::kEnd, 2, 41>;
  using LengthRows = ClueRows<SafeRows::kEnd, 36, 2>;
  using ThreatRows = ClueRows<LengthRows::kEnd, 4, 4, 10>;
  using RuleRows = ClueRows<ThreatRows::kEnd, 2, kMaxSudoku, 2, 2>;
  using ChoiceRows = ClueRows<RuleRows::kEnd, 24, 2>;
  using TargetRows = ClueRows<ChoiceRows::kEnd, kProgressSteps, kProgressSteps, 3>;
  using TargetAccessRows = ClueRows<TargetRows::kEnd, 9, 8, 3>;
  using TargetEscapeRows = ClueRows<TargetAccessRows::kEnd, 6, 5, 4, 3>;

  static constexpr int kRows = TargetEscapeRows::kEnd;
  static constexpr int kCount = 6 * 9 + 2 * (2 + 2 * 6 + 1) + 7;
  static constexpr int kHeads = 4;  // For limits up to 2, for 3, for 4, and for the rest.

  static std::span<const std::uint8_t> built_in_file();

  explicit SudokuClues(const SudokuDuel& duel);

  std::array<std::uint16_t, kCount> rows;
  int head;
};

}  // namespace supertris::detail
