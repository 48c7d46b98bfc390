#include "board/tree.hpp"

#include "platform/require.hpp"

namespace supertris::detail {
namespace {

// Growing from one move to this many costs more than playing them.
constexpr std::size_t kFirstHistory = 16;

}  // namespace

Tree::Tree(const Rules& rules, int side) : variant_{rules}, side_(side), nodes_(1) {
  for (const Option& row : kOptions) {
    if (row.limit != nullptr) require_between(row.word, row.get(rules), 0, row.highest);
  }
  require_between("the side to move", side, 0, 1);
}

Path Tree::path_of(NodeId node) const {
  Path path(nodes_[node].level);
  for (; node != 0; node = nodes_[node].parent) path[nodes_[node].level - 1] = nodes_[node].square;
  return path;
}

Path Tree::target_path() const {
  Path path = path_of(target_.node);
  if (!target_.is_free()) path.push_back(static_cast<std::uint8_t>(target_.board));
  return path;
}

Move Tree::move_at(Place place) const { return {path_of(place.node), place.board, place.cell}; }

NodeId Tree::add_child(NodeId parent, int square) {
  const auto child = static_cast<NodeId>(nodes_.size());
  Node& node = nodes_.emplace_back();
  node.parent = parent;
  node.square = static_cast<std::uint8_t>(square);
  node.level = static_cast<std::uint8_t>(nodes_[parent].level + 1);
  nodes_[parent].children[square] = child;
  return child;
}

void Tree::aim(NodeId node, int square) {
  const NodeId child = nodes_[node].children[square];
  target_ = child != 0 ? Target{child} : Target{node, square};
}

void Tree::play(Place place) {
  // Allocate first, so that running out of memory leaves the tree unchanged.
  if (variant_.ties_nest(0) && nodes_.size() == nodes_.capacity())
    nodes_.reserve(2 * nodes_.size());
  if (history_.capacity() == 0) history_.reserve(kFirstHistory);
  NodeId id = place.node;
  Node* node = &nodes_[id];
  // Filled in place: copying a `Played` that was just built from narrow stores would stall.
  Played& played = history_.emplace_back();
  played.place = place;
  played.target = target_;
  played.x_marks = node->game.marks[0][place.board];
  played.was_open = contains(node->game.open, place.board);

  Effect effect = mark_cell(node->game, variant_, node->level, side_, place.board, place.cell);
  if (contains(node->game.nested, place.board)) add_child(id, place.board);
  node->result = effect.result;

  // A closed game acts on its parent as a closed board acts on its game.
  for (int k = place.board; id != 0 && !effect.result.is_open();) {
    const int square = node->square;
    id = node->parent;
    node = &nodes_[id];
    effect =
        decide_square(node->game, variant_, node->level, side_, square, k, effect.result.winner);
    node->result = effect.result;
    k = square;
  }
  if (effect.is_free || effect.next == 0) {
    target_ = {id};
  } else {
    aim(id, lowest(effect.next));
  }
  side_ ^= 1;
}

void Tree::copy_position(const Tree& other) {
  nodes_ = other.nodes_;
  variant_ = other.variant_;
  side_ = other.side_;
  target_ = other.target_;
  history_.clear();
}

void Tree::undo() {
  assert(!history_.empty());
  const Played played = history_.back();
  history_.pop_back();
  target_ = played.target;
  side_ ^= 1;

  NodeId id = played.place.node;
  const int square = played.place.board;
  Game& game = nodes_[id].game;
  if (contains(game.nested, square)) {  // The move tied this board, so its game is the newest.
    nodes_.pop_back();
    nodes_[id].children[square] = 0;
    game.nested ^= static_cast<std::uint16_t>(bit(square));
    game.marks[0][square] = played.x_marks;
    game.marks[1][square] = static_cast<std::uint16_t>(kAll ^ played.x_marks);
  }
  for (auto& marks : game.marks)
    marks[square] &= static_cast<std::uint16_t>(~bit(played.place.cell));
  if (played.was_open) game.reopen_square(square);
  for (; id != 0 && !nodes_[id].result.is_open(); id = nodes_[id].parent) {
    nodes_[id].result = {};
    nodes_[nodes_[id].parent].game.reopen_square(nodes_[id].square);
  }
  nodes_[id].result = {};
}

}  // namespace supertris::detail
