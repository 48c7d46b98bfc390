#include "playout/kernel.hpp"
#include "playout/streams.hpp"

namespace supertris::detail {
namespace sliced_portable {
#include "platform/slices_portable.inl"

#include "playout/kernel.inl"
}  // namespace sliced_portable

PlayoutResult portable_playouts(const State& start, const Rules& rules, const GameRun& run) {
  return sliced_portable::play_sliced(start, rules, run);
}

}  // namespace supertris::detail
