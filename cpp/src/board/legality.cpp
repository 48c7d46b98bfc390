#include "board/legality.hpp"

#include <algorithm>
#include <string>

#include "board/text.hpp"
#include "supertris/errors.hpp"

namespace supertris::detail {
namespace {

// A legal move's place, or else the reason against it.
struct Ruling {
  std::optional<Place> place;
  std::string reason;
};

Ruling refuse(std::string reason) { return {std::nullopt, std::move(reason)}; }

Ruling judge(const Tree& tree, const Move& move) {
  if (move.level() == 0 && tree.target().node == 0 && is_allowed(tree, move.board(), move.cell())) {
    return {place_at(0, move.board(), move.cell()), {}};
  }
  if (tree.is_over()) return refuse("the game is over");
  const Path path = move.path();
  const Path target = tree.target_path();
  if (target.size() > path.size() || !std::equal(target.begin(), target.end(), path.begin())) {
    const std::string kind = tree.target().is_free() ? "game " : "board ";
    return refuse("wrong board, the move must be in " + kind + brief_text(target));
  }
  NodeId id = 0;
  for (int level = 0; level <= move.level(); ++level) {
    const auto name = [&] { return brief_text({path.begin(), path.begin() + level + 1}); };
    const Node& node = tree.nodes()[id];
    const NodeId child = node.children[path[level]];
    const bool is_last = level == move.level();
    if (!contains(node.game.taking_marks(tree.variant()), path[level])) {
      return refuse((child != 0 ? "game " : "board ") + name() + " is closed");
    }
    if (child != 0 && is_last) {
      return refuse(name() + " is a nested game, so name a board and a cell in it");
    }
    if (child == 0 && !is_last) return refuse(name() + " is a board, not a nested game");
    if (child != 0) id = child;
  }
  if (!contains(tree.nodes()[id].game.empty_cells(move.board()), move.cell())) {
    return refuse("the cell is taken");
  }
  return {place_at(id, move.board(), move.cell()), {}};
}

}  // namespace

std::optional<Place> find_legal(const Tree& tree, const Move& move) {
  return judge(tree, move).place;
}

Place require_legal(const Tree& tree, const Move& move) {
  const Ruling ruling = judge(tree, move);
  if (!ruling.place) {
    throw IllegalMoveError(brief_text(move.path()) + " is illegal: " + ruling.reason);
  }
  return *ruling.place;
}

Move move_of_index(const Tree& tree, int index) {
  if (is_index_ambiguous(tree)) {
    throw IllegalMoveError("index " + std::to_string(index) +
                           " is ambiguous: this free move could start a nested game, "
                           "so give a Move or its text");
  }
  return {tree.path_of(tree.target().node), index / 9, index % 9};
}

}  // namespace supertris::detail
