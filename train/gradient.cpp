// The network's error on a batch of samples, and its gradient. fit.py loads this as a library.
//
// PyTorch takes several times as long, since here each pattern of a batch is encoded once, and
// placed once on each square, however many samples have it.
#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <span>
#include <vector>

#include "board/state.hpp"
#include "sample.hpp"
#include "search/weights.hpp"

namespace {

using namespace supertris::detail;

// GCC and Clang map this onto whatever vectors the CPU has.
constexpr int kBlock = 16;
using Block = float __attribute__((vector_size(kBlock * sizeof(float))));

template <int Size>
struct Vector {
  std::array<Block, Size / kBlock> blocks;

  float operator[](int index) const { return reinterpret_cast<const float*>(this)[index]; }
  float& operator[](int index) { return reinterpret_cast<float*>(this)[index]; }

  SUPERTRIS_INLINE void add(const Vector& other, float factor = 1) {
    SUPERTRIS_UNROLL
    for (std::size_t i = 0; i < blocks.size(); ++i) blocks[i] += factor * other.blocks[i];
  }

  [[nodiscard]] float dot(const Vector& other) const {
    float sum = 0;
    for (int i = 0; i < Size; ++i) sum += (*this)[i] * other[i];
    return sum;
  }

  SUPERTRIS_INLINE void clip() {
    for (Block& block : blocks) block = block < 0 ? 0 : block > 1 ? 1 : block;
  }

  // Takes a gradient back through the `clip` that gave `clipped`.
  SUPERTRIS_INLINE void unclip(const Vector& clipped) {
    for (std::size_t i = 0; i < blocks.size(); ++i) {
      blocks[i] = clipped.blocks[i] * (1 - clipped.blocks[i]) > 0 ? blocks[i] : 0;
    }
  }
};

template <int Inputs, int Outputs>
struct Matrix {
  std::array<Vector<Outputs>, Inputs> rows;

  [[nodiscard]] SUPERTRIS_INLINE Vector<Outputs> times(const Vector<Inputs>& input) const {
    // Several sums, so that each addition need not wait for the one before.
    constexpr int kSums = std::max(128 / Outputs, 1);
    std::array<Vector<Outputs>, kSums> sums{};
    SUPERTRIS_KEEP_LOOP
    for (int first = 0; first < Inputs; first += kSums) {
      SUPERTRIS_UNROLL
      for (int i = 0; i < kSums; ++i) sums[i].add(rows[first + i], input[first + i]);
    }
    SUPERTRIS_UNROLL
    for (int i = 1; i < kSums; ++i) sums[0].add(sums[i]);
    return sums[0];
  }

  SUPERTRIS_INLINE void add_product(Vector<Inputs> input, Vector<Outputs> gradient) {
    for (int i = 0; i < Inputs; ++i) rows[i].add(gradient, input[i]);
  }
};

// The transpose of a layer, which takes a gradient back through it.
template <int Inputs, int Outputs>
struct Transpose : Matrix<Outputs, Inputs> {
  void set(const Matrix<Inputs, Outputs>& layer) {
    for (int i = 0; i < Inputs; ++i) {
      for (int j = 0; j < Outputs; ++j) this->rows[j][i] = layer.rows[i][j];
    }
  }
};

using Weights = WeightsOf<Matrix, Vector>;
using Lanes = Vector<kViewLanes>;

class Backpropagation {
 public:
  // Adds to `gradient` that of the sum of the squared errors, and returns the sum.
  double run(const Weights& weights, std::span<const Sample> samples, Weights& gradient) {
    weights_ = &weights;
    gradient_ = &gradient;
    transposed_.coder.set(weights.coder);
    transposed_.second.set(weights.second);
    for (int i = 0; i < kPlacements; ++i) transposed_.placements[i].set(weights.placements[i]);
    for (int i = 0; i < kTargets; ++i) transposed_.first[i].set(weights.first[i]);
    samples_ = samples;

    encode_patterns();
    views_.assign(2 * samples.size(), {});
    for (int placement = 0; placement < kPlacements; ++placement) place(placement);
    double error = 0;
    for (std::size_t i = 0; i < samples.size(); ++i) error += learn(samples[i], &views_[2 * i]);
    for (int placement = 0; placement < kPlacements; ++placement) learn_placement(placement);
    for (std::size_t id = 0; id < patterns_.size(); ++id) learn_encoder(id);
    return error;
  }

 private:
  using Code = Vector<kCodeUnits>;
  static constexpr int kNone = -1;

  // A placement's patterns, each once, and where each view has its own among them.
  struct Uses {
    std::vector<int> patterns;
    std::vector<std::pair<int, int>> views;
  };

  template <class Visit>
  static void for_each_bit(SquarePattern pattern, Visit visit) {
    for (; pattern != 0; pattern &= pattern - 1) visit(std::countr_zero(pattern));
  }

  // Visits the rows of these weights that a viewer's lanes add up, apart from the squares'.
  template <class Visit>
  static void for_each_row(auto& weights, const Sample& sample, int viewer, Visit visit) {
    for (int whose = 0; whose < 2; ++whose) {
      for (int word = 0; word < kOverviewWords; ++word) {
        for (const int index : Members(sample.features[viewer ^ whose][kOverviewWord + word])) {
          visit(weights.overview[whose][word][index]);
        }
      }
    }
    for (const int flag : Members(sample.flags)) visit(weights.rules[flag]);
    visit(weights.targets[sample.target]);
  }

  int id_of(SquarePattern pattern) {
    const std::size_t last = slots_.size() - 1;
    std::size_t slot = (pattern ^ pattern >> 29) * 0x9E3779B97F4A7C15 >> 32 & last;
    for (; slots_[slot] != kNone; slot = (slot + 1) & last) {
      if (patterns_[slots_[slot]] == pattern) return slots_[slot];
    }
    patterns_.push_back(pattern);
    return slots_[slot] = static_cast<int>(patterns_.size()) - 1;
  }

  [[nodiscard]] Vector<kEncoderUnits> encoder_units(SquarePattern pattern) const {
    Vector<kEncoderUnits> units = weights_->encoder_bias;
    for_each_bit(pattern, [&](int index) { units.add(weights_->encoder[index]); });
    units.clip();
    return units;
  }

  void encode_patterns() {
    slots_.assign(std::bit_ceil(20 * samples_.size()), kNone);
    patterns_.clear();
    for (int placement = 0; placement < kPlacements; ++placement) {
      Uses& uses = uses_[placement];
      uses.patterns.clear();
      uses.views.clear();
      std::vector<int> indices(patterns_.size() + 2 * samples_.size(), kNone);
      for (int view = 0; view < 2 * std::ssize(samples_); ++view) {
        const Sample& sample = samples_[view / 2];
        if (placement >= 9 && placement != 9 + sample.target) continue;
        const int id = id_of(pattern_of(sample.features, view % 2, placement % 9));
        if (indices[id] == kNone) {
          indices[id] = static_cast<int>(uses.patterns.size());
          uses.patterns.push_back(id);
        }
        uses.views.emplace_back(view, indices[id]);
      }
    }
    codes_.assign(patterns_.size(), weights_->coder_bias);
    of_codes_.assign(patterns_.size(), {});
    for (std::size_t id = 0; id < patterns_.size(); ++id) {
      codes_[id].add(weights_->coder.times(encoder_units(patterns_[id])));
      codes_[id].clip();
    }
  }

  void place(int placement) {
    placed_.clear();
    for (const int id : uses_[placement].patterns) {
      placed_.push_back(weights_->placements[placement].times(codes_[id]));
    }
    for (const auto& [view, index] : uses_[placement].views) views_[view].add(placed_[index]);
  }

  // Replaces the sample's two views by their gradients, and returns the squared error.
  float learn(const Sample& sample, Lanes* views) {
    for (int viewer = 0; viewer < 2; ++viewer) {
      Lanes sum = views[viewer];
      for_each_row(*weights_, sample, viewer, [&](const Lanes& row) { sum.add(row); });
      views[viewer] = sum;
    }
    const float error = learn_head(sample, *reinterpret_cast<Vector<2 * kViewLanes>*>(views));
    for (int viewer = 0; viewer < 2; ++viewer) {
      const Lanes of_view = views[viewer];
      for_each_row(*gradient_, sample, viewer, [&](Lanes& row) { row.add(of_view); });
    }
    return error;
  }

  float learn_head(const Sample& sample, Vector<2 * kViewLanes>& lanes) {
    const Weights& weights = *weights_;
    lanes.clip();
    Vector<kFirstUnits> raw = weights.first[sample.target].times(lanes);
    raw.add(weights.first_bias[sample.target]);
    Vector<kFirstUnits> first = raw;
    first.clip();
    Vector<kSecondUnits> second = weights.second.times(first);
    for (const int flag : Members(sample.flags)) second.add(weights.second_bias[flag]);
    second.clip();
    const float expected = std::tanh((weights.output.dot(second) + weights.shortcut.dot(raw)) / 2);
    const float error = expected - sample.score;

    const float of_score = error * (1 - expected * expected);
    gradient_->output.add(second, of_score);
    gradient_->shortcut.add(raw, of_score);
    Vector<kSecondUnits> of_second{};
    of_second.add(weights.output, of_score);
    of_second.unclip(second);
    for (const int flag : Members(sample.flags)) gradient_->second_bias[flag].add(of_second);
    gradient_->second.add_product(first, of_second);
    Vector<kFirstUnits> of_first = transposed_.second.times(of_second);
    of_first.unclip(first);
    of_first.add(weights.shortcut, of_score);
    gradient_->first_bias[sample.target].add(of_first);
    gradient_->first[sample.target].add_product(lanes, of_first);
    Vector<2 * kViewLanes> of_lanes = transposed_.first[sample.target].times(of_first);
    of_lanes.unclip(lanes);
    lanes = of_lanes;
    return error * error;
  }

  void learn_placement(int placement) {
    const Uses& uses = uses_[placement];
    placed_.assign(uses.patterns.size(), {});
    for (const auto& [view, index] : uses.views) placed_[index].add(views_[view]);
    for (std::size_t index = 0; index < placed_.size(); ++index) {
      const int id = uses.patterns[index];
      gradient_->placements[placement].add_product(codes_[id], placed_[index]);
      of_codes_[id].add(transposed_.placements[placement].times(placed_[index]));
    }
  }

  void learn_encoder(std::size_t id) {
    const Vector<kEncoderUnits> units = encoder_units(patterns_[id]);
    Code of_code = of_codes_[id];
    of_code.unclip(codes_[id]);
    gradient_->coder_bias.add(of_code);
    gradient_->coder.add_product(units, of_code);
    Vector<kEncoderUnits> of_units = transposed_.coder.times(of_code);
    of_units.unclip(units);
    gradient_->encoder_bias.add(of_units);
    for_each_bit(patterns_[id], [&](int index) { gradient_->encoder[index].add(of_units); });
  }

  const Weights* weights_ = nullptr;
  Weights* gradient_ = nullptr;
  WeightsOf<Transpose, Vector> transposed_;
  std::span<const Sample> samples_;

  std::vector<int> slots_;  // A hash table of the patterns' ids.
  std::vector<SquarePattern> patterns_;
  std::vector<Code> codes_;
  std::vector<Code> of_codes_;  // Throughout, `of_x` is the gradient of x.
  std::array<Uses, kPlacements> uses_;
  std::vector<Lanes> placed_;  // For one placement's patterns, or their gradients.
  std::vector<Lanes> views_;   // Two a sample: the mover's lanes, and the other player's.
};

}  // namespace

// Both sets of weights are flat arrays of floats, aligned to 64 bytes as PyTorch's are.
extern "C" double add_gradient(const Weights* weights, const Sample* samples, std::size_t count,
                               Weights* gradient) {
  static const auto backpropagation = std::make_unique<Backpropagation>();
  return backpropagation->run(*weights, {samples, count}, *gradient);
}
