#include "solve/guide.hpp"

#include <algorithm>
#include <bit>
#include <string_view>

#include "platform/lanes.hpp"
#include "platform/weights_file.hpp"

namespace supertris::detail {
namespace guide_lanes {
#include "platform/lanes_portable.inl"
}  // namespace guide_lanes

namespace {

constexpr std::string_view kHeader = "supertris-guide-1\n";
// The integer that stands for 1 in a row. In a head and in an offset it is kLogScale.
constexpr int kUnitScale = 512;

}  // namespace

Guide::Guide(std::span<const std::uint8_t> file) : weights_(std::make_unique<Weights>()) {
  read_weights(file, kHeader, weights_->rows, weights_->heads, weights_->offsets);
}

const Guide& Guide::built_in() {
  // Never destroyed: another thread may still be solving while the process exits.
  static const Guide& guide = *new Guide(built_in_file());
  return guide;
}

// Training keeps the weights small enough that no sum here overflows.
Forecast Guide::forecast(const Patterns& patterns, const Duel& duel) const {
  // Left to itself, GCC does not vectorise this sum.
  using Vectors = std::array<guide_lanes::Lanes, kUnits / guide_lanes::kLanes>;
  Vectors sums{};
  for (const int clue : clues_of(patterns, duel)) {
    const auto row = std::bit_cast<Vectors>(weights_->rows[clue]);
    for (std::size_t i = 0; i < sums.size(); ++i) sums[i] = sums[i] + row[i];
  }
  auto hidden = std::bit_cast<Units>(sums);
  for (std::int16_t& value : hidden.values) value = std::max<std::int16_t>(value, 0);
  const auto output = [&](int index) {
    const Units& head = weights_->heads[duel.mover()][index];
    int total = 0;
    SUPERTRIS_KEEP_LOOP
    for (int i = 0; i < kUnits; ++i) total += hidden.values[i] * head.values[i];
    return total / kUnitScale + weights_->offsets[duel.mover()][index];
  };
  return {output(0), output(1), output(2)};
}

}  // namespace supertris::detail
