// The positions that a written strategy knows of, told apart as its checker tells them.
// docs/reference/proof-format.md says which play alike; this may merge fewer, but never more.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

#include "board/tree.hpp"

namespace supertris::detail {

class StrategyPositions {
 public:
  enum class Status : std::uint8_t { kUnknown, kWinning, kWritten };

  // A whole position: the game in play, three squares to a word, and a number for those around it.
  struct Key {
    std::array<std::uint64_t, 3> squares;
    std::uint32_t surroundings;

    friend bool operator==(const Key&, const Key&) = default;
  };

  explicit StrategyPositions(const Rules& rules);

  // For an open position. It also starts to load the key's slot.
  Key key_of(const Tree& tree);

  [[nodiscard]] Status status(const Key& key) const { return slots_[slot_of(key)].status; }
  void set(const Key& key, Status status);

 private:
  struct Slot {
    Key key;
    Status status;
  };

  [[nodiscard]] std::array<std::uint64_t, 3> image_of(const Game& game, Mask target, int k) const;
  [[nodiscard]] std::size_t first_slot(const Key& key) const;
  [[nodiscard]] std::size_t slot_of(const Key& key) const;

  bool sudoku_;
  bool playable_;
  std::map<std::array<std::uint64_t, 4>, std::uint32_t> surroundings_;
  std::vector<Slot> slots_;  // With linear probing. Their number is a power of two.
  std::size_t size_ = 0;
};

}  // namespace supertris::detail
