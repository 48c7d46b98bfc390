// A duel under the rules in which a mark matters only within its board. The defender has won as
// soon as the attacker cannot.
#pragma once

#include <array>
#include <cassert>
#include <cstdint>

#include "board/state.hpp"
#include "board/symmetry.hpp"
#include "solve/duel.hpp"
#include "solve/patterns.hpp"

namespace supertris::detail {

class FlatDuel {
 public:
  static constexpr int kMostMoves = 81;

  static bool covers(const Rules& rules) {
    return supports(option::kMajority | option::kFreedom, rules);
  }

  FlatDuel() = default;

  // For an open position. `mover` is the part, attacker or defender, of its side to move.
  FlatDuel(const Rules& rules, const State& state, int mover)
      : patterns_(&Patterns::all()),
        rows_{},
        traits_(0),
        allowed_(state.allowed),
        mover_(static_cast<std::uint8_t>(mover)),
        majority_(rules.majority),
        freedom_(rules.freedom) {
    const Game& game = state.game;
    const int attacker = state.side ^ mover;
    for (const int side : {kAttacker, kDefender}) {
      for (const int square : Members(game.won[attacker ^ side]))
        set(square, Patterns::kWonBy[side]);
    }
    for (const int square : Members(game.open)) {
      set(square, patterns_->id_of(game.marks[attacker][square], game.marks[attacker ^ 1][square]));
    }
    find_decisive();
  }

  [[nodiscard]] bool majority() const { return majority_; }
  [[nodiscard]] bool freedom() const { return freedom_; }
  [[nodiscard]] int mover() const { return mover_; }
  [[nodiscard]] Mask allowed() const { return allowed_; }

  [[nodiscard]] const Pattern& pattern(int square) const { return (*patterns_)[id_at(square)]; }

  [[nodiscard]] Mask squares(int trait) const { return traits_ >> 9 * trait & kAll; }
  [[nodiscard]] Mask attainable(int side) const { return squares(kAttainable + side); }
  [[nodiscard]] Mask won(int side) const { return attainable(side) & ~squares(kOpen); }

  // The squares of the lines that a side could still complete.
  [[nodiscard]] Mask useful(int side) const { return kOnLinesAvoiding[kAll ^ attainable(side)]; }

  template <class Visit>
  SUPERTRIS_INLINE void for_each_move(Visit visit) const {
    for_each_cell(allowed_, [&](int board) { return worth_trying(board); }, visit);
  }

  [[nodiscard]] SUPERTRIS_INLINE FlatDuel after(MoveCode move) const {
    const int board = move / 9;
    const int cell = move % 9;
    assert(contains(allowed_, board) && contains(pattern(board).empty, cell));
    const PatternId id = pattern(board).after[mover_][cell];
    FlatDuel next = *this;
    next.set(board, id);
    next.find_decisive();
    const Mask open = next.squares(kOpen);
    const bool is_free = !contains(open, cell) || (freedom_ && id == Patterns::kWonBy[mover_]);
    next.allowed_ = static_cast<std::uint16_t>(is_free ? open : bit(cell));
    next.mover_ ^= 1;
    return next;
  }

  [[nodiscard]] SUPERTRIS_INLINE bool is_lost() const {
    if (is_won_by(mover_ ^ 1)) return true;
    if (decisive(mover_ ^ 1) == 0) return false;
    Mask cells = 0;
    for (const int board : Members(allowed_)) cells |= worth_trying(board);
    return cells == 0;
  }

  [[nodiscard]] SUPERTRIS_INLINE bool is_won() const { return (allowed_ & decisive(mover_)) != 0; }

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
  [[nodiscard]] Mask decisive(int side) const { return decisive_[side]; }

  // A won square is keyed as tied once it is of no use to its owner, so that more duels transpose.
  [[nodiscard]] SUPERTRIS_INLINE PositionKey key() const {
    const Mask useless =
        (won(kAttacker) & ~useful(kAttacker)) | (won(kDefender) & ~useful(kDefender));
    const Mask forgotten = majority_ ? 0 : useless;
    const auto row = [&](int index) { return rows_[index] & ~kFields[forgotten >> 3 * index & 7]; };
    return {{row(0) | std::uint64_t{allowed_} << 48, row(1) | std::uint64_t{mover_} << 48, row(2)}};
  }

  [[nodiscard]] FlatDuel image(int k) const {
    FlatDuel image = *this;
    for (int square = 0; square < 9; ++square) {
      image.set(kImageOfIndex[k][square], patterns_->image_of(id_at(square), k));
    }
    image.allowed_ = kImageOfMask[k][allowed_];
    image.find_decisive();
    return image;
  }

 private:
  // The bits of a row that hold the patterns of a set of its squares.
  static constexpr std::array<std::uint64_t, 8> kFields = {
      0x0000'0000'0000, 0x0000'0000'FFFF, 0x0000'FFFF'0000, 0x0000'FFFF'FFFF,
      0xFFFF'0000'0000, 0xFFFF'0000'FFFF, 0xFFFF'FFFF'0000, 0xFFFF'FFFF'FFFF};
  static_assert(Patterns::kTied == 0);

  // A board's empty cells, without those that change nothing and lead to a decisive board.
  [[nodiscard]] SUPERTRIS_INLINE Mask worth_trying(int board) const {
    const Pattern& here = pattern(board);
    const Mask bearable = cells_avoiding(decisive(mover_ ^ 1) & ~bit(board), squares(kOpen));
    return here.empty & (bearable | here.winning[mover_] | here.spoiling[mover_]);
  }

  SUPERTRIS_INLINE void find_decisive() {
    const auto by_line = [&](int side) {
      return completing(won(side)) & squares(kThreatened + side);
    };
    const Mask targets = attainable(kAttacker);
    const bool leads = majority_ && size_of(targets) > size_of(won(kDefender)) + 1;
    const Mask by_block = leads ? 0 : kIndispensable[targets] & squares(kFragile);
    decisive_[kAttacker] = static_cast<std::uint16_t>(by_line(kAttacker));
    decisive_[kDefender] = static_cast<std::uint16_t>(by_line(kDefender) | by_block);
  }

  [[nodiscard]] PatternId id_at(int square) const {
    return static_cast<PatternId>(rows_[square / 3] >> square % 3 * 16);
  }

  SUPERTRIS_INLINE void set(int square, PatternId id) {
    rows_[square / 3] ^= static_cast<std::uint64_t>(id_at(square) ^ id) << square % 3 * 16;
    traits_ = (traits_ & ~(kTraitsOfFirstSquare << square)) | (*patterns_)[id].traits << square;
  }

  const Patterns* patterns_;
  std::array<std::uint64_t, 3> rows_;  // Three patterns each.
  std::uint64_t traits_;
  std::array<std::uint16_t, 2> decisive_;
  std::uint16_t allowed_;
  std::uint8_t mover_;
  bool majority_;
  bool freedom_;
};

}  // namespace supertris::detail
