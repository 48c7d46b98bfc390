// The network's kernels over a `Vector` of 16-bit numbers and a `Total` of 32-bit ones. `kHeld`
// vectors of an accumulator stay in registers while the rows stream past.

inline constexpr int kVectors = sizeof(Row) / sizeof(Vector);
static_assert(kVectors % kHeld == 0);

SUPERTRIS_INLINE Vector part(const Row& row, int index) {
  return reinterpret_cast<const Vector*>(row.values.data())[index];
}

inline void update(const Weights& weights, const Accumulators& before, const Changes& changes,
                   Accumulators& after) {
  for (int viewer = 0; viewer < 2; ++viewer) {
    for (int first = 0; first < kVectors; first += kHeld) {
      Vector sums[kHeld];
      SUPERTRIS_UNROLL
      for (int i = 0; i < kHeld; ++i) sums[i] = part(before[viewer], first + i);
      for (int change = 0; change < changes.additions; ++change) {
        const Row& row = row_for(weights, viewer, changes.added[change]);
        SUPERTRIS_UNROLL
        for (int i = 0; i < kHeld; ++i) sums[i] = add(sums[i], part(row, first + i));
      }
      for (int change = 0; change < changes.removals; ++change) {
        const Row& row = row_for(weights, viewer, changes.removed[change]);
        SUPERTRIS_UNROLL
        for (int i = 0; i < kHeld; ++i) sums[i] = subtract(sums[i], part(row, first + i));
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
    const Row& sums = half == 0 ? mover : other;
    for (int i = 0; i < kVectors; ++i) {
      const Vector values = clipped(add(part(sums, i), part(target[half], i)));
      total = add_squares(total, values, part(head[half], i));
    }
  }
  return sum_of(total);
}
