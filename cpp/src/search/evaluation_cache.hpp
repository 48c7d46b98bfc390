// One thread's recent evaluations. Iterative deepening meets most positions several times.
#pragma once

#include <cstdint>
#include <vector>

#include "platform/inline.hpp"

namespace supertris::detail {

// It compares only 16 bits of a hash, which is enough for an estimate: no proof rests on one.
class EvaluationCache {
 public:
  template <class Evaluate>
  SUPERTRIS_INLINE int get(std::uint64_t hash, Evaluate evaluate) {
    Slot& slot = slots_[static_cast<std::size_t>(hash >> (64 - kIndexBits))];
    const auto check = static_cast<std::uint16_t>(hash >> (48 - kIndexBits));
    if (slot.check != check) slot = {check, static_cast<std::int16_t>(evaluate())};
    return slot.score;
  }

 private:
  struct Slot {
    std::uint16_t check;
    std::int16_t score;
  };

  static constexpr int kIndexBits = 15;

  std::vector<Slot> slots_ = std::vector<Slot>(1 << kIndexBits);
};

}  // namespace supertris::detail
