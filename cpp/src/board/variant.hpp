// Rules as compile-time parameters, so that an option costs the hot loops nothing when it is off.
#pragma once

#include "supertris/rules.hpp"

namespace supertris::detail {

// A false parameter promises that the option is off; a true one leaves it to `rules`.
template <bool Freedom, bool Sudoku, bool Fractal>
struct Variant {
  static constexpr bool kFreedom = Freedom;
  static constexpr bool kSudoku = Sudoku;
  static constexpr bool kFractal = Fractal;

  Rules rules;

  [[nodiscard]] bool freedom() const { return Freedom && rules.freedom; }
  [[nodiscard]] int sudoku() const { return Sudoku ? rules.sudoku : 0; }
  [[nodiscard]] bool ties_nest(int level) const { return Fractal && level < rules.fractal; }
  // A nested game is always decided by majority.
  [[nodiscard]] bool majority(int level) const { return rules.majority || (Fractal && level > 0); }
};

using AnyVariant = Variant<true, true, true>;

// The rules without the options that cost time, which is all that most searches need.
using PlainVariant = Variant<false, false, false>;

inline bool is_plain(const Rules& rules) {
  return !rules.freedom && rules.sudoku == 0 && rules.fractal == 0;
}

// Calls `function` with the variant whose parameters are exactly the options in `rules`.
template <bool... Chosen, class Function>
auto with_variant(const Rules& rules, Function function) {
  constexpr auto kOption = sizeof...(Chosen);
  if constexpr (kOption == 3) {
    return function(Variant<Chosen...>{rules});
  } else {
    const bool options[] = {rules.freedom, rules.sudoku > 0, rules.fractal > 0};
    return options[kOption] ? with_variant<Chosen..., true>(rules, function)
                            : with_variant<Chosen..., false>(rules, function);
  }
}

}  // namespace supertris::detail
