"""Compiling and running the baselines: `yardstick.cpp`, and `layouts.cpp`."""

import atexit
import os
import shlex
import shutil
import tempfile
from functools import cache
from pathlib import Path

from bench.processes import output_of

# Published ratios hold only for these flags.
_FLAGS = ["-std=c++17", "-O3", "-march=native"]


def run(job: str, *arguments: object, program: str = "yardstick") -> tuple[int, float]:
    """The job's result, and the seconds that it took without start-up."""
    result, seconds = output_of([_compiled(program), job, *map(str, arguments)]).split()
    return int(result), float(seconds)


@cache
def _compiled(name: str) -> str:
    """Compiled anew in each run, so that it is never another machine's or compiler's."""
    folder = tempfile.mkdtemp(prefix="supertris-yardstick-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    program = str(Path(folder, name))
    compiler = shlex.split(os.environ.get("CXX") or "c++")
    output_of([*compiler, *_FLAGS, str(Path(__file__).with_name(f"{name}.cpp")), "-o", program])
    return program
