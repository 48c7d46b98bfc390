// Rules as a compile-time parameter, so that an option costs the hot loops nothing when it is off.
#pragma once

#include <cassert>

#include "board/options.hpp"

namespace supertris::detail {

// An option outside `Possible` is promised to be off. For one inside, `rules` decides.
template <Options Possible>
struct Variant {
  static constexpr bool may_have(Options set) { return (Possible & set) != 0; }
  static constexpr bool kFreedom = may_have(option::kFreedom);
  static constexpr bool kSudoku = may_have(option::kSudoku);
  static constexpr bool kFractal = may_have(option::kFractal);

  Rules rules;
  std::uint32_t code = code_of(rules);

  // As `supports`, but free wherever the type alone has the answer.
  [[nodiscard]] bool is_within(Options known) const { return (code & Possible & ~known) == 0; }

  [[nodiscard]] bool freedom() const { return kFreedom && rules.freedom; }
  [[nodiscard]] bool playable() const { return may_have(option::kPlayable) && rules.playable; }
  [[nodiscard]] bool wild() const { return may_have(option::kWild) && rules.wild; }
  [[nodiscard]] int sudoku() const { return kSudoku ? rules.sudoku : 0; }
  [[nodiscard]] bool ties_nest(int level) const { return kFractal && level < rules.fractal; }
  // A nested game is always decided by majority.
  [[nodiscard]] bool majority(int level) const { return rules.majority || (kFractal && level > 0); }
};

using AnyVariant = Variant<~Options{0}>;

// `majority` is read only when a game ends, so it costs the classic game nothing.
using ClassicVariant = Variant<option::kMajority>;

template <Options Possible, Options Next = 0, Options... Rest, class Function>
auto drop_unused_options(const Rules& rules, Function function) {
  if constexpr (Next == 0) {
    return function(Variant<Possible>{rules});
  } else {
    return (code_of(rules) & Next) != 0
               ? drop_unused_options<Possible, Rest...>(rules, function)
               : drop_unused_options<Possible & ~Next, Rest...>(rules, function);
  }
}

// Calls `function` with a variant that has `freedom`, `sudoku` and `fractal` only if they are on.
// Rules beyond `Known` get AnyVariant.
template <Options Known, class Function>
auto with_variant(const Rules& rules, Function function) {
  if (!supports(Known, rules)) return function(AnyVariant{rules});
  return drop_unused_options<Known, option::kFreedom, option::kSudoku, option::kFractal>(rules,
                                                                                         function);
}

}  // namespace supertris::detail
