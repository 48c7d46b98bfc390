// The forecaster's arithmetic, compiled once for each kind of `Lanes`.

// Training keeps the weights small enough that no sum here overflows.
Forecaster::Outputs outputs(const Forecaster::Units* rows, std::span<const std::uint16_t> clues,
                            const Forecaster::Head& head) {
  constexpr int kVectors = Forecaster::kUnits / kLanes;
  const auto part = [](const Forecaster::Units& units, std::size_t index) {
    return reinterpret_cast<const std::uint16_t*>(&units.values[index * kLanes]);
  };
  std::array<Lanes, kVectors> sums{};
  for (const int clue : clues) {
    SUPERTRIS_UNROLL
    for (int i = 0; i < kVectors; ++i) sums[i] = sums[i] + load(part(rows[clue], i));
  }
  std::array<Total, 3> totals{};
  SUPERTRIS_UNROLL
  for (int i = 0; i < kVectors; ++i) {
    const Lanes hidden = sums[i] & equal(sums[i] >> 15, Lanes{});
    for (int k = 0; k < 3; ++k) add_products(totals[k], hidden, load(part(head[k], i)));
  }
  Forecaster::Outputs result{};
  for (int k = 0; k < 3; ++k) {
    std::array<int, kLanes / 2> parts;
    std::memcpy(&parts, &totals[k], sizeof parts);
    for (const int value : parts) result[k] += value;
  }
  return result;
}
