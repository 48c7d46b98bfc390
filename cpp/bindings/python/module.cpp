// The module's entry point.
#include <exception>

#include "bindings.hpp"
#include "supertris/errors.hpp"
#include "supertris/perft.hpp"

namespace supertris::bindings {
namespace {

PyObject* import_for_good(const char* module, const char* name) {
  return py::object(py::module_::import(module).attr(name)).release().ptr();
}

void find_python_names() {
  PythonNames& names = python_names();
  names.move = reinterpret_cast<PyTypeObject*>(import_for_good("supertris._values.move", "Move"));
  names.flat_moves = import_for_good("supertris._values.move", "FLAT_MOVES");
  py::tuple targets(9);
  for (int board = 0; board < 9; ++board) targets[board] = py::make_tuple(board);
  names.flat_targets = targets.release().ptr();
  names.players = import_for_good("supertris._values.player", "PLAYERS");
  names.classic = import_for_good("supertris._values.rules", "CLASSIC");
  names.trusted_move = import_for_good("supertris._values.move", "trusted_move");
  names.as_move_or_index = import_for_good("supertris._values.move", "as_move_or_index");
  names.as_game_path = import_for_good("supertris._values.move", "as_game_path");
  names.notation_error = import_for_good("supertris._base.errors", "NotationError");
  names.illegal_move_error = import_for_good("supertris._base.errors", "IllegalMoveError");
  names.path = PyUnicode_InternFromString("path");
  names.code = PyUnicode_InternFromString("_code");
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): pybind11 fixes the signature.
void translate_errors(std::exception_ptr thrown) {
  try {
    if (thrown) std::rethrow_exception(thrown);
  } catch (const NotationError& error) {
    PyErr_SetString(python_names().notation_error, error.what());
  } catch (const IllegalMoveError& error) {
    PyErr_SetString(python_names().illegal_move_error, error.what());
  }
}

// The module keeps Python objects for the whole process, so only the main interpreter may load it.
// In any other this sets an ImportError.
bool is_refused_here() {
  if (PyInterpreterState_Get() == PyInterpreterState_Main()) return false;
  PyErr_SetString(PyExc_ImportError, "it cannot be loaded in a subinterpreter");
  return true;
}

}  // namespace

}  // namespace supertris::bindings

PYBIND11_MODULE(native_unchecked, module) {
  using namespace supertris::bindings;
  if (is_refused_here()) throw py::error_already_set();
  find_python_names();
  py::register_local_exception_translator(translate_errors);
  module.attr("NAME") = "native";
  module.attr("ISA") = supertris::instruction_set();
  bind_core(module);
  bind_shadowable(module);
  bind_board(module);
  bind_batch(module);
  bind_engine(module);
  bind_perft(module);
  bind_playouts(module);
  bind_positions(module);
  bind_solver(module);
  bind_uct(module);
}

// Before Python 3.12, pybind11's own entry point deadlocks in a subinterpreter, so this goes first.
// From 3.13 on, entry points run in the main interpreter, so the module's body asks again.
PyMODINIT_FUNC PyInit_native() {
  return supertris::bindings::is_refused_here() ? nullptr : PyInit_native_unchecked();
}
