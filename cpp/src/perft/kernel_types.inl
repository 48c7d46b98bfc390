// What a vector of lanes can hold. The types keep the three apart, and compile to the bare vector.

// GCC would build a vector that it knows from a register, in three steps. This makes it one load.
SUPERTRIS_INLINE Lanes from_memory(const LaneValues& values) {
  return load(opaque(values.lane.data()));
}

template <int Value>
SUPERTRIS_INLINE Lanes constant() {
  return from_memory(kEverywhere<Value>);
}

// A number in each lane.
using Counts = Lanes;

// A set of cells or squares in each lane, as a nine-bit mask.
struct Cells {
  Lanes bits;
};

// Yes or no in each lane: all ones, or zero.
struct Flags {
  Lanes bits;
};

SUPERTRIS_INLINE Cells operator&(Cells a, Cells b) { return {a.bits & b.bits}; }
SUPERTRIS_INLINE Cells operator|(Cells a, Cells b) { return {a.bits | b.bits}; }
SUPERTRIS_INLINE Cells operator^(Cells a, Cells b) { return {a.bits ^ b.bits}; }
SUPERTRIS_INLINE Cells without(Cells a, Cells b) { return {without(a.bits, b.bits)}; }
SUPERTRIS_INLINE Counts sizes_of(Cells cells) { return sizes_of(cells.bits); }
SUPERTRIS_INLINE bool any(Cells cells) { return any(cells.bits); }
SUPERTRIS_INLINE bool any(Flags flags) { return any(flags.bits); }

SUPERTRIS_INLINE Cells in_every_lane(Mask cells) { return {splat(cells)}; }
SUPERTRIS_INLINE Cells square_in_every_lane(int square) {
  return {from_memory(kBitEverywhere[square])};
}
SUPERTRIS_INLINE Cells all_cells_where(Flags flags) { return {flags.bits}; }
SUPERTRIS_INLINE Cells lowest_of(Cells cells) { return {cells.bits & (Lanes{} - cells.bits)}; }

SUPERTRIS_INLINE Flags always_if(bool condition) { return {splat(condition ? 0xFFFF : 0)}; }
SUPERTRIS_INLINE Flags is_equal(Counts a, Counts b) { return {equal(a, b)}; }
SUPERTRIS_INLINE Flags is_empty(Cells cells) { return {equal(cells.bits, Lanes{})}; }
SUPERTRIS_INLINE Flags holds(Cells set, Cells cell) {
  return {equal((set & cell).bits, cell.bits)};
}

// `where` keeps the flagged lanes and clears the others; `unless` does the opposite.
SUPERTRIS_INLINE Counts where(Flags flags, Counts counts) { return flags.bits & counts; }
SUPERTRIS_INLINE Counts unless(Flags flags, Counts counts) { return without(counts, flags.bits); }

template <class CellsOrFlags>
SUPERTRIS_INLINE CellsOrFlags where(Flags flags, CellsOrFlags value) {
  return {where(flags, value.bits)};
}

template <class CellsOrFlags>
SUPERTRIS_INLINE CellsOrFlags unless(Flags flags, CellsOrFlags value) {
  return {unless(flags, value.bits)};
}

SUPERTRIS_INLINE Cells choose(Flags flags, Cells yes, Cells no) {
  return where(flags, yes) | unless(flags, no);
}

// `sum + more` where the sets have a member in common, and `sum` elsewhere.
SUPERTRIS_INLINE Counts add_if_meet(Counts sum, Cells a, Cells b, Counts more) {
  return add_if_meet(sum, a.bits, b.bits, more);
}

SUPERTRIS_INLINE Counts if_meet(Cells a, Cells b, Counts counts) {
  return add_if_meet(Counts{}, a, b, counts);
}

// All ones is -1, so this is free: subtracting it adds one.
SUPERTRIS_INLINE Counts minus_one(Flags flags) { return flags.bits; }

SUPERTRIS_INLINE int value_of(const Total& total) {
  const auto parts = std::bit_cast<std::array<int, kLanes / 2>>(total);
  return std::accumulate(parts.begin(), parts.end(), 0);
}
