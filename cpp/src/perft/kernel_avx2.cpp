#include "board/variant.hpp"
#include "perft/kernel.hpp"
#include "perft/kernel_tables.hpp"

#if SUPERTRIS_HAS_AVX2
#include <immintrin.h>

namespace supertris::detail {

SUPERTRIS_BEGIN_AVX2
namespace avx2 {
#include "platform/lanes_avx2.inl"

#include "perft/kernel.inl"
}  // namespace avx2
SUPERTRIS_END_TARGET

Kernel avx2_kernel(const Rules& rules) {
  return with_exact_variant<kKernelOptions>(
      rules, []<class V>(V) -> Kernel { return avx2::count_last_plies<V>; });
}

}  // namespace supertris::detail
#endif
