#include "solve/patterns.hpp"

#include <algorithm>
#include <cassert>
#include <map>

#include "board/symmetry.hpp"

namespace supertris::detail {
namespace {

constexpr auto kInBase3 = tabulate<std::uint16_t>([](Mask mask) {
  int number = 0;
  for (int cell = 8; cell >= 0; --cell) number = 3 * number + (contains(mask, cell) ? 1 : 0);
  return number;
});

int number_of(Mask attacker, Mask defender) { return kInBase3[attacker] + 2 * kInBase3[defender]; }

std::uint64_t trait_bit(int trait) { return std::uint64_t{1} << 9 * trait; }

int progress_in_open_board(Mask mine, Mask theirs) {
  if (const int threats = size_of(completing(mine) & ~theirs); threats > 0) {
    return 4 + std::min(threats, 2);
  }
  if (kOnLinesAvoiding[theirs] == 0) return 0;
  int lines_begun = 0;
  for (const Mask line : kLines) lines_begun += (line & theirs) == 0 && (line & mine) != 0 ? 1 : 0;
  return 1 + std::min(lines_begun, 3);
}

}  // namespace

Patterns::Patterns() : patterns_(3), examples_(3), open_ids_(number_of(0, kAll) + 1) {
  for (const int side : {kAttacker, kDefender}) {
    patterns_[kWonBy[side]].traits = trait_bit(kAttainable + side);
    patterns_[kWonBy[side]].progress[side] = kProgressSteps - 1;
  }
  // Two boards share a pattern if every mark leads both to the same pattern. Counting down visits
  // the fuller boards, which those marks lead to, first.
  std::map<std::pair<Mask, decltype(Pattern::after)>, PatternId> known;
  for (Mask marked = kAll; marked-- > 0;) {
    Mask attacker = 0;
    do {
      const Mask defender = marked ^ attacker;
      if (!has_line(attacker) && !has_line(defender)) {
        const Pattern pattern = describe({attacker, defender});
        const auto [entry, is_new] =
            known.try_emplace({marked, pattern.after}, static_cast<PatternId>(patterns_.size()));
        if (is_new) {
          patterns_.push_back(pattern);
          examples_.push_back({attacker, defender});
        }
        open_ids_[number_of(attacker, defender)] = entry->second;
      }
      attacker = (attacker - marked) & marked;  // The next subset.
    } while (attacker != 0);
  }
}

const Patterns& Patterns::all() {
  // Never destroyed: another thread may still be solving while the process exits.
  static const Patterns& patterns = *new Patterns;
  return patterns;
}

PatternId Patterns::id_of(Mask attacker, Mask defender) const {
  assert((attacker & defender) == 0);
  if (has_line(attacker)) return kWonBy[kAttacker];
  if (has_line(defender)) return kWonBy[kDefender];
  return (attacker | defender) == kAll ? kTied : open_ids_[number_of(attacker, defender)];
}

PatternId Patterns::image_of(PatternId id, int k) const {
  const auto [attacker, defender] = examples_[id];
  return patterns_[id].empty == 0 ? id
                                  : id_of(kImageOfMask[k][attacker], kImageOfMask[k][defender]);
}

Pattern Patterns::describe(const std::array<Mask, 2>& marks) const {
  const Mask empty = kAll ^ marks[kAttacker] ^ marks[kDefender];
  Pattern pattern{};
  pattern.empty = static_cast<std::uint16_t>(empty);
  pattern.traits = trait_bit(kOpen);
  for (const int side : {kAttacker, kDefender}) {
    const Mask mine = marks[side];
    Mask spoiling = 0;
    for (const int cell : Members(empty)) {
      std::array<Mask, 2> after = marks;
      after[side] |= bit(cell);
      pattern.after[side][cell] = id_of(after[kAttacker], after[kDefender]);
      const bool spoils = has_line(after[side]) || kOnLinesAvoiding[after[side]] == 0;
      if (spoils && kOnLinesAvoiding[mine] != 0) spoiling |= bit(cell);
    }
    pattern.spoiling[side] = static_cast<std::uint16_t>(spoiling);
    pattern.winning[side] = static_cast<std::uint16_t>(completing(mine) & empty);
    pattern.progress[side] =
        static_cast<std::uint8_t>(progress_in_open_board(mine, marks[side ^ 1]));
    if (pattern.progress[side] != 0) pattern.traits |= trait_bit(kAttainable + side);
    if (pattern.winning[side] != 0) pattern.traits |= trait_bit(kThreatened + side);
  }
  if (pattern.spoiling[kDefender] != 0) pattern.traits |= trait_bit(kFragile);
  return pattern;
}

}  // namespace supertris::detail
