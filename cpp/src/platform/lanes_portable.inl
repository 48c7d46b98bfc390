// `Lanes` for any CPU: eight 16-bit numbers.

inline constexpr int kLanes = 8;

#if defined(__GNUC__) && !defined(SUPERTRIS_NO_VECTOR_TYPES)
// The compiler maps this to what every CPU of the target has: SSE2, NEON or plain integers.
using Eight = std::uint16_t __attribute__((vector_size(16)));
#else
struct Eight {
  std::array<std::uint16_t, kLanes> lane;

  std::uint16_t operator[](int index) const { return lane[index]; }
};

template <class Function>
SUPERTRIS_INLINE Eight each(Eight a, Eight b, Function function) {
  for (int i = 0; i < kLanes; ++i) {
    a.lane[i] = static_cast<std::uint16_t>(function(unsigned{a[i]}, unsigned{b[i]}));
  }
  return a;
}

inline Eight operator&(Eight a, Eight b) { return each(a, b, std::bit_and{}); }
inline Eight operator|(Eight a, Eight b) { return each(a, b, std::bit_or{}); }
inline Eight operator^(Eight a, Eight b) { return each(a, b, std::bit_xor{}); }
inline Eight operator+(Eight a, Eight b) { return each(a, b, std::plus{}); }
inline Eight operator-(Eight a, Eight b) { return each(a, b, std::minus{}); }
inline Eight operator*(Eight a, Eight b) { return each(a, b, std::multiplies{}); }
inline Eight operator==(Eight a, Eight b) { return Eight{} - each(a, b, std::equal_to{}); }
inline Eight operator~(Eight a) {
  return each(a, a, [](unsigned x, unsigned /*unused*/) { return ~x; });
}
inline Eight operator>>(Eight a, int bits) {
  return each(a, a, [bits](unsigned x, unsigned /*unused*/) { return x >> bits; });
}
#endif

struct Lanes {
  Eight all;
};

// Neither needs an aligned address.
SUPERTRIS_INLINE Lanes load(const std::uint16_t* values) {
  Lanes lanes;
  std::memcpy(&lanes, values, sizeof lanes);
  return lanes;
}

SUPERTRIS_INLINE void store(std::uint16_t* values, Lanes lanes) {
  std::memcpy(values, &lanes, sizeof lanes);
}

SUPERTRIS_INLINE Lanes splat(unsigned value) {
  const auto v = static_cast<std::uint16_t>(value);
  return {Eight{v, v, v, v, v, v, v, v}};
}

SUPERTRIS_INLINE Lanes operator&(Lanes a, Lanes b) { return {a.all & b.all}; }
SUPERTRIS_INLINE Lanes operator|(Lanes a, Lanes b) { return {a.all | b.all}; }
SUPERTRIS_INLINE Lanes operator^(Lanes a, Lanes b) { return {a.all ^ b.all}; }
SUPERTRIS_INLINE Lanes operator+(Lanes a, Lanes b) { return {a.all + b.all}; }
SUPERTRIS_INLINE Lanes operator-(Lanes a, Lanes b) { return {a.all - b.all}; }
SUPERTRIS_INLINE Lanes operator*(Lanes a, Lanes b) { return {a.all * b.all}; }
SUPERTRIS_INLINE Lanes operator>>(Lanes a, int bits) { return {a.all >> bits}; }

// The bits of `a` that are not in `b`.
SUPERTRIS_INLINE Lanes without(Lanes a, Lanes b) { return {a.all & ~b.all}; }

// All ones, which is -1, where they are equal.
SUPERTRIS_INLINE Lanes equal(Lanes a, Lanes b) { return {std::bit_cast<Eight>(a.all == b.all)}; }

// Adds `more` to `sum` where two nine-bit masks have a member in common.
SUPERTRIS_INLINE Lanes add_if_meet(Lanes sum, Lanes a, Lanes b, Lanes more) {
  return sum + without(more, equal(a & b, Lanes{}));
}

// Whether some lane is not zero.
SUPERTRIS_INLINE bool any(Lanes a) {
  const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(a);
  return (halves[0] | halves[1]) != 0;
}

// The lesser of each two numbers, which must be below 2 ** 15.
SUPERTRIS_INLINE Lanes lesser(Lanes a, Lanes b) {
  return b + without(a - b, equal((a - b) >> 15, Lanes{}));
}

// A bit for each lane that is zero.
SUPERTRIS_INLINE unsigned lanes_with_zero(Lanes a) {
  const Lanes bits = equal(a, Lanes{}) & Lanes{Eight{1, 2, 4, 8, 16, 32, 64, 128}};
  const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(bits);
  return static_cast<unsigned>((halves[0] | halves[1]) * 0x0001'0001'0001'0001 >> 48);
}

// The number of members of each lane's nine-bit mask.
SUPERTRIS_INLINE Lanes sizes_of(Lanes masks) {
#ifdef __wasm_simd128__
  const v128_t by_byte = wasm_i8x16_popcnt(std::bit_cast<v128_t>(masks));
  return std::bit_cast<Lanes>(wasm_u16x8_extadd_pairwise_u8x16(by_byte));
#else
  const Lanes by_three = masks - (masks >> 1 & splat(0333)) - (masks >> 2 & splat(0111));
  return ((by_three + (by_three >> 3)) & splat(7)) + (by_three >> 6);
#endif
}

// A 32-bit sum of products, whose factors are read as signed.
struct Total {
  std::array<int, kLanes / 2> parts;
};

SUPERTRIS_INLINE void add_products(Total& total, Lanes a, Lanes b) {
#ifdef __wasm_simd128__
  const v128_t pairs = wasm_i32x4_dot_i16x8(std::bit_cast<v128_t>(a), std::bit_cast<v128_t>(b));
  total = std::bit_cast<Total>(wasm_i32x4_add(std::bit_cast<v128_t>(total), pairs));
#elif defined(__SSE2__) && !defined(SUPERTRIS_NO_VECTOR_TYPES)
  const __m128i pairs = _mm_madd_epi16(std::bit_cast<__m128i>(a), std::bit_cast<__m128i>(b));
  total = std::bit_cast<Total>(_mm_add_epi32(std::bit_cast<__m128i>(total), pairs));
#else
  for (int i = 0; i < kLanes; ++i) {
    total.parts[i % 4] += static_cast<std::int16_t>(a.all[i]) * static_cast<std::int16_t>(b.all[i]);
  }
#endif
}
