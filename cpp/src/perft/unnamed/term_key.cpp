#include "perft/unnamed/term_key.hpp"

namespace supertris::detail::unnamed {
namespace {

// Colour refinement: a square's next colour sums up the colours at the far ends of its steps.
using Colours = std::array<std::uint32_t, 12>;  // Padded to whole vectors.

constexpr int kRounds = 2;
// Arbitrary odd numbers, by duty.
constexpr std::array<std::uint32_t, 3> kLeaving = {0x9E3779B1, 0x85EBCA6B, 0xC2B2AE35};
constexpr std::array<std::uint32_t, 3> kArriving = {0x27D4EB2F, 0x165667B1, 0xD3A2646D};

Colours refined(const Term& term, Colours colours) {
  for (std::uint32_t& colour : colours) colour ^= colour >> 13;
  Colours next = colours;
  for (const auto [board, cell, duty] : term) {
    next[board] += colours[cell] * kLeaving[duty];
    next[cell] += colours[board] * kArriving[duty] + (board == cell ? kLeaving[0] : 0);
  }
  return next;
}

// Numbers the target 0, and the other squares in the order of their colours. Squares of one colour
// are nearly always interchangeable. Where they are not, twins get two keys, which costs only time.
std::array<int, 12> numbering_of(const Term& term) {
  Colours colours{};
  for (int square = 0; square < 9; ++square) colours[square] = term.outline(square) * 0x2C1B3C6D;
  colours[term.target] += kArriving[1];
  for (int round = 0; round < kRounds; ++round) colours = refined(term, colours);
  colours[term.target] = 0;

  std::array<int, 12> order;
  for (int i = 0; i < 12; ++i) order[i] = static_cast<int>(colours[i] >> 5 << 4) + i;
  if (term.target != kFreeTarget) order[term.target] = -1;
  std::array<int, 12> numbers{};
  for (int other = 0; other < 9; ++other) {
    for (int i = 0; i < 12; ++i) numbers[i] += order[other] < order[i] ? 1 : 0;
  }
  return numbers;
}

constexpr std::array<std::uint8_t, 9> kWordOf = {0, 0, 0, 1, 1, 1, 2, 2, 2};
constexpr std::array<std::uint8_t, 9> kShiftOf = {0, 21, 42, 0, 21, 42, 0, 21, 42};

}  // namespace

TermKey key_of(const Term& term) {
  const std::array<int, 12> numbers = numbering_of(term);
  TermKey key{{std::uint64_t{term.target == kFreeTarget} << 63,
               static_cast<std::uint64_t>(term.side) << 63,
               std::uint64_t{term.inner_ties_nest} << 63}};
  const auto put = [&](int square, std::uint64_t bits) {
    key.words[kWordOf[numbers[square]]] |= bits << kShiftOf[numbers[square]];
  };
  for (const auto [board, cell, duty] : term) put(board, (duty + 1U) << 2 * numbers[cell]);
  // Three bits make kToNest look like kPlain, but only the first has a goal.
  for (const int square : Members(kAll ^ term.plain())) {
    put(square, (static_cast<unsigned>(term.kind(square)) & 7U) << 18);
  }
  return key;
}

}  // namespace supertris::detail::unnamed
