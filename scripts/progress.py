"""A short account of a long `pip install`."""

from __future__ import annotations

import os
import re
import subprocess
import sys
import threading
import time
from collections.abc import Iterable

from shell import ROOT, fail, say

# A line of pip's verbose output, and what to say for it.
_STEPS = {
    r"\*\*\* Configuring CMake": "Configuring the build",
    r"\*\*\* Building project": "Compiling",
    r"\[(\d+)/(\d+)\] (?:Building|Linking)": r"Compiling: \1 of \2 steps done",  # From Ninja.
    r"(\w+\.cpp)$": r"Compiling \1",  # From Visual Studio.
    r"Downloading (\w+)-": r"Downloading \1",
    r"Installing collected packages": "Installing",
}


def step_of(line: str) -> str | None:
    for pattern, step in _STEPS.items():
        if found := re.match(pattern, line.strip()):
            return found.expand(step)
    return None


def run_with_progress(command: list[str], **variables: str) -> None:
    """Rewrites one line of a terminal, or adds a few to a log. A failure shows all the output."""
    lines: list[str] = []
    width, line_end, seconds_between = (50, "\r", 1) if sys.stderr.isatty() else (0, "\n", 10)
    began = time.monotonic()
    with subprocess.Popen(
        command,
        cwd=ROOT,
        env={**os.environ, **variables},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    ) as process:
        # The clock goes on while a large file compiles, and pip prints nothing.
        reader = threading.Thread(target=_collect, args=[process.stdout, lines], daemon=True)
        reader.start()
        while reader.is_alive():
            step = next(filter(None, map(step_of, lines[::-1])), "Preparing")
            report = f"{time.monotonic() - began:4.0f} s  {step}"
            print(report.ljust(width), end=line_end, file=sys.stderr, flush=True)
            reader.join(seconds_between)
    if process.returncode:
        say("".join(lines))
        fail("supertris could not be installed. The cause is above.")
    say(f"Installed in {time.monotonic() - began:.0f} s".ljust(width))


def _collect(stream: Iterable[str], lines: list[str]) -> None:
    for line in stream:
        lines.append(line)  # noqa: PERF402 (another thread reads the list as it grows)
