// Perft from the top: checks the request, splits it between threads and adds up the parts.
#pragma once

#include <cstdint>

#include "board/tree.hpp"
#include "platform/isa.hpp"
#include "supertris/perft.hpp"

namespace supertris::detail {

class Counter {
 public:
  explicit Counter(PerftOptions options, Isa isa = active_isa());

  std::uint64_t count(const Tree& tree, int depth);

 private:
  PerftOptions options_;
  Isa isa_;
};

}  // namespace supertris::detail
