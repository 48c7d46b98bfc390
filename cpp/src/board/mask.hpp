// Sets of cells or squares as nine-bit masks, and what a 3x3 grid's geometry says about them.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace supertris::detail {

using Mask = unsigned;

inline constexpr Mask kAll = 0777;
inline constexpr std::array<Mask, 3> kRows = {0007, 0070, 0700};
inline constexpr std::array<Mask, 3> kColumns = {0111, 0222, 0444};
inline constexpr std::array<Mask, 8> kLines = {0007, 0070, 0700, 0111, 0222, 0444, 0421, 0124};

constexpr Mask bit(int index) { return 1U << index; }
constexpr bool contains(Mask mask, int index) { return (mask >> index & 1U) != 0; }
constexpr int lowest(Mask mask) { return std::countr_zero(mask); }

// A table with an entry for every mask.
template <class Entry, class Function>
constexpr std::array<Entry, 512> tabulate(Function entry_for) {
  std::array<Entry, 512> table{};
  for (Mask mask = 0; mask <= kAll; ++mask) table[mask] = static_cast<Entry>(entry_for(mask));
  return table;
}

// A table, because the portable build has no instruction for it.
inline constexpr auto kSizes =
    tabulate<std::uint8_t>([](Mask mask) { return std::popcount(mask); });

inline constexpr auto kHasLine = tabulate<bool>([](Mask mask) {
  bool found = false;
  for (const Mask line : kLines) found = found || (mask & line) == line;
  return found;
});

inline constexpr auto kCompleting = tabulate<std::uint16_t>([](Mask mask) {
  Mask cells = 0;
  for (int cell = 0; cell < 9; ++cell) cells |= kHasLine[mask | bit(cell)] ? bit(cell) : 0;
  return cells;
});

// The cells of the lines that avoid the given ones.
inline constexpr auto kOnLinesAvoiding = tabulate<std::uint16_t>([](Mask blocked) {
  Mask cells = 0;
  for (const Mask line : kLines) cells |= (line & blocked) == 0 ? line : 0;
  return cells;
});

constexpr int size_of(Mask mask) { return kSizes[mask]; }
constexpr bool has_line(Mask marks) { return kHasLine[marks]; }
// The cells, empty or not, that would give these marks a line.
constexpr Mask completing(Mask marks) { return kCompleting[marks]; }

// The members of a mask in ascending order: `for (const int cell : Members(cells))`.
class Members {
 public:
  constexpr explicit Members(Mask mask) : rest_(mask) {}
  [[nodiscard]] constexpr Members begin() const { return *this; }
  [[nodiscard]] static constexpr Members end() { return Members(0); }
  constexpr int operator*() const { return lowest(rest_); }
  constexpr void operator++() { rest_ &= rest_ - 1; }
  constexpr bool operator!=(Members other) const { return rest_ != other.rest_; }

 private:
  Mask rest_;
};

}  // namespace supertris::detail
