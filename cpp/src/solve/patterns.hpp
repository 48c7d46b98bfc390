// A look-up table of all 3x3 boards, with the answers to all that a duel asks about one.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "board/mask.hpp"

namespace supertris::detail {

// The sides of a duel. The attacker must win the game; anything else suits the defender.
inline constexpr int kAttacker = 0;
inline constexpr int kDefender = 1;

// What a duel keeps track of for each square. Those that take a side come in pairs: add the side.
enum Trait : std::uint8_t {
  kAttainable = 0,  // The side has won it, or still has a line to complete in it.
  kThreatened = 2,  // The side can win it with one mark.
  kFragile = 4,     // With one mark the defender can stop it being attainable for the attacker.
  kOpen = 5,
};

// A trait takes nine bits of a word, one for each square. This is square 0's bit of them all.
inline constexpr std::uint64_t kTraitsOfFirstSquare = 01'001'001'001'001'001;

// How near a side is to winning a board, from 0 (it cannot) to 7 (it has).
inline constexpr int kProgressSteps = 8;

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
  const Pattern& operator[](PatternId id) const { return patterns_[id]; }

 private:
  Patterns();
  [[nodiscard]] Pattern describe(const std::array<Mask, 2>& marks) const;

  std::vector<Pattern> patterns_;
  std::vector<PatternId> open_ids_;  // By the board's cells as a number in base 3.
};

}  // namespace supertris::detail
