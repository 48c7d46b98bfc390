#include "perft/key.hpp"

#include <algorithm>

#include "board/symmetry.hpp"

namespace supertris::detail {
namespace {

// A cell in both masks is *dead*: taken, but on no line that its owner can still complete.
struct Square {
  Mask x;
  Mask o;
};

// Squares without marks to remember. Each is its own mirror image. No open board looks like one, as
// they have no empty cell; nor does any board under sudoku, as they have dead ones.
constexpr Square kWonByX = {kAll, 0020};
constexpr Square kWonByO = {0020, kAll};
constexpr Square kWonByNobody = {kAll, kAll};
constexpr Square kOpenGame = {kAll, 0505};

using Squares = std::array<Square, 9>;

Squares reduce(const State& state, const Rules& rules) {
  const Game& game = state.game;
  std::array<Mask, 2> won = {game.won[0], game.won[1]};
  if (state.level == 0) {
    // Who wins the root changes no count, so a square matters only on a line that can still end it.
    for (Mask& squares : won) squares &= kOnLinesAvoiding[kAll ^ game.open ^ squares];
  }
  Squares squares;
  for (int i = 0; i < 9; ++i) {
    const Mask x = game.marks[0][i];
    const Mask o = game.marks[1][i];
    const bool is_board = !contains(game.nested, i);
    if (rules.sudoku > 0 && is_board) {
      squares[i] = {x, o};  // Every mark counts in its row and column.
    } else if (!contains(game.open, i)) {
      squares[i] = contains(won[0], i) ? kWonByX : contains(won[1], i) ? kWonByO : kWonByNobody;
    } else if (is_board) {
      squares[i] = {x | (o & ~Mask{kOnLinesAvoiding[x]}), o | (x & ~Mask{kOnLinesAvoiding[o]})};
    } else {
      squares[i] = kOpenGame;
    }
  }
  return squares;
}

CountKey pack(const Squares& squares, Mask allowed, int side, Scope scope, int depth) {
  // The allowed squares are all the open ones, or else only one.
  const auto target = static_cast<std::uint64_t>(size_of(allowed) > 1 ? 9 : lowest(allowed));
  CountKey key{{static_cast<std::uint64_t>(depth) << 56 | static_cast<std::uint64_t>(side) << 54,
                std::uint64_t{scope} >> 10 << 58 | target << 54, std::uint64_t{scope} << 54}};
  for (int i = 0; i < 9; ++i) {
    key.words[i / 3] |= std::uint64_t{squares[i].x | squares[i].o << 9} << (i % 3 * 18);
  }
  return key;
}

}  // namespace

CountKey count_key(const State& state, const Rules& rules, Scope scope, int depth) {
  const Squares squares = reduce(state, rules);
  CountKey key = pack(squares, state.allowed, state.side, scope, depth);
  if (scope != 0 || depth < kShallowestMirroredDepth) return key;
  for (int k = 1; k < 8; ++k) {
    const auto& image_of = kImageOfMask[k];
    Squares image;
    for (int i = 0; i < 9; ++i) {
      image[kImageOfIndex[k][i]] = {image_of[squares[i].x], image_of[squares[i].o]};
    }
    key = std::min(key, pack(image, image_of[state.allowed], state.side, scope, depth));
  }
  return key;
}

}  // namespace supertris::detail
