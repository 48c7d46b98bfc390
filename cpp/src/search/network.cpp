#include "search/network.hpp"

#include <algorithm>
#include <string_view>

#include "platform/weights_file.hpp"

namespace supertris::detail {
namespace {

constexpr std::string_view kHeader = "supertris-net-1\n";

void update(const Weights& weights, const Accumulators& before, const Changes& changes,
            Accumulators& after) {
  for (int viewer = 0; viewer < 2; ++viewer) {
    Row sum = before[viewer];
    const auto add = [&](int feature, int sign) {
      const Row& row = row_for(weights, viewer, feature);
      for (int i = 0; i < kHidden; ++i) {
        sum.values[i] = static_cast<std::int16_t>(sum.values[i] + sign * row.values[i]);
      }
    };
    for (int i = 0; i < changes.additions; ++i) add(changes.added[i], 1);
    for (int i = 0; i < changes.removals; ++i) add(changes.removed[i], -1);
    after[viewer] = sum;
  }
}

std::int32_t activate(const Row& mover, const Row& other, const std::array<Row, 2>& target,
                      const std::array<Row, 2>& head) {
  std::uint32_t total = 0;  // Unsigned, to wrap as the vector code would.
  for (int half = 0; half < 2; ++half) {
    const Row& sums = half == 0 ? mover : other;
    for (int i = 0; i < kHidden; ++i) {
      const std::int16_t value = std::clamp<std::int16_t>(
          static_cast<std::int16_t>(sums.values[i] + target[half].values[i]), 0, kRowScale);
      const auto weighted = static_cast<std::int16_t>(value * head[half].values[i]);
      total += static_cast<std::uint32_t>(weighted * value);
    }
  }
  return static_cast<std::int32_t>(total);
}

}  // namespace

Network::Network(std::span<const std::uint8_t> file, [[maybe_unused]] Isa isa)
    : weights_(std::make_unique<Weights>()), kernels_{detail::update, activate} {
  read_weights(file, kHeader, weights_->features, weights_->targets, weights_->biases,
               weights_->heads, weights_->offsets);
#if SUPERTRIS_HAS_AVX2
  if (isa == Isa::kAvx2) kernels_ = avx2_network_kernels();
  if (isa == Isa::kAvx512) kernels_ = avx512_network_kernels();
#endif
}

const Network& Network::built_in() {
  // Never destroyed: another thread may still be searching while the process exits.
  static const Network& network = *new Network(built_in_file());
  return network;
}

void Network::refresh(const Features& features, unsigned flags, Accumulators& sums) const {
  Changes changes;
  changes.compare(Features{}, features);
  update({weights_->biases[flags], weights_->biases[flags]}, changes, sums);
}

}  // namespace supertris::detail
