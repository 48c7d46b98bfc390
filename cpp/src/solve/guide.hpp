// The guide of each kind of duel: a forecaster, fed with that kind's clues.
#pragma once

#include <cstdint>
#include <span>

#include "solve/flat_clues.hpp"
#include "solve/forecaster.hpp"
#include "solve/sudoku_clues.hpp"

namespace supertris::detail {

// `Clues` is FlatClues or SudokuClues.
template <class Clues>
class Guide {
 public:
  explicit Guide(std::span<const std::uint8_t> file)
      : forecaster_(file, Clues::kRows, Clues::kHeads) {}

  static const Guide& built_in() {
    // Never destroyed: another thread may still be solving while the process exits.
    static const Guide& guide = *new Guide(Clues::built_in_file());
    return guide;
  }

  [[nodiscard]] SUPERTRIS_INLINE Forecast forecast(const typename Clues::Duel& duel) const {
    const Clues clues(duel);
    return forecaster_.forecast(clues.rows, clues.head);
  }

 private:
  Forecaster forecaster_;
};

}  // namespace supertris::detail
