#include "playout/kernel.hpp"
#include "playout/streams.hpp"

#if SUPERTRIS_HAS_AVX2
#include <immintrin.h>

namespace supertris::detail {

SUPERTRIS_BEGIN_AVX2
namespace sliced_avx2 {
#include "platform/slices_avx2.inl"

#include "playout/kernel.inl"
}  // namespace sliced_avx2
SUPERTRIS_END_TARGET

PlayoutResult avx2_playouts(const State& start, const Rules& rules, const GameRun& run) {
  return sliced_avx2::play_sliced(start, rules, run);
}

}  // namespace supertris::detail
#endif
