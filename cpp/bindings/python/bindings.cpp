#include "bindings.hpp"

#include <chrono>
#include <thread>

#include "board/options.hpp"

namespace supertris::bindings {
namespace {

// Before 3.14, Python ends a daemon thread that wants the GIL during shutdown by unwinding its
// stack, which aborts the process at the first destructor or `catch (...)`. So park it, as 3.14
// does.
template <class Take>
void take_gil_or_park(Take take) {
  struct Parking {
    bool must_park = true;
    ~Parking() {
      if (!must_park) return;
      for (;;) std::this_thread::sleep_for(std::chrono::hours(1));
    }
  } parking;
  if (PyGILState_GetThisThreadState() == nullptr) return;  // Python has shut down.
  take();
  parking.must_park = false;
}

class TakenGil {
 public:
  TakenGil() {
    take_gil_or_park([this] { before_ = PyGILState_Ensure(); });
  }
  ~TakenGil() { PyGILState_Release(before_); }
  TakenGil(const TakenGil&) = delete;
  TakenGil& operator=(const TakenGil&) = delete;

 private:
  PyGILState_STATE before_{};
};

// With the GIL. A null argument is none.
void call(py::handle function, PyObject* argument) {
  PyObject* returned = nullptr;
  // Python code lets go of the GIL and takes it again as it runs.
  take_gil_or_park(
      [&] { returned = PyObject_CallFunctionObjArgs(function.ptr(), argument, nullptr); });
  if (returned == nullptr) throw py::error_already_set();
  Py_DECREF(returned);
}

}  // namespace

PythonNames& python_names() {
  static PythonNames names;
  return names;
}

Rules rules_from(py::handle rules) {
  return detail::rules_of(rules.attr(py::handle(python_names().code)).cast<std::uint32_t>());
}

py::tuple to_python(const Path& path) {
  py::tuple steps(path.size());
  for (std::size_t i = 0; i < path.size(); ++i) steps[i] = int{path[i]};
  return steps;
}

py::object to_python(const Move& move) {
  const PythonNames& names = python_names();
  if (move.level() == 0) {
    return py::reinterpret_borrow<py::object>(PyTuple_GET_ITEM(names.flat_moves, move.index()));
  }
  return py::handle(names.trusted_move)(to_python(move.path()));
}

ReleasedGil::ReleasedGil() : state_(PyEval_SaveThread()) {}
ReleasedGil::~ReleasedGil() {
  take_gil_or_park([this] { PyEval_RestoreThread(state_); });
}

std::function<void()> polling(py::handle function) {
  return [function] {
    const TakenGil taken;
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    if (!function.is_none()) call(function, nullptr);
  };
}

void call_back(py::handle function, const std::function<py::object()>& argument) {
  const TakenGil taken;
  call(function, argument().ptr());
}

}  // namespace supertris::bindings
