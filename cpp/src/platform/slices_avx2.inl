// `Slice` on AVX2: one bit of each of 256 games. slices_portable.inl is its twin, and says what
// each operation means.

struct Slice {
  __m256i all;
};

// Not memcpy, which GCC does in two halves: a whole load must then wait for both to reach the
// cache.
SUPERTRIS_INLINE Slice load_slice(const void* from) {
  return {_mm256_loadu_si256(static_cast<const __m256i*>(from))};
}

SUPERTRIS_INLINE void store_slice(Slice slice, void* to) {
  _mm256_storeu_si256(static_cast<__m256i*>(to), slice.all);
}

SUPERTRIS_INLINE Slice every_word(std::uint64_t word) {
  return {_mm256_set1_epi64x(static_cast<long long>(word))};
}

SUPERTRIS_INLINE Slice operator&(Slice a, Slice b) { return {_mm256_and_si256(a.all, b.all)}; }
SUPERTRIS_INLINE Slice operator|(Slice a, Slice b) { return {_mm256_or_si256(a.all, b.all)}; }
SUPERTRIS_INLINE Slice operator^(Slice a, Slice b) { return {_mm256_xor_si256(a.all, b.all)}; }
SUPERTRIS_INLINE Slice operator+(Slice a, Slice b) { return {_mm256_add_epi64(a.all, b.all)}; }
SUPERTRIS_INLINE Slice operator<<(Slice a, int bits) { return {_mm256_slli_epi64(a.all, bits)}; }
SUPERTRIS_INLINE Slice operator>>(Slice a, int bits) { return {_mm256_srli_epi64(a.all, bits)}; }
SUPERTRIS_INLINE Slice without(Slice a, Slice b) { return {_mm256_andnot_si256(b.all, a.all)}; }
SUPERTRIS_INLINE bool any(Slice slice) { return _mm256_testz_si256(slice.all, slice.all) == 0; }

SUPERTRIS_INLINE Slice rotated_by_24(Slice a) {
  const __m256i bytes = _mm256_setr_epi8(5, 6, 7, 0, 1, 2, 3, 4, 13, 14, 15, 8, 9, 10, 11, 12,  //
                                         5, 6, 7, 0, 1, 2, 3, 4, 13, 14, 15, 8, 9, 10, 11, 12);
  return {_mm256_shuffle_epi8(a.all, bytes)};
}

SUPERTRIS_INLINE Slice short_product(Slice a, Slice b) { return {_mm256_mul_epu32(a.all, b.all)}; }

// AVX2 multiplies only halves of words. The shuffle spares the ports that shift and multiply.
SUPERTRIS_INLINE Slice operator*(Slice a, std::uint64_t factor) {
  const Slice high = {_mm256_shuffle_epi32(a.all, _MM_SHUFFLE(3, 3, 1, 1))};
  const Slice crossed =
      short_product(high, every_word(factor)) + short_product(a, every_word(factor >> 32));
  return short_product(a, every_word(factor)) + (crossed << 32);
}
