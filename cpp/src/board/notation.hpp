// Reading and writing positions.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include "board/tree.hpp"

namespace supertris::detail {

// Throws NotationError, with the reason, if the text is malformed or play cannot leave it behind.
Tree read_position(std::string_view text, const Rules& rules);

std::string write_position(const Tree& tree);

// These two write into a buffer with room for `longest_position` characters, and return the end.
// The first writes the position's image under symmetry `k`. The second takes a game with nothing
// nested, and its target board or Target::kFree.
char* write_position(const Tree& tree, int k, char* out);
char* write_position(const Game& game, int side, int target, char* out);

constexpr std::size_t longest_position(std::size_t games) { return 116 * games; }

// A mask's first eight members as bytes of 0 or 1.
inline constexpr auto kMemberBytes = tabulate<std::uint64_t>([](Mask mask) {
  std::array<std::uint8_t, 8> bytes{};
  for (const int member : Members(mask & 0xFF)) bytes[member] = 1;
  return std::bit_cast<std::uint64_t>(bytes);
});

// Writes a board's nine cells, a byte each: `Empty`, or the larger `X` or `O`.
template <char Empty, char X, char O>
SUPERTRIS_INLINE char* write_cells(Mask x, Mask o, char* out) {
  const std::uint64_t first_eight =
      kMemberBytes[kAll] * Empty + kMemberBytes[x] * (X - Empty) + kMemberBytes[o] * (O - Empty);
  std::memcpy(out, &first_eight, 8);
  out[8] = static_cast<char>(Empty + (x >> 8) * (X - Empty) + (o >> 8) * (O - Empty));
  return out + 9;
}

}  // namespace supertris::detail
