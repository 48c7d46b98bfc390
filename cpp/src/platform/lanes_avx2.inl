// `Lanes` on AVX2: sixteen 16-bit numbers. lanes_portable.inl says what each operation means.

inline constexpr int kLanes = 16;

struct Lanes {
  __m256i all;
};

SUPERTRIS_INLINE Lanes load(const std::uint16_t* values) {
  return {_mm256_loadu_si256(reinterpret_cast<const __m256i*>(values))};
}

SUPERTRIS_INLINE void store(std::uint16_t* values, Lanes lanes) {
  _mm256_storeu_si256(reinterpret_cast<__m256i*>(values), lanes.all);
}

SUPERTRIS_INLINE Lanes splat(unsigned value) {
  return {_mm256_set1_epi16(static_cast<std::int16_t>(value))};
}

SUPERTRIS_INLINE Lanes operator&(Lanes a, Lanes b) { return {_mm256_and_si256(a.all, b.all)}; }
SUPERTRIS_INLINE Lanes operator|(Lanes a, Lanes b) { return {_mm256_or_si256(a.all, b.all)}; }
SUPERTRIS_INLINE Lanes operator^(Lanes a, Lanes b) { return {_mm256_xor_si256(a.all, b.all)}; }
SUPERTRIS_INLINE Lanes operator+(Lanes a, Lanes b) { return {_mm256_add_epi16(a.all, b.all)}; }
SUPERTRIS_INLINE Lanes operator-(Lanes a, Lanes b) { return {_mm256_sub_epi16(a.all, b.all)}; }
SUPERTRIS_INLINE Lanes operator*(Lanes a, Lanes b) { return {_mm256_mullo_epi16(a.all, b.all)}; }
SUPERTRIS_INLINE Lanes operator>>(Lanes a, int bits) { return {_mm256_srli_epi16(a.all, bits)}; }
SUPERTRIS_INLINE Lanes without(Lanes a, Lanes b) { return {_mm256_andnot_si256(b.all, a.all)}; }
SUPERTRIS_INLINE Lanes equal(Lanes a, Lanes b) { return {_mm256_cmpeq_epi16(a.all, b.all)}; }

SUPERTRIS_INLINE Lanes add_if_meet(Lanes sum, Lanes a, Lanes b, Lanes more) {
  return sum + Lanes{_mm256_sign_epi16(more.all, (a & b).all)};
}

SUPERTRIS_INLINE bool any(Lanes a) { return _mm256_testz_si256(a.all, a.all) == 0; }

SUPERTRIS_INLINE Lanes lesser(Lanes a, Lanes b) { return {_mm256_min_epi16(a.all, b.all)}; }

SUPERTRIS_INLINE unsigned lanes_with_zero(Lanes a) {
  const __m256i zeros = equal(a, Lanes{}).all;
  return _mm_movemask_epi8(
      _mm_packs_epi16(_mm256_castsi256_si128(zeros), _mm256_extracti128_si256(zeros, 1)));
}

SUPERTRIS_INLINE Lanes sizes_of(Lanes masks) {
  const __m256i sizes = load(kNibbleSizes.lane.data()).all;
  // The first shuffle counts bits 0 to 3 in a lane's low byte and bit 8 in its high byte. The
  // second counts bits 4 to 7: a shuffle ignores the fifth bit of an index.
  const Lanes nibbles = load(kEverywhere<0x0F0F>.lane.data());
  const Lanes by_byte = Lanes{_mm256_shuffle_epi8(sizes, (masks & nibbles).all)} +
                        Lanes{_mm256_shuffle_epi8(sizes, (masks >> 4).all)};
  return {_mm256_maddubs_epi16(by_byte.all, load(kEverywhere<0x0101>.lane.data()).all)};
}

struct Total {
  __m256i parts;
};

SUPERTRIS_INLINE void add_products(Total& total, Lanes a, Lanes b) {
  total.parts = _mm256_add_epi32(total.parts, _mm256_madd_epi16(a.all, b.all));
}
