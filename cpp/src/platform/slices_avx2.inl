// `Slice` on AVX2: one bit of each of 256 games. slices_portable.inl is its twin, and says what
// each operation means.

struct Slice {
  __m256i all;
};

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
