// Plain UCT with uniformly random playouts: the baseline that matches measure against. It knows
// nothing but the rules.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "board/state.hpp"
#include "playout/streams.hpp"
#include "supertris/board.hpp"

namespace supertris::detail {

// Follows one game, and keeps the part of its tree that the moves played leave standing.
class Uct {
 public:
  // A tree of `most_nodes` stops growing, and goes on playing out from its leaves.
  Uct(Board board, std::uint64_t seed, std::size_t most_nodes);

  // Makes playouts until either limit, and returns how many. Call it again to think for longer.
  std::uint64_t think(double seconds, std::uint64_t playouts);

  // The most visited move. The game must be open.
  [[nodiscard]] Move best() const;

  void push(const Move& move);

  [[nodiscard]] std::size_t size() const { return nodes_.size(); }

 private:
  struct Node {
    std::uint32_t first_child = 0;
    std::uint16_t children = 0;
    std::uint16_t move = 0;  // A MoveCode.
    std::uint32_t visits = 0;
    std::uint32_t half_points = 0;  // For the side that made the move.
    // Kept so that choosing a child needs no division or square root.
    float mean = 0;
    float uncertainty = 0;
  };

  template <class V>
  void simulate(State state, const V& variant);
  void expand(std::uint32_t id, const State& state, GameStream& stream);
  [[nodiscard]] std::uint32_t select(const Node& parent) const;
  void keep_subtree(Node root);

  Board board_;
  std::uint64_t seed_;
  std::size_t most_nodes_;
  std::uint64_t playouts_ = 0;
  std::vector<Node> nodes_;  // The root is first, and a node's children lie together.
  std::vector<std::uint32_t> path_;
  std::vector<Ancestor> frames_;
};

}  // namespace supertris::detail
