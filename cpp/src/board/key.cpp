#include "board/key.hpp"

#include <algorithm>
#include <string>

#include "board/notation.hpp"
#include "platform/mix.hpp"

namespace supertris::detail {
namespace {

constexpr std::size_t kPadding = 8;

// The text must have kPadding bytes of room behind it.
std::uint64_t hash_text(std::uint32_t code, const char* text, char* end) {
  std::fill_n(end, kPadding, '\0');
  std::uint64_t key = mix(code);
  for (; text < end; text += 8) {
    std::uint64_t word = 0;
    SUPERTRIS_UNROLL
    for (int i = 0; i < 8; ++i) word |= std::uint64_t{static_cast<std::uint8_t>(text[i])} << 8 * i;
    key = mix(key ^ word);
  }
  return key;
}

std::uint64_t least_key(const Tree& tree, int images) {
  std::string text(longest_position(tree.nodes().size()) + kPadding, ' ');
  std::uint64_t least = ~std::uint64_t{0};
  for (int k = 0; k < images; ++k) {
    char* const end = write_position(tree, k, text.data());
    least = std::min(least, hash_text(tree.variant().code, text.data(), end));
  }
  return least;
}

}  // namespace

std::uint64_t position_key(std::uint32_t code, const Game& game, int side, int target) {
  std::array<char, longest_position(1) + kPadding> text;
  return hash_text(code, text.data(), write_position(game, side, target, text.data()));
}

std::uint64_t position_key(const Tree& tree) {
  if (tree.nodes().size() > 1) return least_key(tree, 1);
  return position_key(tree.variant().code, tree.nodes()[0].game, tree.side(), tree.target().board);
}

std::uint64_t canonical_key(const Tree& tree) { return least_key(tree, 8); }

}  // namespace supertris::detail
