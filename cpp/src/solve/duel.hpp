// A position together with one question about it: can the attacker force a win?
//
// That is a game with no draws, and it is decided long before the real one ends: the defender has
// won as soon as the attacker cannot. It covers the rules under which a board's marks matter only
// within that board, so not sudoku or fractal.
#pragma once

#include <array>
#include <cassert>
#include <cstdint>

#include "board/state.hpp"
#include "search/transposition_table.hpp"
#include "solve/patterns.hpp"

namespace supertris::detail {

// For a set of squares, those that lie on every one of its lines.
inline constexpr auto kIndispensable = tabulate<std::uint16_t>([](Mask squares) {
  Mask needed = kAll;
  for (const Mask line : kLines) needed &= (squares & line) == line ? line : kAll;
  return needed;
});

class Duel {
 public:
  static bool covers(const Rules& rules) {
    return supports(option::kMajority | option::kFreedom, rules);
  }

  Duel() = default;

  // For an open position. `mover` is the part, attacker or defender, of its side to move.
  Duel(const Patterns& patterns, const Rules& rules, const State& state, int mover)
      : rows_{},
        traits_(0),
        allowed_(state.allowed),
        mover_(static_cast<std::uint8_t>(mover)),
        majority_(rules.majority),
        freedom_(rules.freedom) {
    assert(covers(rules) && state.allowed != 0);
    const auto& marks = state.game.marks;
    const int attacker = state.side ^ mover;
    for (int square = 0; square < 9; ++square) {
      set(patterns, square, patterns.id_of(marks[attacker][square], marks[attacker ^ 1][square]));
    }
  }

  [[nodiscard]] bool majority() const { return majority_; }
  [[nodiscard]] bool freedom() const { return freedom_; }
  [[nodiscard]] int mover() const { return mover_; }
  [[nodiscard]] Mask allowed() const { return allowed_; }

  [[nodiscard]] PatternId pattern(int square) const {
    return static_cast<PatternId>(rows_[square / 3] >> square % 3 * 16);
  }

  [[nodiscard]] Mask squares(int trait) const { return traits_ >> 9 * trait & kAll; }
  [[nodiscard]] Mask attainable(int side) const { return squares(kAttainable + side); }
  [[nodiscard]] Mask won(int side) const { return attainable(side) & ~squares(kOpen); }

  // The squares of the lines that a side could still complete.
  [[nodiscard]] Mask useful(int side) const { return kOnLinesAvoiding[kAll ^ attainable(side)]; }

  SUPERTRIS_INLINE void play(const Patterns& patterns, int board, int cell) {
    assert(contains(allowed_, board) && contains(patterns[pattern(board)].empty, cell));
    const PatternId after = patterns[pattern(board)].after[mover_][cell];
    set(patterns, board, after);
    const Mask open = squares(kOpen);
    const bool is_free = !contains(open, cell) || (freedom_ && after == Patterns::kWonBy[mover_]);
    allowed_ = static_cast<std::uint16_t>(is_free ? open : bit(cell));
    mover_ ^= 1;
  }

  // A move can decide the duel only in favour of the side that makes it, and the move that ends
  // the real game always does.
  [[nodiscard]] SUPERTRIS_INLINE bool is_won_by(int side) const {
    if (has_line(won(side))) return true;
    const Mask theirs = attainable(side ^ 1);
    if (side == kAttacker) {
      return majority_ && !has_line(theirs) && size_of(won(side)) > size_of(theirs);
    }
    return !has_line(theirs) && (!majority_ || size_of(theirs) <= size_of(won(side)));
  }

  // Boards in which one mark wins the duel for a side. Under majority there may be more.
  [[nodiscard]] SUPERTRIS_INLINE Mask decisive(int side) const {
    const Mask by_line = completing(won(side)) & squares(kThreatened + side);
    const Mask theirs = attainable(kAttacker);
    if (side == kAttacker || (majority_ && size_of(theirs) > size_of(won(side)) + 1))
      return by_line;
    return by_line | (kIndispensable[theirs] & squares(kFragile));
  }

  // A won square is keyed as tied once it is of no use to its owner, so that more duels transpose.
  [[nodiscard]] SUPERTRIS_INLINE PositionKey key() const {
    const Mask useless =
        (won(kAttacker) & ~useful(kAttacker)) | (won(kDefender) & ~useful(kDefender));
    const Mask forgotten = majority_ ? 0 : useless;
    const auto row = [&](int index) { return rows_[index] & ~kFields[forgotten >> 3 * index & 7]; };
    return {{row(0) | std::uint64_t{allowed_} << 48, row(1) | std::uint64_t{mover_} << 48, row(2)}};
  }

 private:
  // The bits of a row that hold the patterns of a set of its squares.
  static constexpr std::array<std::uint64_t, 8> kFields = {
      0x0000'0000'0000, 0x0000'0000'FFFF, 0x0000'FFFF'0000, 0x0000'FFFF'FFFF,
      0xFFFF'0000'0000, 0xFFFF'0000'FFFF, 0xFFFF'FFFF'0000, 0xFFFF'FFFF'FFFF};
  static_assert(Patterns::kTied == 0);

  SUPERTRIS_INLINE void set(const Patterns& patterns, int square, PatternId id) {
    rows_[square / 3] ^= static_cast<std::uint64_t>(pattern(square) ^ id) << square % 3 * 16;
    traits_ = (traits_ & ~(kTraitsOfFirstSquare << square)) | patterns[id].traits << square;
  }

  std::array<std::uint64_t, 3> rows_;  // Three patterns each.
  std::uint64_t traits_;
  std::uint16_t allowed_;
  std::uint8_t mover_;
  bool majority_;
  bool freedom_;
};

}  // namespace supertris::detail
