// The network's kernels over a `Vector` of 16-bit numbers and a `Total` of 32-bit ones. `kHeld`
// vectors of an accumulator stay in registers while the rows stream past.

inline constexpr int kVectors = sizeof(Row) / sizeof(Vector);
static_assert(kVectors % kHeld == 0);

// Unless a loop reads several vectors from one pointer, V8 works out the address of each.
#ifdef __wasm_simd128__
inline constexpr int kStride = 4;
#else
inline constexpr int kStride = 1;
#endif

SUPERTRIS_INLINE const Vector* from(const Row& row, int first) {
  return reinterpret_cast<const Vector*>(row.values.data()) + first;
}

inline void update(const Weights& weights, const Accumulators& before, const Changes& changes,
                   Accumulators& after) {
  for (int viewer = 0; viewer < 2; ++viewer) {
    for (int first = 0; first < kVectors; first += kHeld) {
      Vector sums[kHeld];
      SUPERTRIS_UNROLL
      for (int i = 0; i < kHeld; ++i) sums[i] = from(before[viewer], first)[i];
      for (int change = 0; change < changes.additions; ++change) {
        const Row& row = row_for(weights, viewer, changes.added[change]);
        SUPERTRIS_UNROLL
        for (int i = 0; i < kHeld; ++i) sums[i] = add(sums[i], from(row, first)[i]);
      }
      for (int change = 0; change < changes.removals; ++change) {
        const Row& row = row_for(weights, viewer, changes.removed[change]);
        SUPERTRIS_UNROLL
        for (int i = 0; i < kHeld; ++i) sums[i] = subtract(sums[i], from(row, first)[i]);
      }
      auto* out = reinterpret_cast<Vector*>(after[viewer].values.data()) + first;
      SUPERTRIS_UNROLL
      for (int i = 0; i < kHeld; ++i) out[i] = sums[i];
    }
  }
}

inline std::int32_t activate(const Row& mover, const Row& other, const std::array<Row, 2>& target,
                             const std::array<Row, 2>& head) {
  Total total{};
  for (int half = 0; half < 2; ++half) {
    const Row& own = half == 0 ? mover : other;
    for (int first = 0; first < kVectors; first += kStride) {
      const Vector* sums = from(own, first);
      const Vector* extra = from(target[half], first);
      const Vector* weights = from(head[half], first);
      SUPERTRIS_UNROLL
      for (int i = 0; i < kStride; ++i) {
        total = add_squares(total, clipped(add(sums[i], extra[i])), weights[i]);
      }
    }
  }
  return sum_of(total);
}
