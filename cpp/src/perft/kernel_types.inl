// What a vector of lanes can hold. The types keep the three apart, and compile to the bare vector.

// A number in each lane.
using Counts = Lanes;

// A set of cells in each lane, as a nine-bit mask.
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
SUPERTRIS_INLINE Mask nonempty_lanes(Cells cells) { return nonzero_lanes(cells.bits); }

SUPERTRIS_INLINE Cells in_every_lane(Mask cells) { return {splat(cells)}; }
SUPERTRIS_INLINE Cells cell_in_every_lane(int cell) { return {load(kBitEverywhere[cell])}; }
// Lane i holds cell i, the one that names its own board.
SUPERTRIS_INLINE Cells own_cells() { return {load(kOwnBit)}; }
SUPERTRIS_INLINE Cells all_cells_where(Flags flags) { return {flags.bits}; }

SUPERTRIS_INLINE Flags lanes_in(Mask squares) { return {load(kLanesIn[squares])}; }
SUPERTRIS_INLINE Flags is_equal(Counts a, Counts b) { return {equal(a, b)}; }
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

// All ones is -1, so this is free: subtracting it adds one.
SUPERTRIS_INLINE Counts minus_one(Flags flags) { return flags.bits; }

// One lane of a vector that is in memory.
SUPERTRIS_INLINE int lane_of(const Counts& counts, int index) { return read_lane(&counts, index); }
SUPERTRIS_INLINE Mask lane_of(const Cells& cells, int index) {
  return static_cast<std::uint16_t>(read_lane(&cells, index));
}

// One lane of a vector that is in a register: `lane_of` would pin all its struct to memory.
SUPERTRIS_INLINE int extract(Counts counts, int index) {
  LaneValues values;
  store(values, counts);
  return values.lane[index];
}
SUPERTRIS_INLINE Mask extract(Cells cells, int index) {
  return static_cast<Mask>(extract(cells.bits, index));
}
