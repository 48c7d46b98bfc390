// The type `Core`, and its methods that make, copy and play on a board.
#include "core.hpp"

#include <array>
#include <vector>

#include "board/legality.hpp"

namespace supertris::bindings {
namespace {

using detail::Tree;

py::object make_core(PyTypeObject* type, Board board, PyObject* rules) {
  py::object self = checked(type->tp_alloc(type, 0));
  new (&unchecked_board(self.ptr())) Board(std::move(board));
  as_core(self.ptr()).rules = Py_NewRef(rules);
  return self;
}

// Even an object made by `__new__` alone holds a valid board.
PyObject* new_core(PyTypeObject* type, PyObject* /*args*/, PyObject* /*kwargs*/) {
  return guarded([&] { return make_core(type, Board(), python_names().classic); });
}

void delete_core(PyObject* self) {
  PyTypeObject* type = Py_TYPE(self);
  unchecked_board(self).~Board();
  Py_DECREF(as_core(self).rules);
  type->tp_free(self);
  Py_DECREF(type);
}

PyObject* twin(PyObject* self, PyObject* with_history) {
  return guarded([&] {
    const Board& board = unchecked_board(self);
    Board copy = with_history == Py_True ? board : Board();
    if (with_history != Py_True) copy.tree().copy_position(board.tree());
    const py::object rules = py::reinterpret_borrow<py::object>(as_core(self).rules);
    return make_core(Py_TYPE(self), std::move(copy), rules.ptr());
  });
}

// The root's 81 shared moves by address, so that pushing one looks up no attribute.
class SharedMoves {
 public:
  void learn(PyObject* flat_moves) {
    for (int index = 0; index < 81; ++index) {
      PyObject* move = PyTuple_GET_ITEM(flat_moves, index);
      entries_[slot_of(move)] = {move, index};
    }
  }

  // -1 for any other object, and for a move that lost its slot to another.
  [[nodiscard]] int index_of(const PyObject* move) const {
    const Entry& entry = entries_[slot_of(move)];
    return entry.move == move ? entry.index : -1;
  }

 private:
  struct Entry {
    const PyObject* move = nullptr;
    int index = -1;
  };
  static constexpr std::size_t kSlots = 1024;

  static std::size_t slot_of(const PyObject* move) {
    return reinterpret_cast<std::uintptr_t>(move) / 16 % kSlots;  // Objects are aligned to 16.
  }

  std::array<Entry, kSlots> entries_{};
};

SharedMoves shared_moves;

// The index of a plain `int` or of a root game's `Move`, if it means a cell of the target's game;
// otherwise -1.
int index_in_target_game(const Tree& tree, PyObject* move) {
  if (const int index = shared_moves.index_of(move); index >= 0) {
    return tree.target().node == 0 ? index : -1;
  }
  if (Py_TYPE(move) != python_names().move) {
    return is_index_ambiguous(tree) ? -1 : small_integer(move, 81);
  }
  const py::object path = checked(PyObject_GetAttr(move, python_names().path));
  if (!PyTuple_CheckExact(path.ptr()) || PyTuple_GET_SIZE(path.ptr()) != 2) return -1;
  const int board = small_integer(PyTuple_GET_ITEM(path.ptr(), 0), 9);
  const int cell = small_integer(PyTuple_GET_ITEM(path.ptr(), 1), 9);
  return board < 0 || cell < 0 || tree.target().node != 0 ? -1 : 9 * board + cell;
}

bool play_if_plainly_legal(Board& board, PyObject* move) {
  const int index = index_in_target_game(board.tree(), move);
  Tree& tree = board.tree();
  if (index < 0 || !is_allowed(tree, index / 9, index % 9)) return false;
  tree.play(detail::place_at(tree.target().node, index / 9, index % 9));
  return true;
}

// Python reads text and other integer types, so that both backends say the same about them.
py::object as_move_or_index(PyObject* move) {
  return checked(PyObject_CallOneArg(python_names().as_move_or_index, move));
}

// Takes the rules and the side to move.
PyObject* start(PyObject* self, PyObject* const* args, Py_ssize_t count) {
  return guarded([&] {
    if (count != 2) throw std::invalid_argument("_start takes 2 arguments");
    unchecked_board(self).tree() = Tree(rules_from(args[0]), small_integer(args[1], 2));
    Py_SETREF(as_core(self).rules, Py_NewRef(args[0]));
    return py::none();
  });
}

PyObject* push(PyObject* self, PyObject* move) {
  return guarded([&] {
    Board& board = unchecked_board(self);
    if (!play_if_plainly_legal(board, move)) {
      const py::object read = as_move_or_index(move);
      if (!play_if_plainly_legal(board, read.ptr())) board.push(from_python(board, read));
    }
    return py::none();
  });
}

PyObject* is_legal(PyObject* self, PyObject* move) {
  return guarded([&] {
    const Board& board = unchecked_board(self);
    if (const int index = index_in_target_game(board.tree(), move); index >= 0) {
      return py::bool_(is_allowed(board.tree(), index / 9, index % 9));
    }
    try {
      return py::bool_(board.is_legal(from_python(board, as_move_or_index(move))));
    } catch (const IllegalMoveError&) {
      return py::bool_(false);
    } catch (const py::error_already_set& error) {
      const PythonNames& names = python_names();
      if (!error.matches(names.notation_error) && !error.matches(names.illegal_move_error)) throw;
      return py::bool_(false);
    }
  });
}

PyObject* pop(PyObject* self, PyObject* /*unused*/) {
  return guarded([&] { return to_python(unchecked_board(self).pop()); });
}

PyObject* legal_moves(PyObject* self, PyObject* /*unused*/) {
  return guarded([&]() -> py::object {
    const Board& board = unchecked_board(self);
    const Tree& tree = board.tree();
    if (tree.target().node != 0 || is_index_ambiguous(tree)) {
      py::list moves;
      for (const Move& move : board.legal_moves()) moves.append(to_python(move));
      return moves;
    }
    // Read the board before making the list: an allocation may run any Python code.
    const detail::Mask squares = tree.allowed_squares();
    std::array<detail::Mask, 9> cells;
    Py_ssize_t count = 0;
    for (const int square : detail::Members(squares)) {
      cells[square] = tree.nodes()[0].game.empty_cells(square);
      count += detail::size_of(cells[square]);
    }
    py::object moves = checked(PyList_New(count));
    PyObject** next = PySequence_Fast_ITEMS(moves.ptr());
    PyObject* flat_moves = python_names().flat_moves;
    for (const int square : detail::Members(squares)) {
      for (const int cell : detail::Members(cells[square])) {
        *next++ = Py_NewRef(PyTuple_GET_ITEM(flat_moves, 9 * square + cell));
      }
    }
    return moves;
  });
}

std::vector<PyMethodDef> list_hot_methods() {
  std::vector<PyMethodDef> methods = {
      {"_start", as_method(start), METH_FASTCALL, "_start($self, rules, side, /)\n--\n\n"},
      {"_twin", twin, METH_O, "_twin($self, history, /)\n--\n\n"},
      {"push", push, METH_O,
       "push($self, move, /)\n--\n\n"
       "Plays a `Move`, its text or its index. Raises `IllegalMoveError` if it is not legal."},
      {"pop", pop, METH_NOARGS,
       "pop($self, /)\n--\n\n"
       "Undoes and returns the last move. Raises `IndexError` if there is none."},
      {"legal_moves", legal_moves, METH_NOARGS,
       "legal_moves($self, /)\n--\n\n"
       "A new list of the legal moves, in ascending order. Empty once the game is over."},
      {"is_legal", is_legal, METH_O,
       "is_legal($self, move, /)\n--\n\nWhether `push` would accept this move."},
  };
  methods.insert(methods.end(), reading_methods().begin(), reading_methods().end());
  methods.emplace_back();
  return methods;
}

// The last is empty, to end the table. CPython keeps pointers into it.
std::vector<PyMethodDef>& hot_methods() {
  static std::vector<PyMethodDef> methods = list_hot_methods();
  return methods;
}

// CPython's quickest calls need an object's type to be exactly the one that owns the method.
void adopt_hot_methods(const py::type& subclass) {
  auto* type = reinterpret_cast<PyTypeObject*>(subclass.ptr());
  if (PyType_IsSubtype(type, python_names().core) == 0) throw py::type_error("expected a Core");
  for (PyMethodDef& method : hot_methods()) {
    if (method.ml_name == nullptr) break;
    subclass.attr(method.ml_name) = checked(PyDescr_NewMethod(type, &method));
  }
}

}  // namespace

Move from_python(const Board& board, const py::object& move_or_index) {
  if (PyLong_Check(move_or_index.ptr())) {
    const int index = move_or_index.cast<int>();
    return move_of_index(board.tree(), index);
  }
  Path path;
  for (const py::handle step : move_or_index.attr("path"))
    path.push_back(step.cast<std::uint8_t>());
  if (path.size() < 2) throw std::invalid_argument("a move's path needs a board and a cell");
  return {Path(path.begin(), path.end() - 2), path.end()[-2], path.back()};
}

Board& board_of(py::handle object) {
  if (!PyObject_TypeCheck(object.ptr(), python_names().core)) {
    throw py::type_error("expected a Board");
  }
  return unchecked_board(object.ptr());
}

void bind_core(py::module_& module) {
  shared_moves.learn(python_names().flat_moves);
  std::array<PyType_Slot, 5> slots = {{
      {Py_tp_new, reinterpret_cast<void*>(new_core)},
      {Py_tp_dealloc, reinterpret_cast<void*>(delete_core)},
      {Py_tp_methods, hot_methods().data()},
      {Py_tp_getset, reading_attributes()},
      {},
  }};
  PyType_Spec spec = {"supertris._backend.native.Core", sizeof(CoreObject), 0,
                      Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE, slots.data()};
  py::object core = checked(PyType_FromSpec(&spec));
  module.attr("Core") = core;
  python_names().core = reinterpret_cast<PyTypeObject*>(core.release().ptr());
  module.def("adopt_hot_methods", adopt_hot_methods);
}

}  // namespace supertris::bindings
