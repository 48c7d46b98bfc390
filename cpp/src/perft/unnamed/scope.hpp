// Which counts the method can do, and for which it is the quicker one.
#pragma once

#include "board/state.hpp"
#include "board/variant.hpp"

namespace supertris::detail::unnamed {

// The position must be open.
bool fits(const State& state, const Rules& rules, int depth);

// Whether a count that fits is likely to take less time than with the kernel and its table.
bool pays(const State& state, const Rules& rules, int depth);

// The most of these moves that can lie in a game nested in the state's own.
int most_nested_moves(const State& state, const Rules& rules, int depth);

}  // namespace supertris::detail::unnamed
