// What a count depends on, packed without loss: equal keys prove equal counts.
#pragma once

#include <array>
#include <cstdint>

#include "board/state.hpp"
#include "platform/mix.hpp"

namespace supertris::detail {

// Names the chain of games that hold a position's own. The root game's is 0.
using Scope = std::uint16_t;

struct CountKey {
  // Each word holds three squares in 18 bits apiece, and a third of the other fields.
  std::array<std::uint64_t, 3> words;

  [[nodiscard]] int depth() const { return static_cast<int>(words[0] >> 56); }
  [[nodiscard]] std::uint64_t hash() const { return mix(mix(mix(words[0]) ^ words[1]) ^ words[2]); }

  friend bool operator==(const CountKey&, const CountKey&) = default;
  friend bool operator<(const CountKey& a, const CountKey& b) { return a.words < b.words; }
};

// Looking at all eight images of a position is cheap only beside this many plies.
inline constexpr int kShallowestMirroredDepth = 7;

// The key of an open position. It forgets whatever cannot change the count, so that more positions
// share it. Deep positions in the root game share it with their mirror images too.
CountKey count_key(const State& state, const Rules& rules, Scope scope, int depth);

}  // namespace supertris::detail
