// `Boards`: a number for each board of a game, in as many `Lanes` as that takes. The seven lanes
// that are no board hold 0 in every PerBoard.

inline constexpr PerBoard kBitOfBoard = {1, 2, 4, 8, 16, 32, 64, 128, 256};

struct Boards {
  Boards() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): a plain number is the same for every board.
  SUPERTRIS_INLINE Boards(unsigned value) { parts.fill(splat(value)); }
  // NOLINTNEXTLINE(google-explicit-constructor)
  SUPERTRIS_INLINE Boards(const PerBoard& values) {
    for (std::size_t i = 0; i < parts.size(); ++i) parts[i] = load(&values[i * kLanes]);
  }

  // It writes all sixteen lanes.
  SUPERTRIS_INLINE void write_to(std::uint16_t* values) const {
    for (std::size_t i = 0; i < parts.size(); ++i) store(values + i * kLanes, parts[i]);
  }

  SUPERTRIS_INLINE int operator[](int board) const {
    PerBoard values;
    write_to(values.data());
    return values[board];
  }

  std::array<Lanes, 16 / kLanes> parts;
};

template <Lanes (*Operation)(Lanes, Lanes)>
SUPERTRIS_INLINE Boards by_parts(Boards a, Boards b) {
  for (std::size_t i = 0; i < a.parts.size(); ++i) a.parts[i] = Operation(a.parts[i], b.parts[i]);
  return a;
}

SUPERTRIS_INLINE Boards operator&(Boards a, Boards b) { return by_parts<(operator&)>(a, b); }
SUPERTRIS_INLINE Boards operator|(Boards a, Boards b) { return by_parts<(operator|)>(a, b); }
SUPERTRIS_INLINE Boards operator+(Boards a, Boards b) { return by_parts<(operator+)>(a, b); }
SUPERTRIS_INLINE Boards operator-(Boards a, Boards b) { return by_parts<(operator-)>(a, b); }
SUPERTRIS_INLINE Boards operator*(Boards a, Boards b) { return by_parts<(operator*)>(a, b); }
SUPERTRIS_INLINE Boards without(Boards a, Boards b) { return by_parts<without>(a, b); }
SUPERTRIS_INLINE Boards equal(Boards a, Boards b) { return by_parts<equal>(a, b); }
SUPERTRIS_INLINE Boards lesser(Boards a, Boards b) { return by_parts<lesser>(a, b); }

SUPERTRIS_INLINE Boards operator>>(Boards a, int bits) {
  for (Lanes& part : a.parts) part = part >> bits;
  return a;
}

SUPERTRIS_INLINE Boards sizes_of(Boards masks) {
  for (Lanes& part : masks.parts) part = sizes_of(part);
  return masks;
}

// `values` where `condition` is not 0, and elsewhere 0.
SUPERTRIS_INLINE Boards where(Boards condition, Boards values) {
  return without(values, equal(condition, 0));
}

// `values` for the boards of a set.
SUPERTRIS_INLINE Boards among(Mask boards, Boards values) {
  return where(Boards(boards) & kBitOfBoard, values);
}

// The set of boards whose value is not 0.
SUPERTRIS_INLINE Mask boards_with(Boards values) {
  Mask zeros = 0;
  for (std::size_t i = 0; i < values.parts.size(); ++i) {
    zeros |= lanes_with_zero(values.parts[i]) << i * kLanes;
  }
  return kAll & ~zeros;
}

// ClueRows::capped for every board at once.
template <int First, int... Limits, class... Values>
SUPERTRIS_INLINE Boards capped(ClueRows<First, Limits...> /*rows*/, const Values&... values) {
  Boards index = 0;
  ((index = index * Limits + lesser(values, Limits - 1)), ...);
  return index + First;
}
