#include "search/mate_search.hpp"

#include <algorithm>

#include "platform/require.hpp"
#include "supertris/engine.hpp"

namespace supertris {
namespace detail {
namespace {

static_assert(kMaxWithin <= kMaxPly);

// Nearer the horizon, the network's advice on the order of moves costs more than it saves.
constexpr int kShallowestOrdered = 4;
constexpr int kForcedWinsHashMb = 64;

}  // namespace

MateSearch::MateSearch(const Rules& rules, const Origin& origin, int winner, int hash_mb,
                       Meter& meter)
    : walk_(rules, Network::built_in()),
      lists_(kMaxPly),
      table_(hash_mb),
      winner_(winner),
      meter_(meter) {
  walk_.start(origin);
}

std::optional<int> MateSearch::length_after(MoveCode move, int most) {
  most = std::min(most, most_moves_left(walk_.state(0), walk_.variant()).value_or(most));
  walk_.play(0, move);
  for (int length = 1; length <= most; ++length) {
    if (wins_within(1, length - 1)) return length;
  }
  return std::nullopt;
}

std::vector<MoveCode> MateSearch::line_after(MoveCode move, int length) {
  std::vector<MoveCode> line;
  for (int ply = 0; ply < length; ++ply) {
    // The line is as short as can be, so a move keeps to it if it leaves exactly the plies that
    // remain.
    const int left = length - ply - 1;
    bool is_found = ply == 0;
    walk_.for_each_move(ply, [&](MoveCode candidate) {
      if (is_found) return;
      walk_.play(ply, move = candidate);
      is_found = wins_within(ply + 1, left) && (left == 0 || !wins_within(ply + 1, left - 1));
    });
    assert(is_found);
    walk_.play(ply, move);
    line.push_back(move);
  }
  return line;
}

bool MateSearch::wins_within(int ply, int plies) {
  ++nodes_;
  meter_.count_node();
  if (meter_.is_spent()) throw OutOfNodes{};
  const State& state = walk_.state(ply);
  if (state.allowed == 0) return state.result.winner == winner_;
  if (plies == 0) return false;
  const bool attacks = state.side == winner_;
  if (walk_.winning_move(ply) != kNoMove) return attacks;
  if (const Prospects bounds = walk_.prospects(ply);
      attacks ? bounds.best < 1 : bounds.worst > -1) {
    return false;
  }
  if (plies == 1 || !walk_.is_key_exact(ply)) return search_moves(ply, plies);

  MateEntry entry = table_.probe(walk_.key(ply)).value_or(MateEntry{});
  if (plies >= entry.wins_within) return true;
  if (plies <= entry.fails_within) return false;
  const bool wins = search_moves(ply, plies);
  entry.searched_to = static_cast<std::int16_t>(plies);
  (wins ? entry.wins_within : entry.fails_within) = entry.searched_to;
  table_.make_room(nodes_, meter_);
  table_.store(walk_.key(ply), entry);
  return wins;
}

// The attacker needs one move that wins, and the defender one that does not.
bool MateSearch::search_moves(int ply, int plies) {
  const bool attacks = walk_.state(ply).side == winner_;
  MoveList<AnyVariant>& moves = lists_[ply];
  moves.clear();
  walk_.for_each_move(ply, [&](MoveCode move) {
    int priority = 0;
    if (plies >= kShallowestOrdered) {
      walk_.play(ply, move);
      priority = walk_.state(ply + 1).allowed == 0 ? kWin : -walk_.estimate(ply + 1);
    }
    moves.add(move, priority);
  });
  for (int rank = 0; rank < moves.size(); ++rank) {
    walk_.play(ply, moves.pick(rank).move);
    if (wins_within(ply + 1, plies - 1) == attacks) return attacks;
  }
  return !attacks;
}

}  // namespace detail

std::vector<std::pair<Move, int>> forced_wins(const Board& board, int within,
                                              const std::function<void()>& poll) {
  using namespace detail;
  require_between("within", within, 0, kMaxWithin);
  std::vector<std::pair<Move, int>> wins;
  if (board.is_over()) return wins;
  Origin origin;
  origin.move_to(board.tree(), Network::built_in());
  Budget budget(std::nullopt, std::nullopt);
  run_workers(1, poll, [&](Worker& worker) {
    Meter meter(budget, worker);
    MateSearch search(board.rules(), origin, board.tree().side(), kForcedWinsHashMb, meter);
    search.walk().for_each_move(0, [&](MoveCode move) {
      if (const std::optional<int> length = search.length_after(move, within)) {
        wins.emplace_back(move_of(board.tree(), move), *length);
      }
    });
  });
  std::sort(wins.begin(), wins.end());
  return wins;
}

}  // namespace supertris
