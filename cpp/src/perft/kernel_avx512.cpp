#include "perft/kernel.hpp"
#include "perft/kernel_base.hpp"

#if SUPERTRIS_HAS_AVX2
#include <immintrin.h>

namespace supertris::detail {

SUPERTRIS_BEGIN_AVX512
namespace avx512 {
#include "platform/lanes_avx512.inl"

#include "perft/kernel.inl"
}  // namespace avx512
SUPERTRIS_END_TARGET

std::unique_ptr<Kernel> avx512_kernel(const Rules& rules) { return avx512::kernel_for(rules); }

}  // namespace supertris::detail
#endif
