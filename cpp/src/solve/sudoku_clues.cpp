#include "solve/sudoku_clues.hpp"

#include <algorithm>

#include "platform/isa.hpp"
#include "platform/lanes.hpp"

#if SUPERTRIS_HAS_AVX2
#include <immintrin.h>
#endif

namespace supertris::detail {
namespace {

// The sum of a Room's three fields.
constexpr int total_of(int room) { return SudokuDuel::room_in(room * SudokuDuel::kOneInEach, 2); }

// The marks that a side's rows still have room for.
SUPERTRIS_INLINE int room_of(const SudokuDuel& duel, int side) {
  const auto& bands = duel.rooms(side, SudokuDuel::kAcross);
  return total_of(bands[0]) + total_of(bands[1]) + total_of(bands[2]);
}

// By a Room: its fields in any order, each up to 4.
constexpr auto kKindOfRoom = [] {
  std::array<std::uint8_t, kMaxSudoku * SudokuDuel::kOneInEach + 1> kinds{};
  for (int room = 0; room < std::ssize(kinds); ++room) {
    const auto digit = [&](int index) { return 1 + std::min(SudokuDuel::room_in(room, index), 4); };
    kinds[room] = kKindOfLine[64 * digit(0) + 8 * digit(1) + digit(2)];
  }
  return kinds;
}();

// By a set of squares: the lines, a bit each, that hold at least `Least` of them.
template <int Least>
constexpr auto kLinesWith = tabulate<std::uint8_t>([](Mask squares) {
  Mask lines = 0;
  for (int i = 0; i < 8; ++i) lines |= size_of(squares & kLines[i]) >= Least ? bit(i) : 0;
  return lines;
});

}  // namespace

namespace sudoku_portable {
#include "platform/lanes_portable.inl"
#include "solve/board_lanes.inl"
#include "solve/sudoku_clues.inl"
}  // namespace sudoku_portable

#if SUPERTRIS_HAS_AVX2
SUPERTRIS_BEGIN_AVX2
namespace sudoku_avx2 {
#include "platform/lanes_avx2.inl"
#include "solve/board_lanes.inl"   // NOLINT(readability-duplicate-include)
#include "solve/sudoku_clues.inl"  // NOLINT(readability-duplicate-include)
}  // namespace sudoku_avx2
SUPERTRIS_END_TARGET
#endif

SudokuClues::SudokuClues(const SudokuDuel& duel) : head(std::clamp(duel.limit(), 2, 5) - 2) {
#if SUPERTRIS_HAS_AVX2
  static const bool has_avx2 = active_isa() >= Isa::kAvx2;
  if (has_avx2) {
    sudoku_avx2::find_clues(duel, *this);
    return;
  }
#endif
  sudoku_portable::find_clues(duel, *this);
}

}  // namespace supertris::detail
