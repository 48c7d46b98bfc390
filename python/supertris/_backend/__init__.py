"""The one place that chooses between the compiled module and its pure-Python twin."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType

_HOW_TO_BUILD = (
    "Install a C++20 compiler, then install supertris again with "
    "`pip install --force-reinstall --no-cache-dir`"
)
_HOW_TO_HOST = "Use the main interpreter; under mod_wsgi, set `WSGIApplicationGroup %{GLOBAL}`"


def _failure(message: str) -> ImportError:
    # With the package's name on it, `python -m supertris` prints the message and no traceback.
    return ImportError(message, name="supertris")


def _setting(name: str, choices: tuple[str, ...]) -> str:
    value = os.environ.get(name, "").strip().lower()
    if value and value not in choices:
        raise _failure(f"{name} must be {' or '.join(choices)}, not {value[:40]!r}")
    return value


def _load() -> ModuleType:
    wanted = _setting("SUPERTRIS_BACKEND", ("native", "python"))
    # C++ reads this one, but ignores a misspelling.
    _setting("SUPERTRIS_ISA", ("scalar", "avx2", "avx512"))
    if wanted != "python":
        try:
            return __import__("supertris._backend.native", fromlist=["Core"])
        except ImportError as error:
            advice = _HOW_TO_HOST if "subinterpreter" in str(error) else _HOW_TO_BUILD
            problem = f"supertris's native module is missing ({error}). {advice}."
            if wanted == "native":
                raise _failure(problem) from None
            import warnings

            warnings.warn(
                f"{problem} Using the much slower pure-Python backend; "
                "SUPERTRIS_BACKEND=python chooses it without this warning.",
                RuntimeWarning,
                stacklevel=2,
            )
    return __import__("supertris._backend.pure", fromlist=["Core"])


if TYPE_CHECKING:
    from supertris._backend import native as backend
else:
    backend = _load()

__all__ = ["BACKEND", "ISA", "backend"]

BACKEND: str = backend.NAME
ISA: str = backend.ISA
