// Arithmetic on a number for each game at once, built from gates as a chip would do it.

// Slice i holds bit i of every game's number.
template <std::size_t Width>
using Number = std::array<Slice, Width>;

// A slice for each cell of a board, or each square of a game.
using Nine = std::array<Slice, 9>;

// A game's place in the slices is its *lane*: bit i of word w is lane 64 * w + i.
inline constexpr std::size_t kLanes = 8 * sizeof(Slice);

using SliceWords = std::array<std::uint64_t, kLanes / 64>;

SUPERTRIS_INLINE Slice slice_of(const SliceWords& words) { return load_slice(words.data()); }

SUPERTRIS_INLINE SliceWords words_of(Slice slice) {
  SliceWords words;
  store_slice(slice, words.data());
  return words;
}

SUPERTRIS_INLINE Slice in_all_games(bool value) { return every_word(value ? ~0ULL : 0); }

SUPERTRIS_NOINLINE inline std::uint64_t count_games(Slice slice) {
  int games = 0;
  for (const std::uint64_t word : words_of(slice)) games += std::popcount(word);
  return static_cast<std::uint64_t>(games);
}

// A copy for a loop that stores slices, after each of which the original would be read again. GCC
// would make a plain copy in memory.
SUPERTRIS_INLINE Nine in_registers(const Nine& m) {
  return {m[0], m[1], m[2], m[3], m[4], m[5], m[6], m[7], m[8]};
}

// Gives every game the same number or mask.
template <std::size_t Width>
void assign(Number<Width>& number, unsigned value) {
  SUPERTRIS_KEEP_LOOP
  for (std::size_t i = 0; i < Width; ++i) number[i] = in_all_games((value >> i & 1) != 0);
}

template <std::size_t Width>
SUPERTRIS_INLINE Slice is_nonzero(const Number<Width>& number) {
  Slice found = number[0];
  SUPERTRIS_UNROLL
  for (std::size_t i = 1; i < Width; ++i) found = found | number[i];
  return found;
}

// Subtracts 1 in some games. Returns those in which the number was 0, and has wrapped.
template <std::size_t Width>
SUPERTRIS_INLINE Slice decrement(Number<Width>& number, Slice borrow) {
  SUPERTRIS_UNROLL
  for (std::size_t i = 0; i < Width; ++i) {
    number[i] = number[i] ^ borrow;
    borrow = borrow & number[i];
  }
  return borrow;
}

// Adds 1 in some games.
template <std::size_t Width>
SUPERTRIS_INLINE void increment(Number<Width>& number, Slice carry) {
  SUPERTRIS_UNROLL
  for (std::size_t i = 0; i < Width; ++i) {
    number[i] = number[i] ^ carry;
    carry = without(carry, number[i]);
  }
}

SUPERTRIS_INLINE Number<2> sum_of(Slice a, Slice b, Slice c) {
  return {a ^ b ^ c, (a & b) | ((a ^ b) & c)};
}

// How many of the nine are set.
SUPERTRIS_NOINLINE inline Number<4> sum_of(const Nine& m) {
  const Number<2> a = sum_of(m[0], m[1], m[2]);
  const Number<2> b = sum_of(m[3], m[4], m[5]);
  const Number<2> c = sum_of(m[6], m[7], m[8]);
  const Number<2> ones = sum_of(a[0], b[0], c[0]);
  const Number<2> twos = sum_of(a[1], b[1], c[1]);
  const Slice carry = ones[1] & twos[0];
  return {ones[0], ones[1] ^ twos[0], twos[1] ^ carry, twos[1] & carry};
}

template <std::size_t Width>
SUPERTRIS_INLINE void add(Number<Width>& number, const Number<4>& amount) {
  Slice carry = in_all_games(false);
  SUPERTRIS_UNROLL
  for (std::size_t i = 0; i < Width; ++i) {
    const Number<2> sum = sum_of(number[i], i < 4 ? amount[i] : in_all_games(false), carry);
    number[i] = sum[0];
    carry = sum[1];
  }
}

// Returns the games in which the number was less than the amount, and has wrapped.
template <std::size_t Width>
SUPERTRIS_INLINE Slice subtract(Number<Width>& number, const Number<4>& amount) {
  Slice borrow = in_all_games(false);
  SUPERTRIS_UNROLL
  for (std::size_t i = 0; i < 4; ++i) {
    const Slice differ = number[i] ^ amount[i];
    number[i] = differ ^ borrow;
    borrow = (differ & amount[i]) | without(borrow, differ);
  }
  SUPERTRIS_UNROLL
  for (std::size_t i = 4; i < Width; ++i) {
    number[i] = number[i] ^ borrow;
    borrow = borrow & number[i];
  }
  return borrow;
}

// Adds the low bits of `amount` in some games, and halves the sum in all of them. The carry into
// each bit is held XORed with that bit of the amount, which saves one gate in six: `steps` is the
// amount XOR half of it, and is the same for every addition.
template <std::size_t Width, std::size_t Wider>
SUPERTRIS_INLINE void add_and_halve(Number<Width>& number, const Number<Wider>& amount,
                                    const Number<Width>& steps, Slice games) {
  Slice flips = steps[0] ^ without(amount[0], number[0]);
  SUPERTRIS_UNROLL
  for (std::size_t i = 1; i < Width; ++i) {
    number[i - 1] = number[i] ^ (flips & games);
    flips = steps[i] ^ (flips & (amount[i] ^ number[i]));
  }
  number[Width - 1] = flips & games;
}

// The eight lines, grouped by the centre and two opposite corners.
SUPERTRIS_INLINE Slice holds_line(const Nine& m) {
  return (m[4] & ((m[0] & m[8]) | (m[2] & m[6]) | (m[1] & m[7]) | (m[3] & m[5]))) |
         (m[0] & ((m[1] & m[2]) | (m[3] & m[6]))) | (m[8] & ((m[2] & m[5]) | (m[6] & m[7])));
}
