// The methods and attributes of `Core` that read a position, in the forms that evaluations want.
#include <array>

#include "batch/batch.hpp"
#include "board/key.hpp"
#include "board/notation.hpp"
#include "board/text.hpp"
#include "core.hpp"

namespace supertris::bindings {
namespace {

using detail::contains;
using detail::Game;
using detail::NodeId;
using detail::Tree;

const Tree& tree_of(PyObject* self) { return unchecked_board(self).tree(); }

// The game that a method's arguments name. Python checks them, so both backends refuse alike.
NodeId game_at(PyObject* self, PyObject* const* args, Py_ssize_t count, PyObject* keywords) {
  const bool is_root =
      count == 0 || (count == 1 && PyTuple_CheckExact(args[0]) && Py_SIZE(args[0]) == 0);
  if (is_root && keywords == nullptr) return 0;
  const py::object path = checked(PyObject_Vectorcall(python_names().as_game_path, args,
                                                      static_cast<std::size_t>(count), keywords));
  const Tree& tree = tree_of(self);
  NodeId id = 0;
  for (const py::handle step : py::reinterpret_borrow<py::tuple>(path)) {
    const int square = step.cast<int>();
    if (tree.nodes()[id].children[square] == 0) {
      Path steps = tree.path_of(id);
      steps.push_back(static_cast<std::uint8_t>(square));
      throw std::invalid_argument("square " + detail::quote(detail::path_text(steps)) +
                                  " is not a nested game");
    }
    id = tree.nodes()[id].children[square];
  }
  return id;
}

// A method that describes the game at a path. `Describe` gets a copy of it, because making a Python
// object can let another thread play on the board.
template <PyObject* (*Describe)(Game)>
PyObject* about_game(PyObject* self, PyObject* const* args, Py_ssize_t count, PyObject* keywords) {
  return guarded([&] {
    const NodeId id = game_at(self, args, count, keywords);
    return checked(Describe(tree_of(self).nodes()[id].game));
  });
}

PyObject* cells(Game game) {
  std::array<char, 81> bytes;
  char* out = bytes.data();
  for (int board = 0; board < 9; ++board) {
    out = detail::write_cells<0, 1, 2>(game.marks[0][board], game.marks[1][board], out);
  }
  return PyBytes_FromStringAndSize(bytes.data(), bytes.size());
}

PyObject* squares(Game game) {
  std::array<char, 9> bytes;
  for (int i = 0; i < 9; ++i) {
    const int closed = 3 - 2 * int{contains(game.won[0], i)} - int{contains(game.won[1], i)};
    bytes[i] =
        static_cast<char>(contains(game.open, i) ? 4 * int{contains(game.nested, i)} : closed);
  }
  return PyBytes_FromStringAndSize(bytes.data(), bytes.size());
}

py::object bitboard(const std::array<std::uint16_t, 9>& marks) {
  std::uint64_t low = 0;
  for (int board = 0; board < 8; ++board) low |= std::uint64_t{marks[board]} << 9 * board;
  const unsigned high = marks[7] >> 1 | marks[8] << 8;  // From bit 64 on.
  std::array<unsigned char, 11> bytes;
  SUPERTRIS_UNROLL
  for (int i = 0; i < 11; ++i)
    bytes[i] = static_cast<unsigned char>(i < 8 ? low >> 8 * i : high >> 8 * (i - 8));
  return checked(_PyLong_FromByteArray(bytes.data(), bytes.size(), 1, 0));
}

PyObject* bitboards(Game game) {
  return PyTuple_Pack(2, bitboard(game.marks[0]).ptr(), bitboard(game.marks[1]).ptr());
}

PyObject* planes(PyObject* self, PyObject* path) {
  return guarded([&] {
    const NodeId id = game_at(self, &path, 1, nullptr);
    const Tree& tree = tree_of(self);
    detail::Slot slot{tree.nodes()[id].game, 0, static_cast<std::uint8_t>(tree.side())};
    tree.for_each_allowed_board([&](NodeId node, int board, detail::Mask) {
      if (node == id) slot.allowed |= static_cast<std::uint16_t>(detail::bit(board));
    });
    py::object bytes =
        checked(PyByteArray_FromStringAndSize(nullptr, detail::kPlanes * detail::kActions));
    auto* out = reinterpret_cast<std::uint8_t*>(PyByteArray_AS_STRING(bytes.ptr()));
    detail::write_observations({&slot, 1}, out);
    return bytes;
  });
}

PyObject* is_over(PyObject* self, PyObject* /*unused*/) {
  return PyBool_FromLong(tree_of(self).is_over() ? 1 : 0);
}

PyObject* position(PyObject* self, PyObject* /*unused*/) {
  return guarded([&] { return py::str(write_position(tree_of(self))); });
}

PyObject* ply(PyObject* self, PyObject* /*unused*/) {
  return PyLong_FromSize_t(tree_of(self).history().size());
}

PyObject* canonical_key(PyObject* self, PyObject* /*unused*/) {
  return guarded([&] { return py::int_(detail::canonical_key(tree_of(self))); });
}

PyObject* get_rules(PyObject* self, void* /*unused*/) { return Py_NewRef(as_core(self).rules); }

PyObject* get_turn(PyObject* self, void* /*unused*/) {
  return Py_NewRef(PyTuple_GET_ITEM(python_names().players, tree_of(self).side()));
}

PyObject* get_target(PyObject* self, void* /*unused*/) {
  const detail::Target target = tree_of(self).target();
  if (target.node != 0) return guarded([&] { return to_python(tree_of(self).target_path()); });
  if (target.is_free()) return PyTuple_New(0);
  return Py_NewRef(PyTuple_GET_ITEM(python_names().flat_targets, target.board));
}

PyObject* get_key(PyObject* self, void* /*unused*/) {
  return guarded([&] { return py::int_(position_key(tree_of(self))); });
}

}  // namespace

std::span<const PyMethodDef> reading_methods() {
  static const auto methods = std::to_array<PyMethodDef>({
      {"is_over", is_over, METH_NOARGS, "is_over($self, /)\n--\n\nWhether the game has ended."},
      {"position", position, METH_NOARGS,
       "position($self, /)\n--\n\n"
       "The position as text: the squares, the side to move and the target."},
      {"_ply", ply, METH_NOARGS, "_ply($self, /)\n--\n\nThe number of moves in the history."},
      {"_canonical_key", canonical_key, METH_NOARGS, "_canonical_key($self, /)\n--\n\n"},
      {"cells", as_method(about_game<cells>), METH_FASTCALL | METH_KEYWORDS,
       "cells($self, /, path=())\n--\n\n"
       "The 81 cells of the game at `path`, by `Move.index`: 0 empty, 1 X, 2 O.\n\n"
       "A square that is a nested game reads as empty."},
      {"squares", as_method(about_game<squares>), METH_FASTCALL | METH_KEYWORDS,
       "squares($self, /, path=())\n--\n\n"
       "The 9 squares of the game at `path`, a byte each.\n\n"
       "0 is an open board, 1 won by X, 2 won by O, 3 drawn, and 4 an open nested game."},
      {"bitboards", as_method(about_game<bitboards>), METH_FASTCALL | METH_KEYWORDS,
       "bitboards($self, /, path=())\n--\n\n"
       "X's and O's marks in the game at `path`. Bit i is the cell with `Move.index` i."},
      {"_planes", planes, METH_O, "_planes($self, path, /)\n--\n\n"},
  });
  return methods;
}

PyGetSetDef* reading_attributes() {
  static auto attributes = std::to_array<PyGetSetDef>({
      {"rules", get_rules, nullptr, "The rules of this game.", nullptr},
      {"turn", get_turn, nullptr, "The side to move. It passes after the last move of a game too.",
       nullptr},
      {"target", get_target, nullptr,
       "The path of the grid that must be played in; `()` for the root.", nullptr},
      {"key", get_key, nullptr,
       "A 64-bit hash of the rules and the position, the same on every backend and platform.",
       nullptr},
      {},
  });
  return attributes.data();
}

}  // namespace supertris::bindings
