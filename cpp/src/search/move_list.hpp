// Moves with a priority each, handed out best first.
#pragma once

#include <array>
#include <cassert>
#include <utility>

#include "board/move_code.hpp"

namespace supertris::detail {

struct Candidate {
  int priority;
  MoveCode move;
};

template <class V>
class MoveList {
 public:
  void clear() { size_ = 0; }
  void add(MoveCode move, int priority) {
    assert(size_ < static_cast<int>(items_.size()));
    items_[size_++] = {priority, move};
  }
  [[nodiscard]] int size() const { return size_; }

  // One step of a selection sort, so ask for ranks in order. A full sort would be wasted: most
  // nodes cut off after a move or two.
  Candidate pick(int rank) {
    assert(rank < size_);
    int best = rank;
    for (int i = rank + 1; i < size_; ++i) {
      if (items_[i].priority > items_[best].priority) best = i;
    }
    std::swap(items_[rank], items_[best]);
    return items_[rank];
  }

 private:
  std::array<Candidate, V::kFractal ? kMostMoves : 81> items_;
  int size_ = 0;
};

}  // namespace supertris::detail
