#include "search/network.hpp"

#if SUPERTRIS_HAS_AVX2
#include <immintrin.h>

namespace supertris::detail {

SUPERTRIS_BEGIN_AVX2
namespace {

constexpr int kVectors = kHidden / 16;

SUPERTRIS_INLINE __m256i part(const Row& row, int index) {
  return _mm256_load_si256(reinterpret_cast<const __m256i*>(row.values.data()) + index);
}

// A whole accumulator stays in registers while the rows stream past it.
void update(const Weights& weights, const Accumulators& before, const Changes& changes,
            Accumulators& after) {
  for (int viewer = 0; viewer < 2; ++viewer) {
    __m256i sums[kVectors];
    SUPERTRIS_UNROLL
    for (int i = 0; i < kVectors; ++i) sums[i] = part(before[viewer], i);
    for (int change = 0; change < changes.additions; ++change) {
      const Row& row = row_for(weights, viewer, changes.added[change]);
      SUPERTRIS_UNROLL
      for (int i = 0; i < kVectors; ++i) sums[i] = _mm256_add_epi16(sums[i], part(row, i));
    }
    for (int change = 0; change < changes.removals; ++change) {
      const Row& row = row_for(weights, viewer, changes.removed[change]);
      SUPERTRIS_UNROLL
      for (int i = 0; i < kVectors; ++i) sums[i] = _mm256_sub_epi16(sums[i], part(row, i));
    }
    auto* out = reinterpret_cast<__m256i*>(after[viewer].values.data());
    SUPERTRIS_UNROLL
    for (int i = 0; i < kVectors; ++i) _mm256_store_si256(out + i, sums[i]);
  }
}

// A head's weights are below 128, so value * weight fits in 16 bits, and one `madd` then squares.
std::int32_t activate(const Row& mover, const Row& other, const std::array<Row, 2>& target,
                      const std::array<Row, 2>& head) {
  const __m256i zero = _mm256_setzero_si256();
  const __m256i one = _mm256_set1_epi16(kRowScale);
  __m256i total = zero;
  for (int half = 0; half < 2; ++half) {
    const Row& sums = half == 0 ? mover : other;
    for (int i = 0; i < kVectors; ++i) {
      const __m256i sum = _mm256_add_epi16(part(sums, i), part(target[half], i));
      const __m256i value = _mm256_min_epi16(_mm256_max_epi16(sum, zero), one);
      const __m256i weighted = _mm256_mullo_epi16(value, part(head[half], i));
      total = _mm256_add_epi32(total, _mm256_madd_epi16(weighted, value));
    }
  }
  __m128i sum = _mm_add_epi32(_mm256_castsi256_si128(total), _mm256_extracti128_si256(total, 1));
  sum = _mm_hadd_epi32(sum, sum);
  return _mm_cvtsi128_si32(_mm_hadd_epi32(sum, sum));
}

}  // namespace
SUPERTRIS_END_AVX2

NetworkKernels avx2_network_kernels() { return {update, activate}; }

}  // namespace supertris::detail
#endif
