#include "perft/key.hpp"

#include <algorithm>

#include "board/square_code.hpp"
#include "board/symmetry.hpp"

namespace supertris::detail {
namespace {

using Squares = std::array<SquareCode, 9>;

// Under these options a won square matters only on a line that its owner can still complete.
constexpr Options kOnlyLinesEndIt =
    option::kMajority | option::kFreedom | option::kSudoku | option::kFractal;

Squares codes_of(const State& state, const AnyVariant& variant) {
  Game game = state.game;
  if (state.level == 0 && variant.is_within(kOnlyLinesEndIt)) {
    // Who wins the root changes no count, so the other won squares may as well be drawn.
    for (std::uint16_t& won : game.won) won &= kOnLinesAvoiding[kAll ^ game.open ^ won];
  }
  Squares squares;
  for (int square = 0; square < 9; ++square) squares[square] = square_code(game, variant, square);
  return squares;
}

CountKey pack(const Squares& squares, Mask allowed, int side, Scope scope, int depth) {
  const auto target = static_cast<std::uint64_t>(target_of(allowed));
  CountKey key{{static_cast<std::uint64_t>(depth) << 56 | static_cast<std::uint64_t>(side) << 54,
                std::uint64_t{scope} >> 10 << 58 | target << 54, std::uint64_t{scope} << 54}};
  for (int i = 0; i < 9; ++i) {
    key.words[i / 3] |= std::uint64_t{squares[i]} << (i % 3 * kSquareCodeBits);
  }
  return key;
}

}  // namespace

CountKey count_key(const State& state, const Rules& rules, Scope scope, int depth) {
  const Squares squares = codes_of(state, {rules});
  CountKey key = pack(squares, state.allowed, state.side, scope, depth);
  if (scope != 0 || depth < kShallowestMirroredDepth) return key;
  for (int k = 1; k < 8; ++k) {
    Squares image;
    for (int i = 0; i < 9; ++i) image[kImageOfIndex[k][i]] = image_of_code(squares[i], k);
    key = std::min(key, pack(image, kImageOfMask[k][state.allowed], state.side, scope, depth));
  }
  return key;
}

}  // namespace supertris::detail
