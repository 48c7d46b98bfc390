// Proof numbers: the work that a proof is expected to take.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

namespace supertris::detail {

// Logarithms to base 2, times kLogScale.
inline constexpr int kLogScale = 256;

// What a guide expects, for the side to move.
struct Forecast {
  int odds;          // Of winning.
  int work_if_lost;  // The nodes that the proof will take.
  int work_if_won;
};

// Zero means proved, and nothing else does.
using ProofNumber = std::uint64_t;

inline constexpr ProofNumber kOneNode = kLogScale;
inline constexpr ProofNumber kLargestFinite = ProofNumber{1} << 60;
inline constexpr ProofNumber kInfiniteWork = ProofNumber{1} << 62;  // The opposite is proved.

// A number as a 16-bit float: exact below 2 * kLogScale and for powers of two, else rounded down.
// Above kLogScale that is nearly a logarithm, so `unpack` also serves as the exponential.
constexpr std::int16_t pack(std::uint64_t number) {
  const int shift = static_cast<int>(std::bit_width(number / kLogScale | 1)) - 1;
  return static_cast<std::int16_t>(shift * kLogScale + static_cast<int>(number >> shift));
}

constexpr std::uint64_t unpack(int packed) {
  const int shift = std::max(packed / kLogScale - 1, 0);
  return static_cast<std::uint64_t>(packed - shift * kLogScale) << shift;
}

static_assert(unpack(pack(0)) == 0 && unpack(pack(1)) == 1 &&
              unpack(pack(kInfiniteWork)) == kInfiniteWork);

struct ProofNumbers {
  ProofNumber proof;     // The work to prove that the mover wins.
  ProofNumber disproof;  // The work to prove that the mover loses.

  static constexpr ProofNumbers won() { return {0, kInfiniteWork}; }
  static constexpr ProofNumbers lost() { return {kInfiniteWork, 0}; }

  // For a position past the longest line.
  static constexpr ProofNumbers hopeless() { return {kLargestFinite, kLargestFinite}; }

  // The first numbers of a leaf: the work of one proof, plus that of the attempts which, at the
  // forecast's odds, are expected to end the other way first.
  static ProofNumbers from(const Forecast& forecast) {
    const auto number = [](int log_nodes) {
      return unpack(pack(kOneNode) + std::clamp(log_nodes, 0, 40 * kLogScale));
    };
    return {number(forecast.work_if_won) + number(forecast.work_if_lost - forecast.odds),
            number(forecast.work_if_lost) + number(forecast.work_if_won + forecast.odds)};
  }

  [[nodiscard]] bool is_won() const { return proof == 0; }
  [[nodiscard]] bool is_lost() const { return disproof == 0; }
  [[nodiscard]] bool is_settled() const { return is_won() || is_lost(); }
  [[nodiscard]] bool is_hopeless() const { return std::min(proof, disproof) >= kLargestFinite; }
  [[nodiscard]] bool reaches(ProofNumbers thresholds) const {
    return proof >= thresholds.proof || disproof >= thresholds.disproof || is_hopeless();
  }
};

}  // namespace supertris::detail
