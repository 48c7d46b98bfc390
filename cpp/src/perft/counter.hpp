// Perft from the top: checks the request, splits it between threads and adds up the parts.
#pragma once

#include <cstdint>
#include <mutex>
#include <optional>

#include "board/tree.hpp"
#include "perft/table.hpp"
#include "platform/isa.hpp"
#include "supertris/perft.hpp"

namespace supertris::detail {

// It keeps its table from one count to the next, as long as the rules stay the same.
class Counter {
 public:
  explicit Counter(PerftOptions options, Isa isa = active_isa());

  std::uint64_t count(const Tree& tree, int depth);

 private:
  CountTable* table_for(const Rules& rules);
  std::uint64_t count_parts(const State& root, const Rules& rules, int depth, CountTable* table);

  PerftOptions options_;
  Isa isa_;
  std::mutex mutex_;
  std::optional<CountTable> table_;
  Rules table_rules_;
};

}  // namespace supertris::detail
