// The closed-form kernels, which count the last plies of perft. kernel.inl is their source.
#pragma once

#include <cstdint>

#include "board/state.hpp"
#include "perft/exits.hpp"
#include "platform/isa.hpp"

namespace supertris::detail {

inline constexpr Options kKernelOptions =
    option::kMajority | option::kFreedom | option::kSudoku | option::kFractal;

inline constexpr int kShallowestKernelDepth = 3;
// Within six plies the options can change what an empty nested game counts.
template <class V>
inline constexpr int kDeepestKernelDepth = V::kFractal ? 5 : 6;

// `exits` is null in the root game.
using Kernel = std::uint64_t (*)(const State& state, const Rules& rules, Exits* exits, int depth);

Kernel portable_kernel(const Rules& rules);
Kernel avx2_kernel(const Rules& rules);

// Null for rules that the kernels do not know.
inline Kernel choose_kernel(const Rules& rules, [[maybe_unused]] Isa isa) {
  if (!supports(kKernelOptions, rules)) return nullptr;
#if SUPERTRIS_HAS_AVX2
  if (isa >= Isa::kAvx2) return avx2_kernel(rules);
#endif
  return portable_kernel(rules);
}

// The kernels leave two rare things to their caller, which then plays a move and asks again.
template <class V>
bool suits_kernel(const State& state, const V& variant, int depth) {
  if (depth < kShallowestKernelDepth || depth > kDeepestKernelDepth<V>) return false;
  if constexpr (V::kFractal) {
    // Under sudoku=1 an empty nested game can be lost on its third move.
    if (variant.sudoku() == 1 && depth > 3) return false;
    // A nested game that runs out of open squares is decided by a count.
    const Game& game = state.game;
    if (state.level > 0 && (game.open & game.nested) == 0 && size_of(game.open) < depth)
      return false;
  }
  return true;
}

}  // namespace supertris::detail
