// The recursive tree of games behind a Board, closed ones included, with undo.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "board/game.hpp"
#include "board/variant.hpp"
#include "supertris/move.hpp"

namespace supertris::detail {

// Games refer to each other by their index in one vector, so nothing about the tree recurses. A
// child always comes after its parent. The root is node 0, so 0 also means "no child".
using NodeId = std::uint32_t;

struct Node {
  Game game;
  std::array<NodeId, 9> children{};
  NodeId parent = 0;
  std::uint8_t square = 0;  // Where it sits in its parent.
  std::uint8_t level = 0;
  Result result;
};

// The grid that must be played in: one board of a game, or all of that game.
struct Target {
  static constexpr int kFree = -1;

  NodeId node = 0;
  int board = kFree;

  [[nodiscard]] bool is_free() const { return board == kFree; }
};

// A cell of the tree.
struct Place {
  NodeId node;
  std::uint8_t board;
  std::uint8_t cell;
};

constexpr Place place_at(NodeId node, int board, int cell) {
  return {node, static_cast<std::uint8_t>(board), static_cast<std::uint8_t>(cell)};
}

class Tree {
 public:
  struct Played {
    Place place;
    Target target;          // Before the move.
    std::uint16_t x_marks;  // On the board before the move, in case a nested game replaces it.
    bool was_open;          // The board, before the move.
  };

  Tree(const Rules& rules, int side);

  [[nodiscard]] const Rules& rules() const { return variant_.rules; }
  [[nodiscard]] const AnyVariant& variant() const { return variant_; }
  [[nodiscard]] int side() const { return side_; }
  [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }
  [[nodiscard]] const std::vector<Played>& history() const { return history_; }
  [[nodiscard]] Target target() const { return target_; }
  [[nodiscard]] bool is_over() const { return !nodes_[0].result.is_open(); }

  [[nodiscard]] Path path_of(NodeId node) const;
  [[nodiscard]] Path target_path() const;
  [[nodiscard]] Move move_at(Place place) const;

  // The squares of the target's game that may be played in.
  [[nodiscard]] Mask allowed_squares() const {
    if (!target_.is_free()) return bit(target_.board);
    return is_over() ? 0 : nodes_[target_.node].game.taking_marks(variant_);
  }

  // Calls `visit(node, board, empty cells)` for each board that may be played, in the moves' order.
  template <class Visit>
  void for_each_allowed_board(Visit visit) const {
    const Node& node = nodes_[target_.node];
    for (const int square : Members(allowed_squares())) {
      if (const NodeId child = node.children[square]; child != 0) {
        for (int board = 0; board < 9; ++board) visit(child, board, kAll);
      } else {
        visit(target_.node, square, node.game.empty_cells(square));
      }
    }
  }

  // The move must be legal; legality.hpp checks that.
  void play(Place place);
  void undo();
  // Becomes a copy of another tree's position, with no history.
  void copy_position(const Tree& other);

 private:
  friend class PositionReader;

  NodeId add_child(NodeId parent, int square);
  void aim(NodeId node, int square);

  AnyVariant variant_;
  int side_;
  Target target_;
  std::vector<Node> nodes_;
  std::vector<Played> history_;
};

}  // namespace supertris::detail
