// Moves with a priority each, handed out best first.
#pragma once

#include <array>
#include <utility>

#include "search/walk.hpp"

namespace supertris::detail {

struct Candidate {
  int priority;
  MoveCode move;
};

template <class V>
class MoveList {
 public:
  void clear() { size_ = 0; }
  void add(MoveCode move, int priority) { items_[size_++] = {priority, move}; }
  [[nodiscard]] int size() const { return size_; }

  // The move of that rank; ask for ranks in order. Most lists are abandoned after a move or two, so
  // they are never sorted.
  Candidate pick(int rank) {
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
