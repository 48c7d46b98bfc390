// Perft from the top: checks the request, chooses the method, and adds up the threads' parts.
#pragma once

#include <cstdint>
#include <mutex>
#include <variant>

#include "board/tree.hpp"
#include "perft/table.hpp"
#include "perft/unnamed/term_counter.hpp"
#include "perft/wide.hpp"
#include "platform/isa.hpp"
#include "supertris/perft.hpp"

namespace supertris::detail {

// It keeps its table from one count to the next, as long as the rules and the method stay the same.
class Counter {
 public:
  explicit Counter(PerftOptions options, Isa isa = active_isa());

  // Throws std::overflow_error past 64 bits.
  std::uint64_t count(const Tree& tree, int depth);
  // The same, except that a count without naming the squares may have 128 bits.
  Wide count_wide(const Tree& tree, int depth);

  // Whether this count is done without naming the squares.
  [[nodiscard]] bool goes_unnamed(const Tree& tree, int depth) const;
  // For the parts of such a count. One alone may not pay, but together they share most terms.
  void prefer_unnamed() { prefers_unnamed_ = true; }

 private:
  std::uint64_t count_by_moves(const State& root, const Rules& rules, int depth);
  CountTable* table_for_moves();
  std::uint64_t count_parts(const State& root, const Rules& rules, int depth, CountTable* table);

  PerftOptions options_;
  Isa isa_;
  bool may_go_unnamed_;
  bool prefers_unnamed_ = false;
  std::mutex mutex_;
  // One at a time, since each may take all of the memory.
  std::variant<std::monostate, CountTable, unnamed::TermCounter> table_;
  Rules table_rules_;
};

}  // namespace supertris::detail
