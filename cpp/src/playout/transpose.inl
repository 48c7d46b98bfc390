// Turning numbers from slices into ordinary 16-bit integers and back.
//
// Take the same 16 bits of each of 16 slices. They form a square, with a row for each bit of the
// numbers and a column for each of 16 lanes. Transposed, each row is one lane's number. Transposing
// swaps the index of a row with that of a column, which can be done for one bit of the indices at a
// time, in any order, and in all the squares of a slice at once.

// Bits 16 * k to 16 * k + 15 of element i hold the number of lane 16 * k + i.
using Integers = std::array<Slice, 16>;

// `low_columns` are those whose index lacks the bit `Step`.
template <unsigned Step>
SUPERTRIS_INLINE void swap_index_bit(Integers& rows, std::uint64_t low_columns) {
  SUPERTRIS_UNROLL
  for (unsigned row = 0; row < 16; ++row) {
    if ((row & Step) != 0) continue;
    const Slice differ = ((rows[row] >> Step) ^ rows[row + Step]) & every_word(low_columns);
    rows[row] = rows[row] ^ (differ << Step);
    rows[row + Step] = rows[row + Step] ^ differ;
  }
}

// In this order the unused rows stay 0 for longest, and the compiler drops their gates.
template <std::size_t Width>
SUPERTRIS_INLINE Integers integers_of(const Number<Width>& number) {
  Integers rows;
  SUPERTRIS_UNROLL
  for (std::size_t i = 0; i < 16; ++i) rows[i] = i < Width ? number[i] : in_all_games(false);
  swap_index_bit<1>(rows, 0x5555555555555555);
  swap_index_bit<2>(rows, 0x3333333333333333);
  swap_index_bit<4>(rows, 0x0F0F0F0F0F0F0F0F);
  swap_index_bit<8>(rows, 0x00FF00FF00FF00FF);
  return rows;
}

template <std::size_t Width>
SUPERTRIS_INLINE void slice_integers(Integers rows, Number<Width>& number) {
  swap_index_bit<8>(rows, 0x00FF00FF00FF00FF);
  swap_index_bit<4>(rows, 0x0F0F0F0F0F0F0F0F);
  swap_index_bit<2>(rows, 0x3333333333333333);
  swap_index_bit<1>(rows, 0x5555555555555555);
  SUPERTRIS_UNROLL
  for (std::size_t i = 0; i < Width; ++i) number[i] = rows[i];
}

// A column of the dealer's table holds Integers as they lie in memory. This is a lane's row in it.
constexpr std::size_t row_of(std::size_t lane) {
  return (lane % 16 * (kLanes / 16) + lane / 16) ^
         (std::endian::native == std::endian::big ? 3 : 0);
}

SUPERTRIS_NOINLINE inline void read_column(const LaneTable::Column& column, Nine& masks) {
  static_assert(kLanes <= kMostGames);
  Integers rows;
  SUPERTRIS_UNROLL
  for (std::size_t i = 0; i < 16; ++i) rows[i] = load_slice(&column[i * kLanes / 16]);
  slice_integers(rows, masks);
}

SUPERTRIS_NOINLINE inline void write_column(const Nine& masks, LaneTable::Column& column) {
  const Integers rows = integers_of(masks);
  SUPERTRIS_UNROLL
  for (std::size_t i = 0; i < 16; ++i) store_slice(rows[i], &column[i * kLanes / 16]);
}
