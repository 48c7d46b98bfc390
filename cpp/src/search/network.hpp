// The learned evaluation: one hidden layer, in integers, updated move by move.
//
// Each player sees the game as "mine" and "theirs", and has an accumulator: the sum of one row of
// weights for each feature. To evaluate, add a row for the target, clip both accumulators to
// [0, 1], square them, and take their dot product with a head chosen by the rules and the target.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>

#include "platform/isa.hpp"
#include "search/features.hpp"

namespace supertris::detail {

inline constexpr int kHidden = 512;
// The integers that stand for 1 in a row and in a head.
inline constexpr int kRowScale = 255;
inline constexpr int kHeadScale = 128;
inline constexpr int kOutputScale = kRowScale * kRowScale * kHeadScale;
// A score is the log-odds of winning, times this.
inline constexpr int kScoreScale = 1024;

inline constexpr int kFeaturesPerSide = 32 * kWordsPerSide;
inline constexpr int kFeatures = 2 * kFeaturesPerSide;

struct alignas(64) Row {
  std::array<std::int16_t, kHidden> values;
};

// X's and O's.
using Accumulators = std::array<Row, 2>;

// In the order of the file, which train/export.py writes.
struct Weights {
  std::array<Row, kFeatures> features;         // Mine, then theirs.
  std::array<std::array<Row, 2>, 10> targets;  // For the mover and for the other player.
  std::array<Row, 16> biases;                  // By rule flags.
  std::array<std::array<std::array<Row, 2>, 10>, 16> heads;  // By rule flags and target.
  std::array<std::array<std::int16_t, 10>, 16> offsets;      // Likewise, in score units.
};

// The features that a move switches on and off, each as `side * kFeaturesPerSide + index`.
struct Changes {
  std::array<std::uint16_t, kFeatures> added;
  std::array<std::uint16_t, kFeatures> removed;
  int additions = 0;
  int removals = 0;

  SUPERTRIS_INLINE void compare(int side, int word, std::uint32_t before, std::uint32_t after) {
    const int first = side * kFeaturesPerSide + 32 * word;
    for (const int index : Members(after & ~before)) {
      added[additions++] = static_cast<std::uint16_t>(first + index);
    }
    for (const int index : Members(before & ~after)) {
      removed[removals++] = static_cast<std::uint16_t>(first + index);
    }
  }

  void compare(const Features& before, const Features& after) {
    for (int side = 0; side < 2; ++side) {
      for (int word = 0; word < kWordsPerSide; ++word) {
        compare(side, word, before[side][word], after[side][word]);
      }
    }
  }
};

// The row that a feature has in one player's view.
SUPERTRIS_INLINE const Row& row_for(const Weights& weights, int viewer, int feature) {
  if (viewer == 0) return weights.features[feature];
  return weights.features[feature < kFeaturesPerSide ? feature + kFeaturesPerSide
                                                     : feature - kFeaturesPerSide];
}

// The arithmetic, once for each instruction set. All give the same numbers.
struct NetworkKernels {
  void (*update)(const Weights& weights, const Accumulators& before, const Changes& changes,
                 Accumulators& after);
  std::int32_t (*activate)(const Row& mover, const Row& other, const std::array<Row, 2>& target,
                           const std::array<Row, 2>& head);
};

NetworkKernels avx2_network_kernels();
NetworkKernels avx512_network_kernels();

class Network {
 public:
  // Reads a file's bytes. Throws std::invalid_argument if they are not this architecture's weights.
  explicit Network(std::span<const std::uint8_t> file, Isa isa = active_isa());

  // The bytes of the network that is built into the library, and that network.
  static std::span<const std::uint8_t> built_in_file();
  static const Network& built_in();

  void refresh(const Features& features, unsigned flags, Accumulators& sums) const;

  void update(const Accumulators& before, const Changes& changes, Accumulators& after) const {
    kernels_.update(*weights_, before, changes, after);
  }

  // The score for the side to move.
  [[nodiscard]] int evaluate(const Accumulators& sums, unsigned flags, int side, int target) const {
    const std::int64_t output = kernels_.activate(
        sums[side], sums[side ^ 1], weights_->targets[target], weights_->heads[flags][target]);
    return static_cast<int>(output * kScoreScale / kOutputScale) + weights_->offsets[flags][target];
  }

 private:
  std::unique_ptr<Weights> weights_;
  NetworkKernels kernels_;
};

}  // namespace supertris::detail
