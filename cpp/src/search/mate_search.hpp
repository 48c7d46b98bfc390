// How soon one side can force a win: an exact depth-limited AND/OR search, as for chess problems.
#pragma once

#include <exception>
#include <optional>
#include <vector>

#include "search/budget.hpp"
#include "search/move_list.hpp"
#include "search/transposition_table.hpp"
#include "search/walk.hpp"

namespace supertris::detail {

// The mate search's entry in the transposition table. Both numbers count plies.
struct MateEntry {
  std::int16_t wins_within = kMaxPly + 1;
  std::int16_t fails_within = 0;
  std::int16_t searched_to = 0;

  [[nodiscard]] int priority() const { return searched_to; }
};

class MateSearch {
 public:
  // Thrown when the meter's budget runs out.
  struct OutOfNodes : std::exception {};

  // The origin must outlive it.
  MateSearch(const Rules& rules, const Origin& origin, int winner, int hash_mb, Meter& meter);

  // The fewest plies, this root move included, in which the winner can force a win after it.
  // Nothing if that is more than `most`.
  std::optional<int> length_after(MoveCode move, int most);

  // The line of that length: the quickest win against the longest defence.
  std::vector<MoveCode> line_after(MoveCode move, int length);

  [[nodiscard]] const Walk<AnyVariant>& walk() const { return walk_; }

 private:
  bool wins_within(int ply, int plies);
  bool search_moves(int ply, int plies);

  Walk<AnyVariant> walk_;
  std::vector<MoveList<AnyVariant>> lists_;
  TranspositionTable<MateEntry> table_;
  int winner_;
  Meter& meter_;
  std::uint64_t nodes_ = 0;
};

}  // namespace supertris::detail
