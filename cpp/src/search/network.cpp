#include "search/network.hpp"

#include <algorithm>
#include <stdexcept>
#include <string_view>

namespace supertris::detail {
namespace {

constexpr std::string_view kHeader = "supertris-net-1\n";

void update(const Weights& weights, const Accumulators& before, const Changes& changes,
            Accumulators& after) {
  for (int viewer = 0; viewer < 2; ++viewer) {
    Row sum = before[viewer];
    const auto add = [&](int feature, int sign) {
      const Row& row = row_for(weights, viewer, feature);
      for (int i = 0; i < kHidden; ++i) {
        sum.values[i] = static_cast<std::int16_t>(sum.values[i] + sign * row.values[i]);
      }
    };
    for (int i = 0; i < changes.additions; ++i) add(changes.added[i], 1);
    for (int i = 0; i < changes.removals; ++i) add(changes.removed[i], -1);
    after[viewer] = sum;
  }
}

std::int32_t activate(const Row& mover, const Row& other, const std::array<Row, 2>& target,
                      const std::array<Row, 2>& head) {
  std::uint32_t total = 0;  // Unsigned, to wrap as the vector code would.
  for (int half = 0; half < 2; ++half) {
    const Row& sums = half == 0 ? mover : other;
    for (int i = 0; i < kHidden; ++i) {
      const std::int16_t value = std::clamp<std::int16_t>(
          static_cast<std::int16_t>(sums.values[i] + target[half].values[i]), 0, kRowScale);
      const auto weighted = static_cast<std::int16_t>(value * head[half].values[i]);
      total += static_cast<std::uint32_t>(weighted * value);
    }
  }
  return static_cast<std::int32_t>(total);
}

// Reads little-endian numbers into nested arrays.
class Reader {
 public:
  explicit Reader(std::span<const std::uint8_t> bytes) : bytes_(bytes) {}

  void read(std::int16_t& value) {
    if (bytes_.size() < 2) throw std::invalid_argument("the network's file is too short");
    value = static_cast<std::int16_t>(bytes_[0] | bytes_[1] << 8);
    bytes_ = bytes_.subspan(2);
  }

  void read(Row& row) { read(row.values); }

  template <class T, std::size_t Size>
  void read(std::array<T, Size>& items) {
    for (T& item : items) read(item);
  }

  [[nodiscard]] bool is_done() const { return bytes_.empty(); }

 private:
  std::span<const std::uint8_t> bytes_;
};

}  // namespace

Network::Network(std::span<const std::uint8_t> file, [[maybe_unused]] Isa isa)
    : weights_(std::make_unique<Weights>()), kernels_{detail::update, activate} {
  if (file.size() < kHeader.size() || !std::equal(kHeader.begin(), kHeader.end(), file.begin())) {
    throw std::invalid_argument("the file is not a network of this version");
  }
  Reader reader(file.subspan(kHeader.size()));
  reader.read(weights_->features);
  reader.read(weights_->targets);
  reader.read(weights_->biases);
  reader.read(weights_->heads);
  reader.read(weights_->offsets);
  if (!reader.is_done()) throw std::invalid_argument("the network's file is too long");
#if SUPERTRIS_HAS_AVX2
  if (isa == Isa::kAvx2) kernels_ = avx2_network_kernels();
  if (isa == Isa::kAvx512) kernels_ = avx512_network_kernels();
#endif
}

const Network& Network::built_in() {
  // Never destroyed: another thread may still be searching while the process exits.
  static const Network& network = *new Network(built_in_file());
  return network;
}

void Network::refresh(const Features& features, unsigned flags, Accumulators& sums) const {
  Changes changes;
  changes.compare(Features{}, features);
  update({weights_->biases[flags], weights_->biases[flags]}, changes, sums);
}

}  // namespace supertris::detail
