// The two streams of streams.hpp, for every lane at once. `draw` gives each lane the rank
// r = floor(f * n) of its next move, where no number of moves n has more than `Width` bits.

// An SFC64 generator in each word gives a bit of f for every lane, with no multiplication.
//
// Let f be 0.f[19]...f[0]. By Horner's rule f * n = (f[19] * n + (f[18] * n + ...) / 2) / 2.
// Rounding down after each halving changes nothing, since floor((k + floor(x)) / 2) =
// floor((k + x) / 2) for a whole k. So 20 rounds of "add n if the bit is set, and halve" give r
// exactly, in a number no wider than n.
class BlockStreams {
 public:
  // The lanes have the games of the seed from this block on.
  BlockStreams(std::uint64_t seed, std::uint64_t first_block) {
    std::array<SliceWords, 3> seeds;
    SUPERTRIS_KEEP_LOOP
    for (int word = 0; word < 3; ++word) {
      SUPERTRIS_KEEP_LOOP
      for (std::size_t block = 0; block < kLanes / kBlockGames; ++block) {
        seeds[word][block] = block_seed(seed, first_block + block, word);
      }
    }
    generator_ = {slice_of(seeds[0]), slice_of(seeds[1]), slice_of(seeds[2]), every_word(1)};
  }

  template <std::size_t Width>
  SUPERTRIS_NOINLINE void draw(const Number<7>& moves, Number<7>& ranks) {
    Generator generator = generator_;
    const Slice first = generator.next();
    Number<Width> rank;
    Number<Width> steps;
    SUPERTRIS_UNROLL
    for (std::size_t i = 0; i < Width; ++i) {
      const Slice half = i + 1 < Width ? moves[i + 1] : in_all_games(false);
      rank[i] = half & first;  // The first round adds to 0.
      steps[i] = half ^ moves[i];
    }
    SUPERTRIS_KEEP_LOOP
    for (int i = 1; i < kBlockBits; ++i) add_and_halve(rank, moves, steps, generator.next());
    generator_ = generator;
    SUPERTRIS_UNROLL
    for (std::size_t i = 0; i < Width; ++i) ranks[i] = rank[i];
  }

 private:
  struct Generator {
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

  Generator generator_;
};

// A SplitMix64 generator takes a whole word for each lane, and multiplies. Bringing n to the words
// and r back transposes 7 bits each way, which is cheaper than slicing the 32 bits of f.
class GameStreams {
 public:
  void set(std::size_t lane, const GameStream& stream) {
    keys_[lane % 64][lane / 64] = stream.key_of_rest();
  }

  template <std::size_t Width>
  SUPERTRIS_INLINE void draw(const Number<7>& moves, Number<7>& ranks) {
    draw_at_any_width(moves, ranks);
  }

 private:
  SUPERTRIS_NOINLINE void draw_at_any_width(const Number<7>& moves, Number<7>& ranks) {
    Integers numbers = integers_of(moves);
    SUPERTRIS_KEEP_LOOP
    for (int i = 0; i < 16; ++i) {
      Slice four_ranks = in_all_games(false);
      SUPERTRIS_UNROLL
      for (int shift = 0; shift < 64; shift += 16) {
        const Slice count = (numbers[i] >> shift) & every_word(0xFFFF);
        const Slice rank = short_product(next_fraction(keys_[shift + i]), count) >> kGameBits;
        four_ranks = four_ranks | (rank << shift);
      }
      numbers[i] = four_ranks;
    }
    slice_integers(numbers, ranks);
  }

  // The top bits of `split_mix`.
  static SUPERTRIS_INLINE Slice next_fraction(SliceWords& keys) {
    Slice word = slice_of(keys) + every_word(kSplitMixStep);
    store_slice(word, keys.data());
    word = (word ^ (word >> 30)) * 0xBF58476D1CE4E5B9;
    word = (word ^ (word >> 27)) * 0x94D049BB133111EB;
    return (word ^ (word >> 31)) >> (64 - kGameBits);
  }

  alignas(Slice) std::array<SliceWords, 64> keys_{};  // [the lane's bit][its word]
};
