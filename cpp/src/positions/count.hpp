// The number of different positions after so many moves. partition.hpp has the method.
#pragma once

#include <cstdint>
#include <functional>

#include "board/tree.hpp"

namespace supertris::detail::positions {

struct CountOptions {
  bool symmetry;        // Whether the images of a position count as one.
  std::uint64_t bytes;  // For all threads together. Each needs room for many of the longest keys.
  int threads;
  // Runs on the calling thread about every 50 ms, with the positions so far and an estimate of the
  // fraction done. An exception from it stops the count.
  std::function<void(std::uint64_t positions, double fraction)> poll;
};

std::uint64_t count(const Tree& tree, int depth, const CountOptions& options);

}  // namespace supertris::detail::positions
