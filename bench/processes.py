"""Measuring in a fresh process: the backend and instruction set are fixed at import."""

import json
import os
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import ParamSpec, TypeVar, cast

from bench.rows import PYTHON, BenchError

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

# The targets are for AVX2, so AVX-512 has a row of its own.
NATIVE = {"SUPERTRIS_BACKEND": "native", "SUPERTRIS_ISA": "avx2"}
AVX512 = {**NATIVE, "SUPERTRIS_ISA": "avx512"}
SCALAR = {**NATIVE, "SUPERTRIS_ISA": "scalar"}
FALLBACK = {"SUPERTRIS_BACKEND": "python"}

_CALL = """
import importlib, json, sys
root, module, name, args, kwargs = json.loads(sys.argv[1])
sys.path.append(root)
print(json.dumps(getattr(importlib.import_module(module), name)(*args, **kwargs)))
"""


def output_of(command: list[str], environment: dict[str, str] | None = None) -> str:
    try:
        done = subprocess.run(
            command,
            env=os.environ | (environment or {}),
            capture_output=True,
            text=True,
            check=False,
        )
    except OSError as error:
        raise BenchError(f"cannot run {command[0]}: {error.strerror}") from None
    if done.returncode:
        last_line = done.stderr.strip().rpartition("\n")[2]
        raise BenchError(last_line or f"{command[0]} ended with status {done.returncode}")
    return done.stdout


def in_fresh_process(
    environment: dict[str, str],
    function: Callable[Arguments, Result],
    *args: Arguments.args,
    **kwargs: Arguments.kwargs,
) -> Result:
    """Calls a module-level function. Its arguments and its result travel as JSON."""
    call = [str(Path(__file__).parents[1]), function.__module__, function.__name__, args, kwargs]
    printed = output_of([PYTHON.get(), "-c", _CALL, json.dumps(call)], environment)
    return cast("Result", json.loads(printed))
