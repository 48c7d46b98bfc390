// Arithmetic on a number for each game at once, built from gates as a chip would do it.

// Slice i holds bit i of every game's number.
template <std::size_t Width>
using Number = std::array<Slice, Width>;

// A slice for each cell of a board, or each square of a game.
using Nine = std::array<Slice, 9>;

using SliceWords = std::array<std::uint64_t, sizeof(Slice) / 8>;

// Not std::bit_cast, which is compiled without this instruction set and would pass a Slice wrongly.
SUPERTRIS_INLINE Slice slice_of(const SliceWords& words) {
  Slice slice;
  std::memcpy(&slice, &words, sizeof slice);
  return slice;
}

SUPERTRIS_INLINE Slice in_all_games(bool value) { return every_word(value ? ~0ULL : 0); }

SUPERTRIS_INLINE std::uint64_t count_games(Slice slice) {
  SliceWords words;
  std::memcpy(&words, &slice, sizeof slice);
  int games = 0;
  for (const std::uint64_t word : words) games += std::popcount(word);
  return static_cast<std::uint64_t>(games);
}

// Gives every game the same number or mask.
template <std::size_t Width>
void assign(Number<Width>& number, unsigned value) {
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

// Adds the low bits of `amount` in some games, and halves the sum in all of them.
template <std::size_t Width, std::size_t Wider>
SUPERTRIS_INLINE void add_and_halve(Number<Width>& number, const Number<Wider>& amount,
                                    Slice games) {
  Slice carry = number[0] & amount[0] & games;
  SUPERTRIS_UNROLL
  for (std::size_t i = 1; i < Width; ++i) {
    const Slice added = amount[i] & games;
    const Slice differ = number[i] ^ added;
    number[i - 1] = differ ^ carry;
    carry = (number[i] & added) | (differ & carry);
  }
  number[Width - 1] = carry;
}

// The eight lines, grouped by the centre and two opposite corners.
SUPERTRIS_INLINE Slice holds_line(const Nine& m) {
  return (m[4] & ((m[0] & m[8]) | (m[2] & m[6]) | (m[1] & m[7]) | (m[3] & m[5]))) |
         (m[0] & ((m[1] & m[2]) | (m[3] & m[6]))) | (m[8] & ((m[2] & m[5]) | (m[6] & m[7])));
}

// An SFC64 generator in each word: a random bit for every game, with no multiplication.
struct RandomBits {
  Slice a, b, c, counter;

  SUPERTRIS_INLINE Slice next() {
    const Slice output = a + b + counter;
    counter = counter + every_word(1);
    a = b ^ (b >> 11);
    b = c + (c << 3);
    c = rotated_by_24(c) + output;
    return output;
  }
};
