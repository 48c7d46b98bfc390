// The learned evaluation: an expert for each family of rules, in integers. weights.hpp has its
// shape.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "platform/isa.hpp"
#include "search/weights.hpp"

namespace supertris::detail {

// This integer stands for 1 in every weight and every unit. So a score is the log-odds of winning,
// times this.
inline constexpr int kScaleBits = 10;
inline constexpr int kScoreScale = 1 << kScaleBits;

template <int Size>
struct alignas(32) Units {
  std::array<std::int16_t, Size> values;
};

// For each pair of inputs and each output, the two weights: the order that multiply-add
// instructions need.
template <int Inputs, int Outputs>
struct Layer {
  std::array<Units<2 * Outputs>, Inputs / 2> values;
};

using Expert = WeightsOf<Layer, Units>;

class Network {
 public:
  // Reads a file's bytes. Throws std::invalid_argument if they are not this architecture's weights.
  explicit Network(std::span<const std::uint8_t> file, Isa isa = active_isa());

  // The bytes of the network that is built into the library, and that network.
  static std::span<const std::uint8_t> built_in_file();
  static const Network& built_in();

  [[nodiscard]] const Expert& expert_for(const Rules& rules) const {
    return experts_[static_cast<std::size_t>(speciality_of(AnyVariant{rules}))];
  }

  // The instruction set to compute with. All give the same numbers.
  [[nodiscard]] Isa isa() const { return isa_; }

 private:
  std::vector<Expert> experts_;
  Isa isa_;
};

}  // namespace supertris::detail
