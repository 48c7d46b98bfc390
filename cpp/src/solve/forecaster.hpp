// A very small network that guesses who wins a duel, and how much work the proof will be.
//
// Its hidden layer is a ReLU of the sum of one row of weights for each clue.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "solve/proof_numbers.hpp"

namespace supertris::detail {

class Forecaster {
 public:
  static constexpr int kUnits = 32;

  struct alignas(64) Units {
    std::array<std::int16_t, kUnits> values;
  };

  // The last layer: for each field of a Forecast, in their order.
  using Head = std::array<Units, 3>;
  using Outputs = std::array<int, 3>;

  // Reads a file's bytes. Throws std::invalid_argument if they are not weights of this shape.
  Forecaster(std::span<const std::uint8_t> file, int rows, int heads);

  [[nodiscard]] Forecast forecast(std::span<const std::uint16_t> clues, int head) const;

 private:
  // In the order of the file, which train/guide/model.py writes.
  std::vector<Units> rows_;
  std::vector<Head> heads_;
  std::vector<std::array<std::int16_t, 3>> offsets_;
  Outputs (*outputs_)(const Units* rows, std::span<const std::uint16_t> clues, const Head& head);
};

}  // namespace supertris::detail
