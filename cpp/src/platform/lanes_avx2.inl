// `Lanes` on AVX2: sixteen 16-bit numbers, of which the kernels use one for each of nine boards.
// lanes_portable.inl is its twin, and says what each operation means.

struct Lanes {
  __m256i all;
};

SUPERTRIS_INLINE Lanes load(const LaneValues& values) {
  return {_mm256_load_si256(reinterpret_cast<const __m256i*>(values.lane.data()))};
}

SUPERTRIS_INLINE void store(LaneValues& values, Lanes lanes) {
  _mm256_store_si256(reinterpret_cast<__m256i*>(values.lane.data()), lanes.all);
}

template <class Integer>
SUPERTRIS_INLINE Lanes splat(Integer value) {
  return {_mm256_set1_epi16(static_cast<std::int16_t>(value))};
}

// Like `splat`, but always one load: GCC would build a literal vector from a register, in three
// steps.
template <int Value>
SUPERTRIS_INLINE Lanes constant() {
  return load(kEverywhere<Value>);
}

SUPERTRIS_INLINE Lanes operator&(Lanes a, Lanes b) { return {_mm256_and_si256(a.all, b.all)}; }
SUPERTRIS_INLINE Lanes operator|(Lanes a, Lanes b) { return {_mm256_or_si256(a.all, b.all)}; }
SUPERTRIS_INLINE Lanes operator^(Lanes a, Lanes b) { return {_mm256_xor_si256(a.all, b.all)}; }
SUPERTRIS_INLINE Lanes operator+(Lanes a, Lanes b) { return {_mm256_add_epi16(a.all, b.all)}; }
SUPERTRIS_INLINE Lanes operator-(Lanes a, Lanes b) { return {_mm256_sub_epi16(a.all, b.all)}; }
SUPERTRIS_INLINE Lanes operator*(Lanes a, Lanes b) { return {_mm256_mullo_epi16(a.all, b.all)}; }
SUPERTRIS_INLINE Lanes without(Lanes a, Lanes b) { return {_mm256_andnot_si256(b.all, a.all)}; }
SUPERTRIS_INLINE Lanes equal(Lanes a, Lanes b) { return {_mm256_cmpeq_epi16(a.all, b.all)}; }

SUPERTRIS_INLINE unsigned nonzero_lanes(Lanes a) {
  const __m128i bytes =
      _mm_packs_epi16(_mm256_castsi256_si128(a.all), _mm256_extracti128_si256(a.all, 1));
  return ~static_cast<unsigned>(_mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_setzero_si128()))) &
         0777;
}

// The sums of all subsets of members 0 to 3 and of members 4 to 7, as byte-shuffle tables.
struct Weights {
  __m256i low;
  __m256i high;
  __m256i ninth;
};

// For each member, the three tables' entries that include it.
inline constexpr auto kSubsetsWith = [] {
  std::array<std::array<LaneValues, 3>, 9> tables{};
  for (int member = 0; member < 8; ++member) {
    for (int lane = 0; lane < 16; ++lane) {
      const int even = 2 * lane % 16 >> member % 4 & 1;
      const int odd = (2 * lane + 1) % 16 >> member % 4 & 1;
      tables[member][member / 4].lane[lane] = static_cast<std::int16_t>(even | odd << 8);
    }
  }
  tables[8][2].lane.fill(1);
  return tables;
}();

SUPERTRIS_INLINE void clear(Weights& weights) {
  weights.low = weights.high = weights.ninth = _mm256_setzero_si256();
}

SUPERTRIS_INLINE void adjust(Weights& to, const Weights& from, int member, int change) {
  const auto& tables = kSubsetsWith[member];
  const Lanes factor = splat(change);
  to.low = (Lanes{from.low} + load(tables[0]) * factor).all;
  to.high = (Lanes{from.high} + load(tables[1]) * factor).all;
  to.ninth = (Lanes{from.ninth} + load(tables[2]) * factor).all;
}

SUPERTRIS_INLINE Lanes subset_sums(Lanes masks, const Weights& weights) {
  // A lane's high byte looks up entry 0, the empty set, so it stays zero.
  const Lanes nibble = constant<15>();
  const Lanes low = masks & nibble;
  const Lanes high = Lanes{_mm256_srli_epi16(masks.all, 4)} & nibble;
  return Lanes{_mm256_shuffle_epi8(weights.low, low.all)} +
         Lanes{_mm256_shuffle_epi8(weights.high, high.all)} +
         Lanes{_mm256_srli_epi16(masks.all, 8)} * Lanes{weights.ninth};
}

SUPERTRIS_INLINE Lanes sizes_of(Lanes masks) {
  const __m256i table = _mm256_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4,  //
                                         0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
  const Lanes nibble = constant<15>();
  const Lanes low = masks & nibble;
  const Lanes high = Lanes{_mm256_srli_epi16(masks.all, 4)} & nibble;
  return Lanes{_mm256_shuffle_epi8(table, low.all)} + Lanes{_mm256_shuffle_epi8(table, high.all)} +
         Lanes{_mm256_srli_epi16(masks.all, 8)};
}

struct Total {
  __m256i parts;
};

SUPERTRIS_INLINE void add_products(Total& total, Lanes a, Lanes b) {
  total.parts = _mm256_add_epi32(total.parts, _mm256_madd_epi16(a.all, b.all));
}

SUPERTRIS_INLINE int value_of(const Total& total) {
  __m128i sum =
      _mm_add_epi32(_mm256_castsi256_si128(total.parts), _mm256_extracti128_si256(total.parts, 1));
  sum = _mm_add_epi32(sum, _mm_shuffle_epi32(sum, 0b01001110));
  return _mm_cvtsi128_si32(_mm_add_epi32(sum, _mm_shuffle_epi32(sum, 0b10110001)));
}
