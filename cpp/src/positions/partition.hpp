// Cutting the positions at one depth into buckets that can be counted apart.
//
// A position shows how many marks each side has in each board, whatever the order of the moves. So
// positions that differ in those *tallies* differ, and a walk can look for those with given tallies
// without entering the rest of the tree: the missing marks are quotas that its moves use up.
//
// Under `fractal`, board b stands for board b of every game, and its cells have tallies in the same
// way. A tie wipes out a board's marks. It still shows that each cell had one, but not whose, so
// where that can happen the sides share one *pool* of tallies. Otherwise each has its own.
//
// A group of symmetries maps the positions to themselves: the start's own or, where images count
// once, all eight, with a walk from each image of the start. Of the buckets that the group relates,
// only one is counted. By Burnside's lemma, the number of positions up to symmetry is the number of
// pairs of a position and a symmetry that fixes it, over the size of the group.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "board/tree.hpp"

namespace supertris::detail::positions {

// Grid 0 is the game, whose places are boards. Grid 1 + b is board b, whose places are cells.
template <class T>
using ByGridAndPool = std::array<std::array<T, 2>, 10>;

// The positions with these tallies in the first places, which are *pinned*, and any in the rest.
// The order is by grid, then by pool, and then the corners and the edges; the centre gets the rest.
struct Bucket {
  std::vector<int> tallies;
  Mask symmetries = 0;  // Those of the group that keep the boards' tallies.
  // The last resort is a slice: the keys whose hashes end so. Each slice repeats the whole walk.
  std::uint64_t slices = 1;
  std::uint64_t slice = 0;
  bool is_too_large = false;

  // Places are pinned singly, so that few buckets wait, but a symmetry keeps only fours together.
  [[nodiscard]] bool may_be_counted() const { return !is_too_large && tallies.size() % 4 == 0; }
};

// The moves that a walk may still make in one grid. The places that are not pinned share a quota.
struct Quotas {
  static constexpr int kShared = 4;  // The centre is never pinned, so its entry is free for that.

  std::array<int, 9> left{};
  Mask unpinned = kAll;
  Mask available = 0;  // The places with moves left.

  void add(int place, int moves) {
    const bool is_shared = contains(unpinned, place);
    const Mask places = is_shared ? unpinned : bit(place);
    const int quota = left[is_shared ? kShared : place] += moves;
    available = quota > 0 ? available | places : available & ~places;
  }
};

struct Walk {
  const Tree* start = nullptr;
  ByGridAndPool<Quotas> quotas{};
  double share = 1;  // The chance of the bucket's tallies, if each move marked a cell at random.
};

// Those of the symmetries that map the position to itself.
Mask symmetries_fixing(const Tree& tree, Mask symmetries);

class Partition {
 public:
  Partition(const Tree& tree, int depth, bool merges_images);

  [[nodiscard]] int pool_of(int side) const { return side & (pools_ - 1); }
  [[nodiscard]] Mask group() const { return group_; }
  [[nodiscard]] bool has_unpinned_boards(const Bucket& bucket) const {
    return static_cast<int>(bucket.tallies.size()) < pools_ * 8;
  }
  [[nodiscard]] bool has_unpinned_places(const Bucket& bucket) const {
    return static_cast<int>(bucket.tallies.size()) < 10 * pools_ * 8;
  }

  // One from each start that has room for the bucket's tallies.
  [[nodiscard]] std::vector<Walk> walks_of(const Bucket& bucket) const;
  // Smaller buckets that, with their images, make up this one and its images.
  [[nodiscard]] std::vector<Bucket> split(const Bucket& bucket) const;

 private:
  struct Start {
    Tree tree;
    ByGridAndPool<std::array<int, 9>> tallies{};
    std::array<std::array<int, 9>, 10> room{};  // [grid][place]: the most new marks.
  };

  void add_start(const Tree& tree);
  [[nodiscard]] std::optional<Walk> walk_of(const Start& start, const Bucket& bucket) const;

  int depth_;
  int pools_;
  Mask group_;
  std::array<int, 2> moves_{};  // [pool]
  std::vector<Start> starts_;
};

}  // namespace supertris::detail::positions
