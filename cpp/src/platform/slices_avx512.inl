// `Slice` on AVX-512: one bit of each of 512 games. slices_portable.inl says what each operation
// means. The compiler fuses pairs of these gates into three-input ones.
//
// Shifts and products use the forms with a mask of all ones, which cost the same: GCC 12 wrongly
// warns that the plain ones read an uninitialised value.

struct Slice {
  __m512i all;
};

inline constexpr __mmask8 kAllWords = 0xFF;

SUPERTRIS_INLINE Slice load_slice(const void* from) { return {_mm512_loadu_si512(from)}; }
SUPERTRIS_INLINE void store_slice(Slice slice, void* to) { _mm512_storeu_si512(to, slice.all); }

SUPERTRIS_INLINE Slice every_word(std::uint64_t word) {
  return {_mm512_set1_epi64(static_cast<long long>(word))};
}

SUPERTRIS_INLINE Slice operator&(Slice a, Slice b) { return {_mm512_and_si512(a.all, b.all)}; }
SUPERTRIS_INLINE Slice operator|(Slice a, Slice b) { return {_mm512_or_si512(a.all, b.all)}; }
SUPERTRIS_INLINE Slice operator^(Slice a, Slice b) { return {_mm512_xor_si512(a.all, b.all)}; }
SUPERTRIS_INLINE Slice operator+(Slice a, Slice b) { return {_mm512_add_epi64(a.all, b.all)}; }
SUPERTRIS_INLINE Slice without(Slice a, Slice b) { return a & (b ^ every_word(~0ULL)); }
SUPERTRIS_INLINE bool any(Slice a) { return _mm512_test_epi64_mask(a.all, a.all) != 0; }

SUPERTRIS_INLINE Slice operator<<(Slice a, unsigned bits) {
  return {_mm512_maskz_slli_epi64(kAllWords, a.all, bits)};
}

SUPERTRIS_INLINE Slice operator>>(Slice a, unsigned bits) {
  return {_mm512_maskz_srli_epi64(kAllWords, a.all, bits)};
}

SUPERTRIS_INLINE Slice rotated_by_24(Slice a) {
  return {_mm512_maskz_rol_epi64(kAllWords, a.all, 24)};
}

SUPERTRIS_INLINE Slice short_product(Slice a, Slice b) {
  return {_mm512_maskz_mul_epu32(kAllWords, a.all, b.all)};
}

// Whole words multiply only with AVX-512DQ, which the kernels do not ask for.
SUPERTRIS_INLINE Slice operator*(Slice a, std::uint64_t factor) {
  const Slice crossed =
      short_product(a >> 32, every_word(factor)) + short_product(a, every_word(factor >> 32));
  return short_product(a, every_word(factor)) + (crossed << 32);
}
