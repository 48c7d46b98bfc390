// `Slice` for any CPU: one bit of each of many games, in 64-bit words. Sums, products and shifts
// act on each word alone. slices_avx2.inl is its twin.

#if defined(__GNUC__) && !defined(SUPERTRIS_NO_VECTOR_TYPES)
// The compiler maps this to what every CPU of the target has: SSE2, NEON or plain integers.
using Slice = std::uint64_t __attribute__((vector_size(16)));
#else
using Slice = std::uint64_t;
#endif

// The memory may have any type and alignment.
SUPERTRIS_INLINE Slice load_slice(const void* from) {
  Slice slice;
  std::memcpy(&slice, from, sizeof slice);
  return slice;
}

SUPERTRIS_INLINE void store_slice(Slice slice, void* to) { std::memcpy(to, &slice, sizeof slice); }

SUPERTRIS_INLINE Slice every_word(std::uint64_t word) { return Slice{} + word; }

// The bits of `a` that are not in `b`.
SUPERTRIS_INLINE Slice without(Slice a, Slice b) { return a & ~b; }
SUPERTRIS_INLINE Slice rotated_by_24(Slice a) { return a << 24 | a >> 40; }

// For words below 2^32.
SUPERTRIS_INLINE Slice short_product(Slice a, Slice b) { return a * b; }

SUPERTRIS_INLINE bool any(Slice slice) {
  std::uint64_t all = 0;
  for (const std::uint64_t word : std::bit_cast<std::array<std::uint64_t, sizeof slice / 8>>(slice))
    all |= word;
  return all != 0;
}
