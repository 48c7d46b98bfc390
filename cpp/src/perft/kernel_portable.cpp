#include "board/variant.hpp"
#include "perft/kernel.hpp"
#include "perft/kernel_tables.hpp"

namespace supertris::detail {
namespace portable {
#include "platform/lanes_portable.inl"

#include "perft/kernel.inl"
}  // namespace portable

Kernel portable_kernel(const Rules& rules) {
  return with_exact_variant<kKernelOptions>(
      rules, []<class V>(V) -> Kernel { return portable::count_last_plies<V>; });
}

}  // namespace supertris::detail
