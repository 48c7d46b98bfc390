#include "search/network.hpp"

#include <algorithm>
#include <string_view>

#include "platform/weights_file.hpp"

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

namespace supertris::detail {
namespace {

constexpr std::string_view kHeader = "supertris-net-1\n";

namespace network_portable {

#ifdef __wasm_simd128__
using Vector = v128_t;
using Total = v128_t;
constexpr int kHeld = 8;  // On x86-64, V8 leaves a module fewer than 16 registers.

Vector add(Vector a, Vector b) { return wasm_i16x8_add(a, b); }
Vector subtract(Vector a, Vector b) { return wasm_i16x8_sub(a, b); }

Vector clipped(Vector a) {
  return wasm_i16x8_min(wasm_i16x8_max(a, Vector{}), wasm_i16x8_splat(kRowScale));
}

Total add_squares(Total total, Vector values, Vector weights) {
  return wasm_i32x4_add(total, wasm_i32x4_dot_i16x8(wasm_i16x8_mul(values, weights), values));
}

std::int32_t sum_of(Total total) {
  total = wasm_i32x4_add(total, wasm_i32x4_shuffle(total, total, 2, 3, 0, 1));
  total = wasm_i32x4_add(total, wasm_i32x4_shuffle(total, total, 1, 0, 3, 2));
  return wasm_i32x4_extract_lane(total, 0);
}
#else
// The portable "vector" is one number, and the compiler vectorises the loops over it.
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
#endif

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
