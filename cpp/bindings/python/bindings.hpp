// What the binding files share. There are no rules here; python/supertris/_backend/native.pyi has
// the types.
#pragma once

#include <pybind11/pybind11.h>

#include <functional>

#include "supertris/board.hpp"

namespace supertris::bindings {

namespace py = pybind11;

// The Python objects that the module hands out. They are found once, and never released.
struct PythonNames {
  PyTypeObject* core = nullptr;
  PyTypeObject* move = nullptr;
  PyObject* flat_moves = nullptr;
  PyObject* flat_targets = nullptr;  // The paths of the root's nine boards.
  PyObject* players = nullptr;
  PyObject* classic = nullptr;
  PyObject* trusted_move = nullptr;
  PyObject* as_move_or_index = nullptr;
  PyObject* as_game_path = nullptr;
  PyObject* notation_error = nullptr;
  PyObject* illegal_move_error = nullptr;
  PyObject* path = nullptr;
  PyObject* code = nullptr;
};

PythonNames& python_names();

// The board inside a `Core`. Throws TypeError for any other object.
Board& board_of(py::handle object);

// Python's `Rules`, by their code.
Rules rules_from(py::handle rules);

// A `Move` or an index, as `as_move_or_index` gives them.
Move from_python(const Board& board, const py::object& move_or_index);

py::object to_python(const Move& move);
py::tuple to_python(const Path& path);

// Like `py::gil_scoped_release`, but safe on a daemon thread that outlives the interpreter.
class ReleasedGil {
 public:
  ReleasedGil();
  ~ReleasedGil();
  ReleasedGil(const ReleasedGil&) = delete;
  ReleasedGil& operator=(const ReleasedGil&) = delete;

 private:
  PyThreadState* state_;
};

// A long job's `poll`, for while the GIL is released. It lets Ctrl-C through, and then calls the
// Python function, unless that is None. The function must outlive the job.
std::function<void()> polling(py::handle function);

// While the GIL is released: takes it, and calls a Python function with what `argument` makes.
void call_back(py::handle function, const std::function<py::object()>& argument);

void bind_core(py::module_& module);
void bind_shadowable(py::module_& module);
void bind_board(py::module_& module);
void bind_batch(py::module_& module);
void bind_engine(py::module_& module);
void bind_perft(py::module_& module);
void bind_playouts(py::module_& module);
void bind_positions(py::module_& module);
void bind_solver(py::module_& module);
void bind_uct(py::module_& module);

}  // namespace supertris::bindings
