// `Slice` for any CPU: one bit of each of many games, in 64-bit words. Sums and shifts act on each
// word alone. slices_avx2.inl is its twin.

#if defined(__GNUC__) && !defined(SUPERTRIS_NO_VECTOR_TYPES)
// The compiler maps this to what every CPU of the target has: SSE2, NEON or plain integers.
using Slice = std::uint64_t __attribute__((vector_size(16)));
#else
using Slice = std::uint64_t;
#endif

SUPERTRIS_INLINE Slice every_word(std::uint64_t word) { return Slice{} + word; }

// The bits of `a` that are not in `b`.
SUPERTRIS_INLINE Slice without(Slice a, Slice b) { return a & ~b; }
SUPERTRIS_INLINE Slice rotated_by_24(Slice a) { return a << 24 | a >> 40; }

SUPERTRIS_INLINE bool any(Slice slice) {
  std::uint64_t all = 0;
  for (const std::uint64_t word : std::bit_cast<std::array<std::uint64_t, sizeof slice / 8>>(slice))
    all |= word;
  return all != 0;
}
