// The bit-sliced kernel for each instruction set. They share a file because their headers take as
// long to compile as they do.
#include "playout/kernel.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstring>
#include <memory>

#include "playout/dealer.hpp"
#include "playout/streams.hpp"

#if SUPERTRIS_HAS_AVX2
#include <immintrin.h>
#endif

namespace supertris::detail {

// NOLINTBEGIN(readability-duplicate-include)
namespace sliced_portable {
#include "platform/slices_portable.inl"

#include "playout/runs.inl"
}  // namespace sliced_portable

#if SUPERTRIS_HAS_AVX2
SUPERTRIS_BEGIN_AVX2
namespace sliced_avx2 {
#include "platform/slices_avx2.inl"

#include "playout/runs.inl"
}  // namespace sliced_avx2
SUPERTRIS_END_TARGET

SUPERTRIS_BEGIN_AVX512
namespace sliced_avx512 {
#include "platform/slices_avx512.inl"

#include "playout/runs.inl"
}  // namespace sliced_avx512
SUPERTRIS_END_TARGET
#endif
// NOLINTEND(readability-duplicate-include)

PlayoutResult sliced_playouts(const State& start, const Rules& rules, const GameRun& run,
                              [[maybe_unused]] Isa isa, Worker& worker) {
#if SUPERTRIS_HAS_AVX2
  if (isa == Isa::kAvx512) return sliced_avx512::play_sliced(start, rules, run, worker);
  if (isa == Isa::kAvx2) return sliced_avx2::play_sliced(start, rules, run, worker);
#endif
  return sliced_portable::play_sliced(start, rules, run, worker);
}

}  // namespace supertris::detail
