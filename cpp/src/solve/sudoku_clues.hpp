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

  // The constructor gives the meaning of each dimension.
  using AccessRows = ClueRows<0, 2, 9, 8, 6>;
  using SquareRows = ClueRows<AccessRows::kEnd, kProgressSteps, kProgressSteps, 3, 3>;
  using BalanceRows = ClueRows<SquareRows::kEnd, 6, 6, 2, 2, 2>;
  using DestinationRows = ClueRows<BalanceRows::kEnd, 4, 8, 3, 3>;
  using LineRows = ClueRows<DestinationRows::kEnd, 2, kKindsOfLine>;
  using RoomRows = ClueRows<LineRows::kEnd, 2, 4, 36>;
  using SafeRows = ClueRows<RoomRows::kEnd, 2, 41>;
  using TargetRows = ClueRows<SafeRows::kEnd, kProgressSteps, kProgressSteps, 3>;
  using ChoiceRows = ClueRows<TargetRows::kEnd, 2, 24>;
  using ThreatRows = ClueRows<ChoiceRows::kEnd, 4, 4, 10>;
  using LengthRows = ClueRows<ThreatRows::kEnd, 32, 2>;
  using RuleRows = ClueRows<LengthRows::kEnd, 2, kMaxSudoku, 2, 2>;

  static constexpr int kRows = RuleRows::kEnd;
  static constexpr int kCount = 5 * 9 + 2 * (8 + 6 + 1) + 5;
  static constexpr int kHeads = 4;  // For limits up to 2, for 3, for 4, and for the rest.

  static std::span<const std::uint8_t> built_in_file();

  explicit SudokuClues(const SudokuDuel& duel);

  std::array<std::uint16_t, kCount> rows;
  int head;
};

}  // namespace supertris::detail
