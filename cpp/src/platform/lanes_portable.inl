// `Lanes` for any CPU: sixteen 16-bit numbers, of which the kernels use one for each of nine
// boards.

#if defined(__GNUC__) && !defined(SUPERTRIS_NO_VECTOR_TYPES)
// The compiler maps this to what every CPU of the target has: SSE2, NEON or plain integers.
using Eight = std::int16_t __attribute__((vector_size(16)));
#else
struct Eight {
  std::array<std::int16_t, 8> lane;

  std::int16_t operator[](int index) const { return lane[index]; }
};

template <class Function>
SUPERTRIS_INLINE Eight each(Eight a, Eight b, Function function) {
  for (int i = 0; i < 8; ++i) a.lane[i] = static_cast<std::int16_t>(function(a[i], b[i]));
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
  return each(a, a, [](int x, int /*unused*/) { return ~x; });
}
inline Eight operator>>(Eight a, int bits) {
  return each(a, a, [bits](int x, int /*unused*/) { return x >> bits; });
}
#endif

struct Lanes {
  Eight low;
  Eight high;
};

SUPERTRIS_INLINE Lanes load(const LaneValues& values) { return std::bit_cast<Lanes>(values); }

SUPERTRIS_INLINE void store(LaneValues& values, Lanes lanes) {
  values = std::bit_cast<LaneValues>(lanes);
}

template <class Integer>
SUPERTRIS_INLINE Lanes splat(Integer value) {
  const auto v = static_cast<std::int16_t>(value);
  const Eight half = {v, v, v, v, v, v, v, v};
  return {half, half};
}

template <int Value>
SUPERTRIS_INLINE Lanes constant() {
  return splat(Value);
}

SUPERTRIS_INLINE Lanes operator&(Lanes a, Lanes b) { return {a.low & b.low, a.high & b.high}; }
SUPERTRIS_INLINE Lanes operator|(Lanes a, Lanes b) { return {a.low | b.low, a.high | b.high}; }
SUPERTRIS_INLINE Lanes operator^(Lanes a, Lanes b) { return {a.low ^ b.low, a.high ^ b.high}; }
SUPERTRIS_INLINE Lanes operator+(Lanes a, Lanes b) { return {a.low + b.low, a.high + b.high}; }
SUPERTRIS_INLINE Lanes operator-(Lanes a, Lanes b) { return {a.low - b.low, a.high - b.high}; }
SUPERTRIS_INLINE Lanes operator*(Lanes a, Lanes b) { return {a.low * b.low, a.high * b.high}; }
SUPERTRIS_INLINE Lanes operator>>(Lanes a, int bits) { return {a.low >> bits, a.high >> bits}; }

// The bits of `a` that are not in `b`.
SUPERTRIS_INLINE Lanes without(Lanes a, Lanes b) { return {a.low & ~b.low, a.high & ~b.high}; }

// All ones, which is -1, where they are equal.
SUPERTRIS_INLINE Lanes equal(Lanes a, Lanes b) { return {a.low == b.low, a.high == b.high}; }

// A 32-bit sum over the first nine lanes.
struct Total {
  int sum;
};

SUPERTRIS_INLINE void add_products(Total& total, const Lanes& a, const Lanes& b) {
  int sum = a.high[0] * b.high[0];
  SUPERTRIS_KEEP_LOOP
  for (int i = 0; i < 8; ++i) sum += read_lane(&a, i) * read_lane(&b, i);
  total.sum += sum;
}

SUPERTRIS_INLINE int value_of(const Total& total) { return total.sum; }

// Which of the first nine lanes, each a nine-bit mask, are not empty.
SUPERTRIS_INLINE unsigned nonzero_lanes(Lanes masks) {
  Total lanes{};
  add_products(lanes, equal(masks, Lanes{}) + splat(1), load(kOwnBit));
  return static_cast<unsigned>(value_of(lanes));
}

// A small number, 0 to 9, for each of nine members.
struct Weights {
  Lanes of_member;
};

SUPERTRIS_INLINE void clear(Weights& weights) { weights.of_member = splat(0); }

// Changes one member's weight.
SUPERTRIS_INLINE void adjust(Weights& to, const Weights& from, int member, int change) {
  to.of_member = from.of_member + (load(kLanesIn[1U << member]) & splat(change));
}

// For each lane's nine-bit mask, the total weight of its members.
SUPERTRIS_INLINE Lanes subset_sums(Lanes masks, const Weights& weights) {
  Lanes sums{};
  for (int member = 0; member < 9; ++member) {
    sums = sums + (masks >> member & splat(1)) * splat(read_lane(&weights, member));
  }
  return sums;
}

// The number of members of each lane's nine-bit mask.
SUPERTRIS_INLINE Lanes sizes_of(Lanes masks) {
  const Lanes ones = splat(0111);
  const Lanes by_three = (masks & ones) + (masks >> 1 & ones) + (masks >> 2 & ones);
  return ((by_three + (by_three >> 3)) & splat(7)) + (by_three >> 6);
}
