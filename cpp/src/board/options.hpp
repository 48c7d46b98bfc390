// The table of options, and the sets of them by which a fast path names the rules that it knows.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "supertris/limits.hpp"
#include "supertris/rules.hpp"

namespace supertris::detail {

// Rules pack into one number, their *code*, in which each option has a field. A set of options is
// the mask of their fields. Stored keys begin with the code, so a field never moves.
using Options = std::uint32_t;

namespace option {
inline constexpr Options kMajority = 1 << 0;
inline constexpr Options kFreedom = 1 << 1;
inline constexpr Options kPlayable = 1 << 2;
inline constexpr Options kWild = 1 << 3;
inline constexpr Options kSudoku = 0xFF << 8;
inline constexpr Options kFractal = 0xFF << 16;
}  // namespace option

// An option is either a flag or a limit. `OPTIONS` in Python's rules.py is the same table.
struct Option {
  const char* word;
  Options field;
  bool Rules::* flag = nullptr;
  int Rules::* limit = nullptr;
  int usual = 1;  // What the word means without a number.
  int highest = 1;

  [[nodiscard]] constexpr int get(const Rules& rules) const {
    return flag != nullptr ? int{rules.*flag} : rules.*limit;
  }

  constexpr void set(Rules& rules, int value) const {
    if (flag != nullptr) {
      rules.*flag = value != 0;
    } else {
      rules.*limit = value;
    }
  }
};

// In alphabetical order, as rules are written.
inline constexpr std::array kOptions = {
    Option{"fractal", option::kFractal, nullptr, &Rules::fractal, kMaxLevel, kMaxLevel},
    Option{"freedom", option::kFreedom, &Rules::freedom},
    Option{"majority", option::kMajority, &Rules::majority},
    Option{"playable", option::kPlayable, &Rules::playable},
    Option{"sudoku", option::kSudoku, nullptr, &Rules::sudoku, 4, kMaxSudoku},
    Option{"wild", option::kWild, &Rules::wild},
};

constexpr std::uint32_t code_of(const Rules& rules) {
  std::uint32_t code = 0;
  for (const Option& row : kOptions) {
    code |= static_cast<std::uint32_t>(row.get(rules)) << std::countr_zero(row.field);
  }
  return code;
}

// Throws std::invalid_argument if the code has an option that the table lacks.
Rules rules_of(std::uint32_t code);

// Whether every option that is on is in the set. A fast path asks this, and leaves all other rules
// to the plain path, so a rule that it has never heard of is slow and never wrong.
constexpr bool supports(Options known, const Rules& rules) {
  return (code_of(rules) & ~known) == 0;
}

}  // namespace supertris::detail
