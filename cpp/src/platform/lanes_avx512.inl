// `Lanes` on AVX-512: 32 16-bit numbers. lanes_portable.inl says what each operation means.

inline constexpr int kLanes = 32;

struct Lanes {
  __m512i all;
};

SUPERTRIS_INLINE Lanes load(const std::uint16_t* values) { return {_mm512_loadu_si512(values)}; }

SUPERTRIS_INLINE void store(std::uint16_t* values, Lanes lanes) {
  _mm512_storeu_si512(values, lanes.all);
}

SUPERTRIS_INLINE Lanes splat(unsigned value) {
  return {_mm512_set1_epi16(static_cast<std::int16_t>(value))};
}

SUPERTRIS_INLINE Lanes operator&(Lanes a, Lanes b) { return {_mm512_and_si512(a.all, b.all)}; }
SUPERTRIS_INLINE Lanes operator|(Lanes a, Lanes b) { return {_mm512_or_si512(a.all, b.all)}; }
SUPERTRIS_INLINE Lanes operator^(Lanes a, Lanes b) { return {_mm512_xor_si512(a.all, b.all)}; }
SUPERTRIS_INLINE Lanes operator+(Lanes a, Lanes b) { return {_mm512_add_epi16(a.all, b.all)}; }
SUPERTRIS_INLINE Lanes operator-(Lanes a, Lanes b) { return {_mm512_sub_epi16(a.all, b.all)}; }
SUPERTRIS_INLINE Lanes operator*(Lanes a, Lanes b) { return {_mm512_mullo_epi16(a.all, b.all)}; }
SUPERTRIS_INLINE Lanes operator>>(Lanes a, int bits) { return {_mm512_srli_epi16(a.all, bits)}; }
SUPERTRIS_INLINE Lanes without(Lanes a, Lanes b) { return a & (b ^ splat(0xFFFF)); }
SUPERTRIS_INLINE Lanes equal(Lanes a, Lanes b) {
  return {_mm512_movm_epi16(_mm512_cmpeq_epi16_mask(a.all, b.all))};
}

SUPERTRIS_INLINE Lanes add_if_meet(Lanes sum, Lanes a, Lanes b, Lanes more) {
  return {_mm512_mask_add_epi16(sum.all, _mm512_test_epi16_mask(a.all, b.all), sum.all, more.all)};
}

SUPERTRIS_INLINE bool any(Lanes a) { return _mm512_test_epi16_mask(a.all, a.all) != 0; }

SUPERTRIS_INLINE Lanes sizes_of(Lanes masks) {
  const __m512i sizes = load(kNibbleSizes.lane.data()).all;
  // The first shuffle counts bits 0 to 3 in a lane's low byte and bit 8 in its high byte. The
  // second counts bits 4 to 7: a shuffle ignores the fifth bit of an index.
  const Lanes nibbles = load(kEverywhere<0x0F0F>.lane.data());
  const Lanes by_byte = Lanes{_mm512_shuffle_epi8(sizes, (masks & nibbles).all)} +
                        Lanes{_mm512_shuffle_epi8(sizes, (masks >> 4).all)};
  return {_mm512_maddubs_epi16(by_byte.all, load(kEverywhere<0x0101>.lane.data()).all)};
}

struct Total {
  __m512i parts;
};

SUPERTRIS_INLINE void add_products(Total& total, Lanes a, Lanes b) {
  total.parts = _mm512_add_epi32(total.parts, _mm512_madd_epi16(a.all, b.all));
}
