// The vector types of each instruction set, and then evaluator.inl.
#include "search/evaluator.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#if SUPERTRIS_HAS_AVX2
#include <immintrin.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

namespace supertris::detail {
namespace {

constexpr int kHalf = kScoreScale / 2;

namespace evaluator_portable {

#ifdef __wasm_simd128__
using Vector = v128_t;
using Total = v128_t;

Vector load(const std::int16_t* from) { return wasm_v128_load(from); }
void store(std::int16_t* to, Vector a) { wasm_v128_store(to, a); }
Vector repeated_pair(const std::int16_t* from) { return wasm_v128_load32_splat(from); }
Vector add(Vector a, Vector b) { return wasm_i16x8_add(a, b); }
Vector subtract(Vector a, Vector b) { return wasm_i16x8_sub(a, b); }

Vector clamped(Vector a) {
  return wasm_i16x8_min(wasm_i16x8_max(a, Vector{}), wasm_i16x8_splat(kScoreScale));
}

Total multiply_add(Total total, Vector a, Vector b) {
  return wasm_i32x4_add(total, wasm_i32x4_dot_i16x8(a, b));
}

Vector rescaled(Total low, Total high) {
  const auto shifted = [](Total total) {
    return wasm_i32x4_shr(wasm_i32x4_add(total, wasm_i32x4_splat(kHalf)), kScaleBits);
  };
  return wasm_i16x8_narrow_i32x4(shifted(low), shifted(high));
}

// A bit for each pair of units.
template <int Size>
SUPERTRIS_INLINE std::uint64_t nonzero_pairs(const Units<Size>& units) {
  static_assert(Size <= 128);
  const auto four = [&](int first) { return wasm_i32x4_ne(load(&units.values[first]), Vector{}); };
  std::uint64_t pairs = 0;
  SUPERTRIS_UNROLL
  for (int i = 0; i < Size; i += 16) {
    const int eight = wasm_i16x8_bitmask(wasm_i16x8_narrow_i32x4(four(i), four(i + 8)));
    pairs |= static_cast<std::uint64_t>(eight) << i / 2;
  }
  return pairs;
}

std::int32_t sum_of(Total total) {
  total = wasm_i32x4_add(total, wasm_i32x4_shuffle(total, total, 2, 3, 0, 1));
  total = wasm_i32x4_add(total, wasm_i32x4_shuffle(total, total, 1, 0, 3, 2));
  return wasm_i32x4_extract_lane(total, 0);
}
#else
// The portable "vector" is one pair of numbers, and the compiler vectorises the loops over it.
using Vector = std::array<std::int16_t, 2>;
using Total = std::uint32_t;  // Unsigned, to wrap as the vector code does.

Vector pair(int a, int b) { return {static_cast<std::int16_t>(a), static_cast<std::int16_t>(b)}; }
Vector load(const std::int16_t* from) { return {from[0], from[1]}; }
void store(std::int16_t* to, Vector a) { to[0] = a[0], to[1] = a[1]; }
Vector repeated_pair(const std::int16_t* from) { return load(from); }
Vector add(Vector a, Vector b) { return pair(a[0] + b[0], a[1] + b[1]); }
Vector subtract(Vector a, Vector b) { return pair(a[0] - b[0], a[1] - b[1]); }
std::int32_t sum_of(Total total) { return static_cast<std::int32_t>(total); }

Total multiply_add(Total total, Vector a, Vector b) {
  return total + static_cast<Total>(a[0] * b[0]) + static_cast<Total>(a[1] * b[1]);
}

Vector clamped(Vector a) {
  const auto clamp = [](std::int16_t x) { return std::clamp<std::int16_t>(x, 0, kScoreScale); };
  return {clamp(a[0]), clamp(a[1])};
}

Vector rescaled(Total low, Total high) {
  const auto narrow = [](Total x) {
    return std::clamp(sum_of(x + kHalf) >> kScaleBits, -32'768, 32'767);
  };
  return pair(narrow(low), narrow(high));
}
#endif

#include "search/evaluator.inl"

}  // namespace evaluator_portable

#if SUPERTRIS_HAS_AVX2
SUPERTRIS_BEGIN_AVX2
namespace evaluator_avx2 {

using Vector = __m256i;
using Total = __m256i;

SUPERTRIS_INLINE Vector load(const std::int16_t* from) {
  return _mm256_load_si256(reinterpret_cast<const Vector*>(from));
}

SUPERTRIS_INLINE void store(std::int16_t* to, Vector a) {
  _mm256_store_si256(reinterpret_cast<Vector*>(to), a);
}

SUPERTRIS_INLINE Vector repeated_pair(const std::int16_t* from) {
  std::int32_t both = 0;
  std::memcpy(&both, from, sizeof both);
  return _mm256_set1_epi32(both);
}

SUPERTRIS_INLINE Vector add(Vector a, Vector b) { return _mm256_add_epi16(a, b); }
SUPERTRIS_INLINE Vector subtract(Vector a, Vector b) { return _mm256_sub_epi16(a, b); }

SUPERTRIS_INLINE Vector clamped(Vector a) {
  return _mm256_min_epi16(_mm256_max_epi16(a, Vector{}), _mm256_set1_epi16(kScoreScale));
}

SUPERTRIS_INLINE Total multiply_add(Total total, Vector a, Vector b) {
  return _mm256_add_epi32(total, _mm256_madd_epi16(a, b));
}

// Packing works within each half of a register, so the quarters must then be put in order.
SUPERTRIS_INLINE Vector rescaled(Total low, Total high) {
  const Total half = _mm256_set1_epi32(kHalf);
  return _mm256_permute4x64_epi64(
      _mm256_packs_epi32(_mm256_srai_epi32(_mm256_add_epi32(low, half), kScaleBits),
                         _mm256_srai_epi32(_mm256_add_epi32(high, half), kScaleBits)),
      0b11011000);
}

SUPERTRIS_INLINE std::int32_t sum_of(Total total) {
  __m128i sum = _mm_add_epi32(_mm256_castsi256_si128(total), _mm256_extracti128_si256(total, 1));
  sum = _mm_add_epi32(sum, _mm_shuffle_epi32(sum, 0b01001110));
  return _mm_cvtsi128_si32(_mm_add_epi32(sum, _mm_shuffle_epi32(sum, 0b10110001)));
}

#include "search/evaluator.inl"  // NOLINT(readability-duplicate-include)

}  // namespace evaluator_avx2
SUPERTRIS_END_TARGET
#endif

}  // namespace

Evaluator::Evaluator(const Network& network, const Rules& rules)
    : expert_(&network.expert_for(rules)),
      kernels_{evaluator_portable::refresh, evaluator_portable::update,
               evaluator_portable::evaluate} {
#if SUPERTRIS_HAS_AVX2
  if (network.isa() != Isa::kScalar) {
    kernels_ = {evaluator_avx2::refresh, evaluator_avx2::update, evaluator_avx2::evaluate};
  }
#endif
}

}  // namespace supertris::detail
