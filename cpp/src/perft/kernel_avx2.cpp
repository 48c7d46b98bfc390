#include "perft/kernel.hpp"
#include "perft/kernel_base.hpp"

#if SUPERTRIS_HAS_AVX2
#include <immintrin.h>

namespace supertris::detail {

SUPERTRIS_BEGIN_AVX2
namespace avx2 {
#include "platform/lanes_avx2.inl"

#include "perft/kernel.inl"
}  // namespace avx2
SUPERTRIS_END_TARGET

std::unique_ptr<Kernel> avx2_kernel(const Rules& rules) { return avx2::kernel_for(rules); }

}  // namespace supertris::detail
#endif
