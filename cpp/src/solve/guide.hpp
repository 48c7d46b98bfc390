// A very small network that guesses who wins a duel, and how much work the proof will be.
//
// Its hidden layer is a ReLU of the sum of one row of weights for each clue.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>

#include "solve/clues.hpp"

namespace supertris::detail {

// Logarithms to base 2, times kLogScale.
inline constexpr int kLogScale = 256;

// For the side to move.
struct Forecast {
  int odds;          // Of winning.
  int work_if_lost;  // The nodes that the proof will take.
  int work_if_won;
};

class Guide {
 public:
  static constexpr int kUnits = 32;

  // Reads a file's bytes. Throws std::invalid_argument if they are not this architecture's weights.
  explicit Guide(std::span<const std::uint8_t> file);

  // The bytes of the guide that is built into the library, and that guide.
  static std::span<const std::uint8_t> built_in_file();
  static const Guide& built_in();

  [[nodiscard]] Forecast forecast(const Patterns& patterns, const Duel& duel) const;

 private:
  struct alignas(64) Units {
    std::array<std::int16_t, kUnits> values;
  };

  // In the order of the file, which train/guide/model.py writes.
  struct Weights {
    std::array<Units, kClueRows> rows;
    std::array<std::array<Units, 3>, 2> heads;  // By the mover, then as in a Forecast.
    std::array<std::array<std::int16_t, 3>, 2> offsets;
  };

  std::unique_ptr<Weights> weights_;
};

}  // namespace supertris::detail
