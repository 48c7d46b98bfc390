// The guide's input features, called clues. Each is the index of a row of its weights.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "solve/duel.hpp"

namespace supertris::detail {

// A block of rows, from `First` on, with one for each combination of values below these limits.
template <int First, int... Limits>
struct ClueRows {
  static constexpr int kEnd = First + (Limits * ...);

  template <class... Values>
  static constexpr std::uint16_t at(Values... values) {
    int index = 0;
    ((index = index * Limits + static_cast<int>(values)), ...);
    return static_cast<std::uint16_t>(First + index);
  }

  // The same, with any value past its limit taken as the highest.
  template <class... Values>
  static constexpr std::uint16_t capped(Values... values) {
    return at(std::min(static_cast<int>(values), Limits - 1)...);
  }
};

// What a square means to a side's lines: it is on none, on some, on all, or the last of one.
inline constexpr int kRoles = 4;
inline constexpr int kKindsOfLine = 85;  // Three steps of progress in any order, or a dead line.

// `clues_of` gives the meaning of each dimension.
using SquareRows = ClueRows<0, kProgressSteps, kProgressSteps, kRoles * kRoles>;
using LineRows = ClueRows<SquareRows::kEnd, 2, kKindsOfLine>;
using TargetRows = ClueRows<LineRows::kEnd, 2, SquareRows::kEnd + 1>;
using ChoiceRows = ClueRows<TargetRows::kEnd, 2, 32>;
using DestinationRows = ClueRows<ChoiceRows::kEnd, 2, 8, 6, 6>;
using EffectRows = ClueRows<DestinationRows::kEnd, 2, 2, 4, 4, 4>;
using ThreatRows = ClueRows<EffectRows::kEnd, 2, 4, 4, 10>;
using LengthRows = ClueRows<ThreatRows::kEnd, 2, 56>;
using RuleRows = ClueRows<LengthRows::kEnd, 2, 2, 2>;
using CountRows = ClueRows<RuleRows::kEnd, 2, 10, 10>;

inline constexpr int kClueRows = CountRows::kEnd;
inline constexpr int kClues = 9 + 2 * 8 + 9;
using Clues = std::array<std::uint16_t, kClues>;

// By the progress in a line's three squares, as the digits of a number in base 8.
inline constexpr auto kKindOfLine = tabulate<std::uint8_t>([](unsigned digits) {
  const unsigned low = std::min({digits & 7, digits >> 3 & 7, digits >> 6});
  const unsigned high = std::max({digits & 7, digits >> 3 & 7, digits >> 6});
  const unsigned middle = (digits & 7) + (digits >> 3 & 7) + (digits >> 6) - low - high;
  // The rank of a sorted triple in the combinatorial number system.
  return low == 0 ? 0 : (high + 1) * high * (high - 1) / 6 + middle * (middle - 1) / 2 + low;
});
static_assert(kKindOfLine[kAll] == kKindsOfLine - 1);

inline constexpr auto kBitToNibble = tabulate<std::uint64_t>([](Mask squares) {
  std::uint64_t nibbles = 0;
  for (const int square : Members(squares)) nibbles |= std::uint64_t{1} << 4 * square;
  return nibbles;
});

// Each square's role for a side, a nibble each.
SUPERTRIS_INLINE std::uint64_t roles_for(const Duel& duel, int side) {
  const Mask on_some = duel.useful(side);
  const Mask on_all = on_some & kIndispensable[duel.attainable(side)];
  const Mask last = on_some & completing(duel.won(side));
  return kBitToNibble[on_some] + kBitToNibble[on_all | last] + kBitToNibble[last];
}

// The mover's moves, without those that send the opponent to a decisive board.
struct MoveCounts {
  int all = 0;
  int freeing = 0;          // They give the opponent a free move.
  int risky = 0;            // They send the opponent to where one mark changes a useful square.
  int gaining = 0;          // They win a useful square,
  int gaining_quietly = 0;  // and are neither freeing nor risky.
  int blocking = 0;         // They hinder the opponent in a square of use to them.
};

SUPERTRIS_INLINE MoveCounts count_choices(const Patterns& patterns, const Duel& duel) {
  const int me = duel.mover();
  const int them = me ^ 1;
  const Mask closed = kAll ^ duel.squares(kOpen);
  const Mask fatal = duel.decisive(them) != 0 ? duel.decisive(them) | closed : 0;
  const Mask spoilable = duel.squares(them == kDefender ? kFragile : kThreatened + them);
  const Mask risky =
      (duel.squares(kThreatened + them) & duel.useful(them)) | (spoilable & duel.useful(me));
  MoveCounts counts;
  for (const int board : Members(duel.allowed())) {
    const Pattern& pattern = patterns[duel.pattern(board)];
    const Mask cells = pattern.empty & ~fatal;
    const Mask gaining = contains(duel.useful(me), board) ? cells & pattern.winning[me] : 0;
    const Mask blocking = cells & (pattern.spoiling[me] | pattern.winning[them]);
    counts.all += size_of(cells);
    counts.freeing += size_of(cells & closed);
    counts.risky += size_of(cells & risky);
    counts.gaining += size_of(gaining);
    counts.gaining_quietly += size_of(gaining & ~closed & ~risky);
    counts.blocking += size_of(contains(duel.useful(them), board) ? blocking : 0);
  }
  return counts;
}

SUPERTRIS_INLINE Clues clues_of(const Patterns& patterns, const Duel& duel) {
  Clues clues;
  int found = 0;
  const auto add = [&](std::uint16_t row) { clues[found++] = row; };

  const std::uint64_t roles = kRoles * roles_for(duel, kAttacker) + roles_for(duel, kDefender);
  std::array<std::array<std::uint8_t, 2>, 9> progress;
  int empty_cells = 0;
  SUPERTRIS_UNROLL
  for (int square = 0; square < 9; ++square) {
    const Pattern& pattern = patterns[duel.pattern(square)];
    progress[square] = pattern.progress;
    empty_cells += size_of(pattern.empty);
    add(SquareRows::at(pattern.progress[kAttacker], pattern.progress[kDefender],
                       roles >> 4 * square & 15));
  }
  SUPERTRIS_UNROLL
  for (const Mask line : kLines) {
    const int first = lowest(line);
    const int second = lowest(line & (line - 1));
    const int third = 2 * second - first;
    SUPERTRIS_UNROLL
    for (int side = 0; side < 2; ++side) {
      const int digits =
          64 * progress[first][side] + 8 * progress[second][side] + progress[third][side];
      add(LineRows::at(side, kKindOfLine[digits]));
    }
  }

  const int me = duel.mover();
  const bool is_free = size_of(duel.allowed()) > 1;
  const MoveCounts moves = count_choices(patterns, duel);
  add(TargetRows::at(me, is_free ? SquareRows::kEnd : clues[lowest(duel.allowed())]));
  add(ChoiceRows::capped(me, moves.all));
  add(DestinationRows::capped(me, moves.all - moves.freeing - moves.risky, moves.freeing,
                              moves.risky));
  add(EffectRows::capped(me, is_free, moves.gaining, moves.gaining_quietly, moves.blocking));
  add(ThreatRows::capped(me, size_of(duel.decisive(me)), size_of(duel.decisive(me ^ 1)),
                         size_of(duel.squares(kOpen))));
  add(LengthRows::capped(me, empty_cells));
  add(RuleRows::at(me, duel.majority(), duel.freedom()));
  // The squares that a side could end with, against those that the other has already.
  const Mask counted = duel.majority() ? kAll : 0;
  for (const int side : {kAttacker, kDefender}) {
    add(CountRows::at(side, size_of(counted & duel.attainable(side)),
                      size_of(counted & duel.won(side ^ 1))));
  }
  return clues;
}

}  // namespace supertris::detail
