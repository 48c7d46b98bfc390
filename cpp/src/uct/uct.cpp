#include "uct/uct.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "board/move_code.hpp"
#include "board/variant.hpp"
#include "playout/one_game.hpp"

namespace supertris::detail {
namespace {

// The c of UCB1's mean + c * sqrt(ln N / n), for results from 0 to 1.
constexpr float kExploration = 0.7F;
constexpr std::uint32_t kMostVisits = (1U << 31) - 1;  // So that half points fit.
constexpr std::uint64_t kPlayoutsBetweenClocks = 16;

}  // namespace

Uct::Uct(Board board, std::uint64_t seed, std::size_t most_nodes)
    : board_(std::move(board)),
      seed_(seed),
      most_nodes_(std::max<std::size_t>(most_nodes, 1 + kMostMoves)),
      frames_(static_cast<std::size_t>(board_.rules().fractal)) {
  keep_subtree({});
}

std::uint64_t Uct::think(double seconds, std::uint64_t playouts) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point began = Clock::now();
  const Snapshot root(board_.tree());
  const Rules rules = board_.rules();
  playouts = std::min<std::uint64_t>(playouts, kMostVisits - nodes_[0].visits);
  std::uint64_t made = 0;
  while (made < playouts) {
    if (supports(option::kMajority, rules)) {
      simulate(root.state(), ClassicVariant{rules});
    } else {
      simulate(root.state(), AnyVariant{rules});
    }
    if (++made % kPlayoutsBetweenClocks == 0 &&
        std::chrono::duration<double>(Clock::now() - began).count() >= seconds) {
      break;
    }
  }
  return made;
}

template <class V>
void Uct::simulate(State state, const V& variant) {
  GameStream stream(seed_, playouts_++);
  int mover = state.side ^ 1;
  path_.assign(1, 0);
  for (std::uint32_t id = 0; state.allowed != 0 && (id == 0 || nodes_[id].visits > 0);) {
    if (nodes_[id].children == 0) {
      if (nodes_.size() + kMostMoves > most_nodes_) break;
      expand(id, state, stream);
    }
    id = select(nodes_[id]);
    path_.push_back(id);
    const int code = nodes_[id].move;
    // A root that was sent to a nested game is inside it already, and there nothing is nested yet.
    if (V::kFractal && code >= 81 && contains(state.game.nested, code / 81 - 1)) {
      state = enter(state, code / 81 - 1, frames_[state.level]);
    }
    play(state, variant, code % 81 / 9, code % 9);
  }

  one_game::play_out(state, variant, stream, frames_);

  const int winner = state.result.winner;
  for (const std::uint32_t id : path_) {
    Node& node = nodes_[id];
    node.half_points += winner == kNobody ? 1 : 2 * int{winner == mover};
    const float share = 1 / static_cast<float>(++node.visits);
    node.mean = static_cast<float>(node.half_points) * share / 2;
    node.uncertainty = std::sqrt(share);
    mover ^= 1;
  }
}

// The children are shuffled, because they are first tried in order.
void Uct::expand(std::uint32_t id, const State& state, GameStream& stream) {
  const std::size_t first = nodes_.size();
  const auto add = [&](int code) {
    nodes_.push_back({.move = static_cast<MoveCode>(code)});
    const int count = static_cast<int>(nodes_.size() - first);
    std::swap(nodes_.back().move, nodes_[first + stream.rank_below(count)].move);
  };
  for (const int square : Members(allowed_games<AnyVariant>(state))) {
    for (int index = 0; index < 81; ++index) add(81 * (square + 1) + index);
  }
  for (const int board : Members(allowed_boards<AnyVariant>(state))) {
    for (const int cell : Members(state.game.empty_cells(board))) add(9 * board + cell);
  }
  nodes_[id].first_child = static_cast<std::uint32_t>(first);
  nodes_[id].children = static_cast<std::uint16_t>(nodes_.size() - first);
}

std::uint32_t Uct::select(const Node& parent) const {
  const float weight = kExploration * std::sqrt(std::log(static_cast<float>(parent.visits + 1)));
  std::uint32_t best = parent.first_child;
  float highest = -1;
  for (std::uint32_t id = parent.first_child; id < parent.first_child + parent.children; ++id) {
    const Node& child = nodes_[id];
    if (child.visits == 0) return id;
    const float bound = child.mean + weight * child.uncertainty;
    best = bound > highest ? id : best;
    highest = std::max(bound, highest);
  }
  return best;
}

Move Uct::best() const {
  const Node& root = nodes_[0];
  if (root.children == 0) throw std::logic_error("there is no move to choose from");
  const auto first = nodes_.begin() + root.first_child;
  const auto most = std::max_element(first, first + root.children, [](auto& a, auto& b) {
    return std::pair(a.visits, a.half_points) < std::pair(b.visits, b.half_points);
  });
  return move_of(board_.tree(), most->move);
}

void Uct::push(const Move& move) {
  Node next;
  for (std::uint32_t i = 0; i < nodes_[0].children; ++i) {
    const Node& child = nodes_[nodes_[0].first_child + i];
    if (move_of(board_.tree(), child.move) == move) next = child;
  }
  board_.push(move);
  keep_subtree(next);
}

void Uct::keep_subtree(Node root) {
  std::vector<Node> kept;
  kept.reserve(most_nodes_);  // Pages that are never touched cost nothing.
  kept.push_back(root);
  for (std::size_t id = 0; id < kept.size(); ++id) {
    const auto first = nodes_.begin() + kept[id].first_child;
    kept[id].first_child = static_cast<std::uint32_t>(kept.size());
    kept.insert(kept.end(), first, first + kept[id].children);
  }
  nodes_ = std::move(kept);
}

}  // namespace supertris::detail
