#include "playout/kernel.hpp"
#include "playout/streams.hpp"

#if SUPERTRIS_HAS_AVX2
#include <immintrin.h>

namespace supertris::detail {

SUPERTRIS_BEGIN_AVX512
namespace sliced_avx512 {
#include "platform/slices_avx512.inl"

#include "playout/kernel.inl"
}  // namespace sliced_avx512
SUPERTRIS_END_TARGET

PlayoutResult avx512_playouts(const State& start, const Rules& rules, const GameRun& run) {
  return sliced_avx512::play_sliced(start, rules, run);
}

}  // namespace supertris::detail
#endif
