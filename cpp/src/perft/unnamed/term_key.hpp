// A term packed without loss, under a numbering of its squares that most of its twins share.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "perft/unnamed/term.hpp"
#include "platform/mix.hpp"

namespace supertris::detail::unnamed {

struct TermKey {
  // Each word holds three squares in 21 bits apiece: two for each cell, and three for the kind.
  std::array<std::uint64_t, 3> words;

  [[nodiscard]] std::uint64_t hash(int depth) const {
    return mix((words[0] + depth) * 0x9E3779B97F4A7C15 ^
               std::rotl(words[1] * 0xD6E8FEB86659FD93, 21) ^
               std::rotl(words[2] * 0xCA5A826395121157, 42));
  }

  // The default would call memcmp.
  friend bool operator==(const TermKey& a, const TermKey& b) {
    return a.words[0] == b.words[0] && a.words[1] == b.words[1] && a.words[2] == b.words[2];
  }
};

TermKey key_of(const Term& term);

}  // namespace supertris::detail::unnamed
