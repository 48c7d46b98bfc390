// The type `Shadowable`. native.pyi says what it is for.
#include <array>

#include "core.hpp"

namespace supertris::bindings {
namespace {

// They are made once, for a class that lives as long as the module, so the getter is never
// released.
struct Shadowable {
  PyObject base;
  PyObject* getter;
};

PyObject*& getter_of(PyObject* self) { return reinterpret_cast<Shadowable*>(self)->getter; }

PyObject* make(PyTypeObject* type, PyObject* args, PyObject* /*kwargs*/) {
  PyObject* getter = nullptr;
  if (PyArg_UnpackTuple(args, "Shadowable", 1, 1, &getter) == 0) return nullptr;
  PyObject* self = type->tp_alloc(type, 0);
  if (self != nullptr) getter_of(self) = Py_NewRef(getter);
  return self;
}

PyObject* get(PyObject* self, PyObject* instance, PyObject* /*owner*/) {
  // To `help` and the manual, which look at the class, it is an ordinary property.
  if (instance == nullptr) {
    return PyObject_CallOneArg(reinterpret_cast<PyObject*>(&PyProperty_Type), getter_of(self));
  }
  return PyObject_CallOneArg(getter_of(self), instance);
}

}  // namespace

void bind_shadowable(py::module_& module) {
  std::array<PyType_Slot, 3> slots = {{
      {Py_tp_new, reinterpret_cast<void*>(make)},
      {Py_tp_descr_get, reinterpret_cast<void*>(get)},
      {},
  }};
  PyType_Spec spec = {"supertris._backend.native.Shadowable", sizeof(Shadowable), 0,
                      Py_TPFLAGS_DEFAULT, slots.data()};
  module.attr("Shadowable") = checked(PyType_FromSpec(&spec));
}

}  // namespace supertris::bindings
