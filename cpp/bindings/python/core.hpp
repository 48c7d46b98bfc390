// What the files that speak CPython's own interface share.
//
// A call through pybind11's dispatcher costs several times as much as a move. So the methods that
// scripts call in their inner loops do without it, and board.cpp adds the others with pybind11.
#pragma once

#include <new>
#include <span>
#include <stdexcept>

#include "bindings.hpp"
#include "supertris/errors.hpp"

namespace supertris::bindings {

struct CoreObject {
  PyObject base;
  Board board;
  PyObject* rules;  // Python's own object for the board's rules.
};

inline CoreObject& as_core(PyObject* self) { return *reinterpret_cast<CoreObject*>(self); }
inline Board& unchecked_board(PyObject* self) { return as_core(self).board; }

// Runs a method's body, and turns what it throws into a Python exception.
template <class Body>
PyObject* guarded(Body body) noexcept {
  try {
    return body().release().ptr();
  } catch (py::error_already_set& error) {
    error.restore();
  } catch (const IllegalMoveError& error) {
    PyErr_SetString(python_names().illegal_move_error, error.what());
  } catch (const std::out_of_range& error) {
    PyErr_SetString(PyExc_IndexError, error.what());
  } catch (const std::bad_alloc&) {
    PyErr_NoMemory();
  } catch (const std::exception& error) {
    PyErr_SetString(PyExc_ValueError, error.what());
  }
  return nullptr;
}

inline py::object checked(PyObject* object) {
  if (object == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::object>(object);
}

// A method table takes functions of every calling convention as this one type.
template <class Function>
PyCFunction as_method(Function function) {
  return reinterpret_cast<PyCFunction>(reinterpret_cast<void (*)()>(function));
}

// The value of a plain `int` below `limit`, or -1.
inline int small_integer(PyObject* object, int limit) {
  if (!PyLong_CheckExact(object)) return -1;
  int overflow = 0;
  const long value = PyLong_AsLongAndOverflow(object, &overflow);
  return value >= 0 && value < limit ? static_cast<int>(value) : -1;
}

// From reading.cpp: the methods and the attributes that only read a position.
std::span<const PyMethodDef> reading_methods();
PyGetSetDef* reading_attributes();

}  // namespace supertris::bindings
