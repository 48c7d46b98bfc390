#include "board/notation.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "board/symmetry.hpp"
#include "board/text.hpp"
#include "supertris/errors.hpp"
#include "supertris/limits.hpp"

namespace supertris::detail {
namespace {

std::vector<std::string_view> split_fields(std::string_view text) {
  std::vector<std::string_view> fields;
  while (!(text = trimmed(text)).empty()) {
    fields.push_back(text.substr(0, text.find_first_of(kSpaces)));
    text.remove_prefix(fields.back().size());
  }
  return fields;
}

bool is_over_limit(const Game& game, int side, int limit) {
  bool over = false;
  for (const int board : {0, 4, 8}) {  // The main diagonal meets every row and every column.
    for (const int cell : {0, 4, 8}) over = over || game.fullest_line(side, board, cell) > limit;
  }
  return over;
}

bool is_started(const Game& game) { return game.nested != 0 || game.marks != Game{}.marks; }

// Whether both players have a line in a game. Its marks then do not tell who won it.
bool is_disputed(const Tree& tree, const Game& game) {
  return game.has_line_of_squares(tree.variant(), 0) && game.has_line_of_squares(tree.variant(), 1);
}

SUPERTRIS_INLINE bool has_two_lines(const Game& game, int board) {
  return (int{has_line(game.marks[0][board])} & int{has_line(game.marks[1][board])}) != 0;
}

// Whether a square's text needs its winner in front.
SUPERTRIS_INLINE bool needs_winner(const Tree& tree, const Node& node, int square) {
  if (node.children[square] == 0) return has_two_lines(node.game, square);
  const Node& child = tree.nodes()[node.children[square]];
  return child.result.reason == Reason::kLine && is_disputed(tree, child.game);
}

char* write_winner(const Game& game, int square, char* out) {
  return std::copy_n(contains(game.won[0], square) ? "x:" : "o:", 2, out);
}

char* write_side(int side, char* out) { return std::copy_n(side == 0 ? " x " : " o ", 3, out); }

}  // namespace

class PositionReader {
 public:
  explicit PositionReader(const Rules& rules) : tree_(rules, 0) {}

  Tree read(std::string_view text) && {
    const std::string lower = lower_case(text);
    const std::vector<std::string_view> fields = split_fields(lower);
    if (fields.size() != 3) {
      throw NotationError("a position has 3 fields (squares, side to move, target), not " +
                          std::to_string(fields.size()));
    }
    read_squares(fields[0]);
    if (fields[1] != "x" && fields[1] != "o") {
      throw NotationError("the side to move must be x or o");
    }
    tree_.side_ = fields[1] == "x" ? 0 : 1;
    for (auto id = static_cast<NodeId>(tree_.nodes_.size()); id-- > 0;) settle(id);
    read_target(fields[2]);
    refuse_abandoned_games();
    return std::move(tree_);
  }

 private:
  Node& node(NodeId id) { return tree_.nodes_[id]; }

  [[nodiscard]] std::string game_name(NodeId id) const {
    return id == 0 ? "the root game" : "game " + brief_text(tree_.path_of(id));
  }

  [[nodiscard]] std::string square_name(NodeId id, int square) const {
    Path path = tree_.path_of(id);
    path.push_back(static_cast<std::uint8_t>(square));
    return (tree_.nodes_[id].children[square] != 0 ? "game " : "board ") + brief_text(path);
  }

  // The winner that the text puts in front of a square, or kUndecided.
  [[nodiscard]] int stated_winner(NodeId id, int square) const {
    const auto stated = stated_winners_.find({id, square});
    return stated == stated_winners_.end() ? kUndecided : stated->second;
  }

  void read_winner(NodeId id, int square, std::string_view& piece) {
    if (!piece.starts_with("x:") && !piece.starts_with("o:")) return;
    stated_winners_[{id, square}] = piece[0] == 'x' ? 0 : 1;
    piece.remove_prefix(2);
  }

  void read_squares(std::string_view text) {
    NodeId id = 0;
    int square = 0;
    for (std::string_view piece : split(text, '/')) {
      if (square == 9) throw NotationError(game_name(id) + " has more than 9 squares");
      read_winner(id, square, piece);
      while (piece.starts_with('(')) {
        id = open_game(id, square);
        square = 0;
        piece.remove_prefix(1);
        read_winner(id, square, piece);
      }
      int closings = 0;
      for (; piece.ends_with(')'); piece.remove_suffix(1)) ++closings;
      read_board(id, square++, piece);
      for (; closings > 0; --closings) {
        if (id == 0) throw NotationError("a ')' has no '(' before it");
        require_nine_squares(id, square);
        square = node(id).square + 1;
        id = node(id).parent;
      }
    }
    if (id != 0) throw NotationError("a '(' is never closed");
    require_nine_squares(0, square);
  }

  NodeId open_game(NodeId parent, int square) {
    const int limit = tree_.rules().fractal;
    if (limit == 0) throw NotationError("a nested game needs the fractal rule");
    if (node(parent).level == limit) {
      throw NotationError("a game is nested deeper than fractal=" + std::to_string(limit) +
                          " allows");
    }
    node(parent).game.nest(square);
    return tree_.add_child(parent, square);
  }

  void require_nine_squares(NodeId id, int squares) const {
    if (squares != 9) {
      throw NotationError(game_name(id) + " needs 9 squares, not " + std::to_string(squares));
    }
  }

  void read_board(NodeId id, int square, std::string_view cells) {
    if (const auto stray = cells.find_first_not_of("xo."); stray != std::string_view::npos) {
      throw NotationError(square_name(id, square) + " holds " + quote(cells.substr(stray, 1)) +
                          ", not x, o or .");
    }
    if (cells.size() != 9) {
      throw NotationError(square_name(id, square) + " needs 9 cells, not " +
                          std::to_string(cells.size()));
    }
    for (int cell = 0; cell < 9; ++cell) {
      if (cells[cell] == '.') continue;
      node(id).game.marks[cells[cell] == 'x' ? 0 : 1][square] |=
          static_cast<std::uint16_t>(bit(cell));
    }
  }

  // Works out who owns each square and the game. Its nested games are settled already.
  void settle(NodeId id) {
    const AnyVariant& variant = tree_.variant();
    Game& game = node(id).game;
    const bool x_is_over = variant.sudoku() > 0 && is_over_limit(game, 0, variant.sudoku());
    const bool o_is_over = variant.sudoku() > 0 && is_over_limit(game, 1, variant.sudoku());
    if (x_is_over && o_is_over) {
      throw NotationError("both players are over the sudoku limit in " + game_name(id));
    }
    const bool is_lost = x_is_over || o_is_over;
    for (int square = 0; square < 9; ++square) {
      const int owner = owner_of(id, square, variant.ties_nest(node(id).level) && !is_lost);
      require_stated_winner(id, square, owner);
      if (owner != kUndecided) game.close_square(square, owner);
    }
    if (is_disputed(tree_, game) && !variant.wild()) {
      throw NotationError("both players have a line in " + game_name(id));
    }
    // Of two lines, the last mover's wins. A nested game's text names that player in front of it.
    const int mover =
        id == 0 ? tree_.side_ ^ 1 : int{stated_winner(node(id).parent, node(id).square) == 1};
    node(id).result = is_lost ? decided(x_is_over ? 1 : 0, Reason::kSudoku)
                              : game.result_by_squares(variant, node(id).level, mover);
  }

  void require_stated_winner(NodeId id, int square, int owner) {
    const int stated = stated_winner(id, square);
    if (stated == kUndecided && needs_winner(tree_, node(id), square)) {
      throw NotationError("both players have a line in " + square_name(id, square) +
                          ", so it needs its winner in front, as x: or o:");
    }
    if (stated != kUndecided && stated != owner) {
      throw NotationError(square_name(id, square) + " is said to be won by " + "XO"[stated] +
                          ", but by its marks it is not");
    }
  }

  int owner_of(NodeId id, int square, bool ties_nest) {
    if (const NodeId child = node(id).children[square]; child != 0)
      return node(child).result.winner;
    const Game& game = node(id).game;
    const bool x_wins = has_line(game.marks[0][square]);
    const bool o_wins = has_line(game.marks[1][square]);
    if (x_wins && o_wins) {
      if (tree_.variant().playable()) return int{stated_winner(id, square) == 1};
      throw NotationError("both players have a line in " + square_name(id, square));
    }
    if (x_wins || o_wins) return x_wins ? 0 : 1;
    if (game.empty_cells(square) != 0) return kUndecided;
    if (ties_nest) {
      throw NotationError(square_name(id, square) +
                          " is tied, so under fractal it must be a nested game");
    }
    return kNobody;
  }

  // A target that takes no marks, or lies inside such a grid, stops at the game that holds that.
  void read_target(std::string_view text) {
    const std::optional<Path> path = text == "-" ? Path{} : read_path(text);
    if (!path) throw NotationError("the target must be - or digits from 1 to 9 joined by dashes");
    NodeId id = 0;
    bool is_inside_closed = tree_.is_over();
    for (std::size_t level = 0; level < path->size(); ++level) {
      const int square = (*path)[level];
      const NodeId child = node(id).children[square];
      if (child == 0 && level + 1 < path->size()) {
        throw NotationError("the target " + brief_text(*path) + " does not name a board or a game");
      }
      is_inside_closed =
          is_inside_closed || !contains(node(id).game.taking_marks(tree_.variant()), square);
      if (!is_inside_closed) tree_.aim(id, square);
      id = child;
    }
  }

  void refuse_abandoned_games() {
    std::vector<bool> holds_target(tree_.nodes_.size());
    for (NodeId id = tree_.target_.node; id != 0; id = node(id).parent) holds_target[id] = true;
    for (NodeId id = 1; id < tree_.nodes_.size(); ++id) {
      if (node(id).result.is_open() && is_started(node(id).game) && !holds_target[id]) {
        throw NotationError(game_name(id) + " is open and started, so it must hold the target");
      }
    }
  }

  Tree tree_;
  std::map<std::pair<NodeId, int>, int> stated_winners_;  // By game and square.
};

Tree read_position(std::string_view text, const Rules& rules) {
  require_length("a position", text, kMaxPositionText);
  return PositionReader(rules).read(text);
}

std::string write_position(const Tree& tree) {
  std::string text(longest_position(tree.nodes().size()), ' ');
  text.resize(static_cast<std::size_t>(write_position(tree, 0, text.data()) - text.data()));
  return text;
}

char* write_position(const Game& game, int side, int target, char* out) {
  for (int board = 0; board < 9; ++board) {
    if (has_two_lines(game, board)) out = write_winner(game, board, out);
    out = write_cells<'.', 'x', 'o'>(game.marks[0][board], game.marks[1][board], out);
    *out++ = '/';
  }
  out = write_side(side, out - 1);
  *out++ = target == Target::kFree ? '-' : static_cast<char>('1' + target);
  return out;
}

char* write_position(const Tree& tree, int k, char* out) {
  const auto& image = kImageOfIndex[k];
  const auto& source = kImageOfIndex[inverse_of(k)];
  NodeId id = 0;
  for (int place = 0; id != 0 || place < 9;) {
    const Node& node = tree.nodes()[id];
    if (place == 9) {
      *out++ = ')';
      place = image[node.square] + 1;
      id = node.parent;
      continue;
    }
    if (place > 0) *out++ = '/';
    const int square = source[place++];
    if (needs_winner(tree, node, square)) out = write_winner(node.game, square, out);
    if (node.children[square] != 0) {
      *out++ = '(';
      id = node.children[square];
      place = 0;
    } else {
      out = write_cells<'.', 'x', 'o'>(kImageOfMask[k][node.game.marks[0][square]],
                                       kImageOfMask[k][node.game.marks[1][square]], out);
    }
  }
  out = write_side(tree.side(), out);

  // The target's path is written from its end.
  const Target target = tree.target();
  const int steps = tree.nodes()[target.node].level + int{!target.is_free()};
  char* const end = out + std::max(2 * steps - 1, 1);
  std::fill(out, end, '-');
  if (!target.is_free()) end[-1] = static_cast<char>('1' + image[target.board]);
  for (id = target.node; id != 0; id = tree.nodes()[id].parent) {
    const Node& node = tree.nodes()[id];
    out[2 * node.level - 2] = static_cast<char>('1' + image[node.square]);
  }
  return end;
}

}  // namespace supertris::detail
