#include "solve/forecaster.hpp"

#include <cstring>

#include "platform/isa.hpp"
#include "platform/lanes.hpp"
#include "platform/weights_file.hpp"

#if SUPERTRIS_HAS_AVX2
#include <immintrin.h>
#endif

namespace supertris::detail {

namespace forecaster_portable {
#include "platform/lanes_portable.inl"
#include "solve/forecaster.inl"
}  // namespace forecaster_portable

#if SUPERTRIS_HAS_AVX2
SUPERTRIS_BEGIN_AVX2
namespace forecaster_avx2 {
#include "platform/lanes_avx2.inl"
#include "solve/forecaster.inl"  // NOLINT(readability-duplicate-include)
}  // namespace forecaster_avx2
SUPERTRIS_END_TARGET
#endif

Forecaster::Forecaster(std::span<const std::uint8_t> file, int rows, int heads)
    : rows_(rows), heads_(heads), offsets_(heads), outputs_(forecaster_portable::outputs) {
  read_weights(file, "supertris-guide-1\n", rows_, heads_, offsets_);
#if SUPERTRIS_HAS_AVX2
  if (active_isa() >= Isa::kAvx2) outputs_ = forecaster_avx2::outputs;
#endif
}

Forecast Forecaster::forecast(std::span<const std::uint16_t> clues, int head) const {
  // The integer that stands for 1 in a row. In a head and in an offset it is kLogScale.
  constexpr int kUnitScale = 512;
  const Outputs totals = outputs_(rows_.data(), clues, heads_[head]);
  const auto output = [&](int index) { return totals[index] / kUnitScale + offsets_[head][index]; };
  return {output(0), output(1), output(2)};
}

}  // namespace supertris::detail
