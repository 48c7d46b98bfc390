// The network's arithmetic on AVX2 and AVX-512: each one's vector type, and then network.inl.
#include "search/network.hpp"

#if SUPERTRIS_HAS_AVX2
#include <immintrin.h>

namespace supertris::detail {

constexpr int kHeld = 16;  // The number of AVX2 registers.

SUPERTRIS_BEGIN_AVX2
namespace network_avx2 {

using Vector = __m256i;
using Total = __m256i;

SUPERTRIS_INLINE Vector add(Vector a, Vector b) { return _mm256_add_epi16(a, b); }
SUPERTRIS_INLINE Vector subtract(Vector a, Vector b) { return _mm256_sub_epi16(a, b); }

SUPERTRIS_INLINE Vector clipped(Vector a) {
  return _mm256_min_epi16(_mm256_max_epi16(a, Vector{}), _mm256_set1_epi16(kRowScale));
}

// A head's weights are below 128, so value * weight fits in 16 bits, and one `madd` then squares.
SUPERTRIS_INLINE Total add_squares(Total total, Vector values, Vector weights) {
  return _mm256_add_epi32(total, _mm256_madd_epi16(_mm256_mullo_epi16(values, weights), values));
}

SUPERTRIS_INLINE std::int32_t sum_of(Total total) {
  __m128i sum = _mm_add_epi32(_mm256_castsi256_si128(total), _mm256_extracti128_si256(total, 1));
  sum = _mm_add_epi32(sum, _mm_shuffle_epi32(sum, 0b01001110));
  return _mm_cvtsi128_si32(_mm_add_epi32(sum, _mm_shuffle_epi32(sum, 0b10110001)));
}

#include "search/network.inl"

}  // namespace network_avx2
SUPERTRIS_END_TARGET

SUPERTRIS_BEGIN_AVX512
namespace network_avx512 {

using Vector = __m512i;
using Total = __m512i;

SUPERTRIS_INLINE Vector add(Vector a, Vector b) { return _mm512_add_epi16(a, b); }
SUPERTRIS_INLINE Vector subtract(Vector a, Vector b) { return _mm512_sub_epi16(a, b); }

SUPERTRIS_INLINE Vector clipped(Vector a) {
  return _mm512_min_epi16(_mm512_max_epi16(a, Vector{}), _mm512_set1_epi16(kRowScale));
}

SUPERTRIS_INLINE Total add_squares(Total total, Vector values, Vector weights) {
  return _mm512_add_epi32(total, _mm512_madd_epi16(_mm512_mullo_epi16(values, weights), values));
}

// With masks of all ones, because GCC 12 wrongly warns about the plain forms.
SUPERTRIS_INLINE std::int32_t sum_of(Total total) {
  return network_avx2::sum_of(_mm256_add_epi32(_mm512_maskz_extracti64x4_epi64(0xFF, total, 0),
                                               _mm512_maskz_extracti64x4_epi64(0xFF, total, 1)));
}

#include "search/network.inl"  // NOLINT(readability-duplicate-include)

}  // namespace network_avx512
SUPERTRIS_END_TARGET

NetworkKernels avx2_network_kernels() { return {network_avx2::update, network_avx2::activate}; }

NetworkKernels avx512_network_kernels() {
  return {network_avx512::update, network_avx512::activate};
}

}  // namespace supertris::detail
#endif
