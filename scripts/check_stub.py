"""Holds the backend that SUPERTRIS_BACKEND selects to `_native.pyi`, with mypy's stubtest."""

import sys
from types import ModuleType

from mypy import stubtest

from supertris._backend import backend

STUB = "supertris._native"

if backend.__name__ != STUB:
    # stubtest finds a stub by its module's name, so the pure backend's exports borrow that name.
    sys.modules[STUB] = ModuleType(STUB)
    vars(sys.modules[STUB]).update({name: getattr(backend, name) for name in backend.__all__})

# How an object is laid out in memory is the one thing in which the backends may differ.
sys.exit(stubtest.test_stubs(stubtest.parse_options([STUB, "--ignore-disjoint-bases"])))
