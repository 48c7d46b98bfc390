// The network's arithmetic. Each instruction set has its own `Vector` of 16-bit numbers, and its
// `Total` of half as many 32-bit ones.

inline constexpr int kWidth = sizeof(Vector) / sizeof(std::int16_t);

template <int Size>
SUPERTRIS_INLINE void add_to(Units<Size>& sum, const Units<Size>& term) {
  SUPERTRIS_UNROLL
  for (int i = 0; i < Size; i += kWidth) {
    store(&sum.values[i], add(load(&sum.values[i]), load(&term.values[i])));
  }
}

template <int Size>
SUPERTRIS_INLINE void subtract_from(Units<Size>& sum, const Units<Size>& term) {
  SUPERTRIS_UNROLL
  for (int i = 0; i < Size; i += kWidth) {
    store(&sum.values[i], subtract(load(&sum.values[i]), load(&term.values[i])));
  }
}

template <int Size>
SUPERTRIS_INLINE void clip(Units<Size>& units) {
  SUPERTRIS_UNROLL
  for (int i = 0; i < Size; i += kWidth) store(&units.values[i], clamped(load(&units.values[i])));
}

template <int Inputs, int Outputs>
SUPERTRIS_INLINE Units<Outputs> times(const Layer<Inputs, Outputs>& layer,
                                      const Units<Inputs>& input) {
  constexpr int kTotals = 2 * Outputs / kWidth;
  Total totals[kTotals]{};
#ifdef __wasm_simd128__
  // With vectors this narrow, it pays to skip the inputs that are zero.
  for (std::uint64_t pairs = nonzero_pairs(input); pairs != 0; pairs &= pairs - 1) {
    const int pair = std::countr_zero(pairs);
#else
  SUPERTRIS_UNROLL
  for (int pair = 0; pair < Inputs / 2; ++pair) {
#endif
    const Vector both = repeated_pair(&input.values[2 * pair]);
    SUPERTRIS_UNROLL
    for (int i = 0; i < kTotals; ++i) {
      totals[i] = multiply_add(totals[i], load(&layer.values[pair].values[i * kWidth]), both);
    }
  }
  Units<Outputs> output;
  SUPERTRIS_UNROLL
  for (int i = 0; i < kTotals; i += 2) {
    store(&output.values[i * kWidth / 2], rescaled(totals[i], totals[i + 1]));
  }
  return output;
}

template <int Size>
SUPERTRIS_INLINE Total add_products(Total total, const Units<Size>& a, const Units<Size>& b) {
  SUPERTRIS_UNROLL
  for (int i = 0; i < Size; i += kWidth) {
    total = multiply_add(total, load(&a.values[i]), load(&b.values[i]));
  }
  return total;
}

SUPERTRIS_NOINLINE inline Units<kViewLanes> encoded(const Expert& expert, int placement,
                                                    SquarePattern pattern) {
  Units<kEncoderUnits> hidden = expert.encoder_bias;
  for (; pattern != 0; pattern &= pattern - 1) {
    add_to(hidden, expert.encoder[std::countr_zero(pattern)]);
  }
  clip(hidden);
  Units<kCodeUnits> code = times(expert.coder, hidden);
  add_to(code, expert.coder_bias);
  clip(code);
  return times(expert.placements[placement], code);
}

// The reference lasts until the next call.
SUPERTRIS_INLINE const Views& placed(const Expert& expert, PlacementCache& cache, int placement,
                                     const Features& features, int square) {
  const SquarePattern pattern = pattern_of(features, 0, square);
  const auto slot = static_cast<std::size_t>((pattern ^ pattern >> 31) * 0x9E3779B97F4A7C15 >>
                                             (64 - PlacementCache::kIndexBits));
  Views& views = cache.views[placement][slot];
  if (cache.inverted_patterns[placement][slot] != ~pattern) [[unlikely]] {
    cache.inverted_patterns[placement][slot] = ~pattern;
    views = {encoded(expert, placement, pattern),
             encoded(expert, placement, pattern_of(features, 1, square))};
  }
  return views;
}

SUPERTRIS_INLINE void add_to(Views& sums, const Views& terms) {
  add_to(sums[0], terms[0]);
  add_to(sums[1], terms[1]);
}

SUPERTRIS_INLINE void change_overview(const Expert& expert, const Features& before,
                                      const Features& after, Views& views) {
  for (int side = 0; side < 2; ++side) {
    for (int word = 0; word < kOverviewWords; ++word) {
      const std::uint32_t old = before[side][kOverviewWord + word];
      const std::uint32_t now = after[side][kOverviewWord + word];
      for (const int index : Members(now & ~old)) {
        add_to(views[0], expert.overview[side][word][index]);
        add_to(views[1], expert.overview[side ^ 1][word][index]);
      }
      for (const int index : Members(old & ~now)) {
        subtract_from(views[0], expert.overview[side][word][index]);
        subtract_from(views[1], expert.overview[side ^ 1][word][index]);
      }
    }
  }
}

inline void refresh(const Expert& expert, PlacementCache& cache, Accumulator& game,
                    unsigned flags) {
  Views views{};
  for (const int flag : Members(flags)) add_to(views, {expert.rules[flag], expert.rules[flag]});
  for (int square = 0; square < 9; ++square) {
    add_to(views, placed(expert, cache, square, game.features, square));
  }
  change_overview(expert, {}, game.features, views);
  game.views = views;
}

inline void update(const Expert& expert, PlacementCache& cache, const Accumulator& before,
                   Mask squares, Accumulator& after) {
  const Views* from = &before.views;
  for (const int square : Members(squares)) {
    const Views& old = placed(expert, cache, square, before.features, square);
    for (int side = 0; side < 2; ++side) {
      SUPERTRIS_UNROLL
      for (int i = 0; i < kViewLanes; i += kWidth) {
        store(&after.views[side].values[i],
              subtract(load(&(*from)[side].values[i]), load(&old[side].values[i])));
      }
    }
    add_to(after.views, placed(expert, cache, square, after.features, square));
    from = &after.views;
  }
  std::uint32_t changes = 0;
  for (int side = 0; side < 2; ++side) {
    for (int word = kOverviewWord; word < kWordsPerSide; ++word) {
      changes |= before.features[side][word] ^ after.features[side][word];
    }
  }
  if (changes != 0) change_overview(expert, before.features, after.features, after.views);
}

inline int evaluate(const Expert& expert, PlacementCache& cache, const Accumulator& game,
                    unsigned flags, int side, int target) {
  static constexpr Views kNothing{};
  const Views& aimed =
      target == kFreeTarget ? kNothing : placed(expert, cache, 9 + target, game.features, target);
  Units<2 * kViewLanes> lanes;
  for (int half = 0; half < 2; ++half) {
    SUPERTRIS_UNROLL
    for (int i = 0; i < kViewLanes; i += kWidth) {
      const Vector sum =
          add(add(load(&game.views[side ^ half].values[i]), load(&aimed[side ^ half].values[i])),
              load(&expert.targets[target].values[i]));
      store(&lanes.values[half * kViewLanes + i], clamped(sum));
    }
  }

  Units<kFirstUnits> first = times(expert.first[target], lanes);
  add_to(first, expert.first_bias[target]);
  const Total shortcut = add_products(Total{}, first, expert.shortcut);
  clip(first);
  Units<kSecondUnits> second = times(expert.second, first);
  for (const int flag : Members(flags)) add_to(second, expert.second_bias[flag]);
  clip(second);
  return sum_of(add_products(shortcut, second, expert.output)) / kScoreScale;
}
