#include "perft/kernel.hpp"
#include "perft/kernel_base.hpp"

namespace supertris::detail {
namespace portable {
#include "platform/lanes_portable.inl"

#include "perft/kernel.inl"
}  // namespace portable

std::unique_ptr<Kernel> portable_kernel(const Rules& rules) { return portable::kernel_for(rules); }

}  // namespace supertris::detail
