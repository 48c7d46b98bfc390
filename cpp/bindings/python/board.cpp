// The methods of `Core` that are private and not hot.
#include <string>
#include <vector>

#include "bindings.hpp"
#include "board/tree.hpp"

namespace supertris::bindings {
namespace {

template <class Numbers>
py::tuple number_tuple(const Numbers& numbers) {
  py::tuple tuple(numbers.size());
  for (std::size_t i = 0; i < numbers.size(); ++i) tuple[i] = numbers[i];
  return tuple;
}

py::object result_of(const detail::Node& node) {
  if (node.result.is_open()) return py::none();
  return py::make_tuple(int{node.result.winner}, static_cast<int>(node.result.reason));
}

void read(py::handle self, const std::string& position) {
  Board& board = board_of(self);
  board = Board(position, board.rules());
}

py::tuple history(py::handle self) {
  const std::vector<Move> moves = board_of(self).history();
  py::tuple tuple(moves.size());
  for (std::size_t i = 0; i < moves.size(); ++i) tuple[i] = to_python(moves[i]);
  return tuple;
}

std::string first_position(py::handle self) {
  Board board = board_of(self);
  while (!board.tree().history().empty()) board.tree().undo();
  return board.position();
}

py::list games(py::handle self) {
  // A copy, because making Python objects can let another thread play on the board.
  const std::vector<detail::Node> nodes = board_of(self).tree().nodes();
  const detail::AnyVariant variant = board_of(self).tree().variant();
  std::vector<detail::Mask> taking_marks;
  py::list rows;
  for (const detail::Node& node : nodes) {
    const detail::Game& game = node.game;
    // Nothing inside a closed game takes marks, and a parent comes before its children.
    const bool is_live = node.level == 0 ? node.result.is_open()
                                         : detail::contains(taking_marks[node.parent], node.square);
    taking_marks.push_back(is_live ? game.taking_marks(variant) : 0);
    rows.append(
        py::make_tuple(py::make_tuple(number_tuple(game.marks[0]), number_tuple(game.marks[1])),
                       number_tuple(game.won), game.open, number_tuple(node.children),
                       result_of(node), taking_marks.back()));
  }
  return rows;
}

}  // namespace

void bind_board(py::module_& module) {
  const py::object core = module.attr("Core");
  const auto method = [&core](const char* name, auto function) {
    core.attr(name) = py::cpp_function(function, py::name(name), py::is_method(core));
  };
  method("_read", read);
  method("_active_game", [](py::handle self) {
    const detail::Tree& tree = board_of(self).tree();
    return to_python(tree.path_of(tree.target().node));
  });
  method("_history", history);
  method("_result", [](py::handle self) { return result_of(board_of(self).tree().nodes()[0]); });
  method("_first_position", first_position);
  method("_games", games);
}

}  // namespace supertris::bindings
