"""Holds the backend that SUPERTRIS_BACKEND selects to `native.pyi`, with mypy's stubtest."""

import sys
from types import ModuleType

from mypy import stubtest
from mypy.options import Options

from supertris._backend import backend

STUB = "supertris._backend.native"

if backend.__name__ != STUB:
    # stubtest finds a stub by its module's name, so the pure backend's exports borrow that name.
    sys.modules[STUB] = ModuleType(STUB)
    names = vars(backend)["__all__"]
    vars(sys.modules[STUB]).update({name: getattr(backend, name) for name in names})

# The backends may differ only in how their classes are made: pybind11 has a metaclass of its own,
# and each lays its objects out in its own way.
options = Options()
options.incremental = False
stubtest.build_stubs([STUB], options)
errors = [
    error
    for error in stubtest.test_module(STUB)
    if "metaclass differs" not in error.message and not error.is_disjoint_base_related()
]
for error in errors:
    print(error.get_description())
print(f"{backend.__name__}: {len(errors)} differences from the stub")
sys.exit(bool(errors))
