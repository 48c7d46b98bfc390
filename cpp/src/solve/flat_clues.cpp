#include "solve/flat_clues.hpp"

namespace supertris::detail {
namespace {

// Adding these counts, for all nine members at once, the masks that hold each.
constexpr auto kBitToNibble = tabulate<std::uint64_t>([](Mask squares) {
  std::uint64_t nibbles = 0;
  for (const int square : Members(squares)) nibbles |= std::uint64_t{1} << 4 * square;
  return nibbles;
});

// Each square's role for a side, a nibble each.
SUPERTRIS_INLINE std::uint64_t roles_for(const FlatDuel& duel, int side) {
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

SUPERTRIS_INLINE MoveCounts count_choices(const FlatDuel& duel) {
  const int me = duel.mover();
  const int them = me ^ 1;
  const Mask closed = kAll ^ duel.squares(kOpen);
  const Mask fatal = kAll ^ cells_avoiding(duel.decisive(them), duel.squares(kOpen));
  const Mask spoilable = duel.squares(them == kDefender ? kFragile : kThreatened + them);
  const Mask risky =
      (duel.squares(kThreatened + them) & duel.useful(them)) | (spoilable & duel.useful(me));
  MoveCounts counts;
  for (const int board : Members(duel.allowed())) {
    const Pattern& pattern = duel.pattern(board);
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

}  // namespace

FlatClues::FlatClues(const FlatDuel& duel) : head(duel.mover()) {
  int found = 0;
  const auto add = [&](std::uint16_t row) { rows[found++] = row; };

  const std::uint64_t roles =
      FlatClues::kRoles * roles_for(duel, kAttacker) + roles_for(duel, kDefender);
  std::array<std::array<std::uint8_t, 2>, 9> progress;
  int empty_cells = 0;
  SUPERTRIS_UNROLL
  for (int square = 0; square < 9; ++square) {
    const Pattern& pattern = duel.pattern(square);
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
  const MoveCounts moves = count_choices(duel);
  add(TargetRows::at(me, is_free ? SquareRows::kEnd : rows[lowest(duel.allowed())]));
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
}

}  // namespace supertris::detail
