#include "supertris/board.hpp"

#include <stdexcept>

#include "board/key.hpp"
#include "board/legality.hpp"
#include "board/notation.hpp"
#include "board/text.hpp"

namespace supertris {
namespace {

using detail::contains;
using detail::Node;
using detail::Tree;

// A grid is a game, or else one board of a game.
struct GridAt {
  const Node* node;
  std::optional<int> board;
};

GridAt find_grid(const Tree& tree, const Path& path) {
  GridAt grid{tree.nodes().data(), std::nullopt};
  for (const int square : path) {
    if (grid.board || square > 8) throw std::invalid_argument("the path does not lead to a grid");
    if (const detail::NodeId child = grid.node->children[square]; child != 0) {
      grid.node = &tree.nodes()[child];
    } else {
      grid.board = square;
    }
  }
  return grid;
}

std::optional<Player> holder(detail::Mask x_mask, detail::Mask o_mask, int index) {
  if (contains(x_mask, index)) return Player::kX;
  if (contains(o_mask, index)) return Player::kO;
  return std::nullopt;
}

}  // namespace

Board::Board(const Rules& rules, Player first)
    : tree_(std::make_unique<Tree>(rules, static_cast<int>(first))) {}

Board::Board(std::string_view position, const Rules& rules)
    : tree_(std::make_unique<Tree>(detail::read_position(position, rules))) {}

Board::Board(const Board& other) : tree_(std::make_unique<Tree>(*other.tree_)) {}
Board::Board(Board&& other) noexcept = default;
Board& Board::operator=(Board&& other) noexcept = default;
Board::~Board() = default;

Board& Board::operator=(const Board& other) {
  if (this != &other) tree_ = std::make_unique<Tree>(*other.tree_);
  return *this;
}

std::vector<Move> Board::legal_moves() const {
  std::vector<Move> moves;
  moves.reserve(9);
  tree_->for_each_allowed_board([&](detail::NodeId node, int board, detail::Mask cells) {
    const Path game = tree_->path_of(node);
    for (const int cell : detail::Members(cells)) moves.emplace_back(game, board, cell);
  });
  return moves;
}

bool Board::is_legal(const Move& move) const { return find_legal(*tree_, move).has_value(); }

void Board::push(const Move& move) { tree_->play(require_legal(*tree_, move)); }

Move Board::pop() {
  if (tree_->history().empty()) throw std::out_of_range("there is no move to undo");
  Move move = tree_->move_at(tree_->history().back().place);
  tree_->undo();
  return move;
}

const Rules& Board::rules() const { return tree_->rules(); }
Player Board::turn() const { return static_cast<Player>(tree_->side()); }
Path Board::target() const { return tree_->target_path(); }
bool Board::is_over() const { return tree_->is_over(); }
std::string Board::position() const { return write_position(*tree_); }

std::vector<Move> Board::history() const {
  std::vector<Move> moves;
  moves.reserve(tree_->history().size());
  for (const Tree::Played& played : tree_->history()) moves.push_back(tree_->move_at(played.place));
  return moves;
}

std::optional<Outcome> Board::outcome(const Path& grid) const {
  const auto [node, board] = find_grid(*tree_, grid);
  if (board) {
    if (contains(node->game.open, *board)) return std::nullopt;
    const std::optional<Player> winner = holder(node->game.won[0], node->game.won[1], *board);
    return Outcome{winner, winner ? Reason::kLine : Reason::kDraw};
  }
  if (node->result.is_open()) return std::nullopt;
  if (node->result.winner == detail::kNobody) return Outcome{};
  return Outcome{static_cast<Player>(node->result.winner), node->result.reason};
}

bool Board::is_game(const Path& grid) const { return !find_grid(*tree_, grid).board; }

std::optional<Player> Board::mark(const Move& cell) const {
  Path path = cell.path();
  path.pop_back();
  const auto [node, board] = find_grid(*tree_, path);
  if (!board) throw std::invalid_argument("the path does not lead to a cell");
  return holder(node->game.marks[0][*board], node->game.marks[1][*board], cell.cell());
}

std::uint64_t Board::key() const { return position_key(*tree_); }

bool operator==(const Board& left, const Board& right) {
  return left.rules() == right.rules() && left.position() == right.position();
}

}  // namespace supertris
