// A look-up table of all 3x3 boards, with the answers to all that a duel asks about one.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "solve/clues.hpp"
#include "solve/duel.hpp"

namespace supertris::detail {

// What a duel keeps track of for each square. Those that take a side come in pairs: add the side.
enum Trait : std::uint8_t {
  kAttainable = 0,  // The side has won it, or still has a line to complete in it.
  kThreatened = 2,  // The side can win it with one mark.
  kFragile = 4,     // With one mark the defender can stop it being attainable for the attacker.
  kOpen = 5,
};

// A trait takes nine bits of a word, one for each square. This is square 0's bit of them all.
inline constexpr std::uint64_t kTraitsOfFirstSquare = 01'001'001'001'001'001;

using PatternId = std::uint16_t;

struct alignas(64) Pattern {
  std::uint64_t traits;  // As those of square 0.
  std::uint16_t empty;
  std::array<std::uint16_t, 2> winning;   // [side]: the cells that win it.
  std::array<std::uint16_t, 2> spoiling;  // [side]: those that stop the other side attaining it.
  std::array<std::uint8_t, 2> progress;
  std::array<std::array<PatternId, 9>, 2> after;  // [side][cell]
};

// Boards in which every sequence of marks has the same outcome share a pattern.
class Patterns {
 public:
  static constexpr PatternId kTied = 0;
  static constexpr std::array<PatternId, 2> kWonBy = {1, 2};

  static const Patterns& all();

  [[nodiscard]] PatternId id_of(Mask attacker, Mask defender) const;
  [[nodiscard]] PatternId image_of(PatternId id, int k) const;
  const Pattern& operator[](PatternId id) const { return patterns_[id]; }

 private:
  Patterns();
  [[nodiscard]] Pattern describe(const std::array<Mask, 2>& marks) const;

  std::vector<Pattern> patterns_;
  std::vector<std::array<Mask, 2>> examples_;  // The marks of one board of each pattern.
  std::vector<PatternId> open_ids_;            // By the board's cells as a number in base 3.
};

}  // namespace supertris::detail
