#include "search/network.hpp"

#include <algorithm>
#include <string_view>

#include "platform/weights_file.hpp"

namespace supertris::detail {
namespace {

constexpr std::string_view kHeader = "supertris-net-1\n";

// The portable "vector" is one number, and the compiler vectorises the loops over it.
namespace network_portable {

using Vector = std::int16_t;
using Total = std::uint32_t;  // Unsigned, to wrap as the vector code does.
constexpr int kHeld = kHidden;

Vector add(Vector a, Vector b) { return static_cast<Vector>(a + b); }
Vector subtract(Vector a, Vector b) { return static_cast<Vector>(a - b); }
Vector clipped(Vector a) { return std::clamp<Vector>(a, 0, kRowScale); }
std::int32_t sum_of(Total total) { return static_cast<std::int32_t>(total); }

Total add_squares(Total total, Vector value, Vector weight) {
  return total + static_cast<Total>(static_cast<Vector>(value * weight) * value);
}

#include "search/network.inl"

}  // namespace network_portable
}  // namespace

Network::Network(std::span<const std::uint8_t> file, [[maybe_unused]] Isa isa)
    : weights_(std::make_unique<Weights>()),
      kernels_{network_portable::update, network_portable::activate} {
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
