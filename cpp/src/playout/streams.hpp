// The random numbers of playouts. They define the games, so `pure/playouts.py` repeats them,
// and streams.inl does for many games at once.
//
// Each move draws a fraction f of b bits and takes the legal move of rank floor(f * n), out of n in
// ascending order. A rank gets 2^b / n of the fractions, rounded up or down, so its chance is off
// by less than n parts in 2^b. That is under 1 in 10,000 for both streams here.
#pragma once

#include <bit>
#include <cstdint>

#include "board/options.hpp"
#include "platform/inline.hpp"
#include "platform/mix.hpp"

namespace supertris::detail {

inline constexpr std::uint64_t kSplitMixStep = 0x9E3779B97F4A7C15;

// Output `index` of the SplitMix64 generator that starts at `key`.
constexpr std::uint64_t split_mix(std::uint64_t key, std::uint64_t index) {
  return mix(key + (index + 1) * kSplitMixStep);
}

// The first stream is for flat games, where n is at most 81. Each block of 64 games shares an SFC64
// generator, and each ply takes kBlockBits words from it. Bit i of word j is bit j of the fraction
// of the block's game i. A vector holds whole blocks, so every width plays the same games.
inline constexpr int kBlockBits = 20;
inline constexpr std::uint64_t kBlockGames = 64;

// Word 0, 1 or 2 of the state that a block's generator starts from. Its counter starts at 1.
constexpr std::uint64_t block_seed(std::uint64_t seed, std::uint64_t block, int word) {
  return split_mix(mix(seed), 3 * block + static_cast<std::uint64_t>(word));
}

// One game's share of its block's words, for a few games that would not fill a vector.
class BlockStream {
 public:
  BlockStream(std::uint64_t seed, std::uint64_t game)
      : a_(block_seed(seed, game / kBlockGames, 0)),
        b_(block_seed(seed, game / kBlockGames, 1)),
        c_(block_seed(seed, game / kBlockGames, 2)),
        own_bit_(std::uint64_t{1} << game % kBlockGames) {}

  SUPERTRIS_INLINE int rank_below(int moves) {
    std::uint64_t bits = 0;  // The game's bit of word j, rotated j places up.
    SUPERTRIS_UNROLL
    for (int j = 0; j < kBlockBits; ++j) {
      const std::uint64_t word = a_ + b_ + ++counter_;
      a_ = b_ ^ b_ >> 11;
      b_ = 9 * c_;
      c_ = std::rotl(c_, 24) + word;
      bits |= std::rotl(word & own_bit_, j);
    }
    const std::uint64_t fraction = std::rotr(bits, std::countr_zero(own_bit_));
    return static_cast<int>(fraction * static_cast<std::uint64_t>(moves) >> kBlockBits);
  }

  [[nodiscard]] std::uint64_t plies() const { return counter_ / kBlockBits; }

 private:
  std::uint64_t a_, b_, c_;
  std::uint64_t own_bit_;
  std::uint64_t counter_ = 0;
};

// In the second, n is at most 729, and each game has a SplitMix64 generator of its own. That costs
// a vector more and a lone game less, and a game can move between the two at any ply.
inline constexpr int kGameBits = 32;

class GameStream {
 public:
  GameStream() = default;
  GameStream(std::uint64_t seed, std::uint64_t game) : key_(split_mix(mix(seed), game)) {}

  SUPERTRIS_INLINE int rank_below(int moves) {
    const std::uint64_t fraction = split_mix(key_, plies_++) >> (64 - kGameBits);
    return static_cast<int>(fraction * static_cast<std::uint64_t>(moves) >> kGameBits);
  }

  [[nodiscard]] std::uint64_t plies() const { return plies_; }

  // The key of a generator that goes on from here.
  [[nodiscard]] std::uint64_t key_of_rest() const { return key_ + plies_ * kSplitMixStep; }
  void skip(std::uint64_t plies) { plies_ += plies; }

 private:
  std::uint64_t key_ = 0;
  std::uint64_t plies_ = 0;
};

// Games have a BlockStream under these options, and a GameStream under any other.
inline constexpr Options kFlatOptions =
    option::kMajority | option::kFreedom | option::kSudoku | option::kPlayable | option::kWild;

}  // namespace supertris::detail
