"""A short account of a long `pip install`."""

from __future__ import annotations

import os
import re
import subprocess
import sys
import time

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
_SECONDS_BETWEEN_LOG_LINES = 5


def step_of(line: str) -> str | None:
    for pattern, step in _STEPS.items():
        if found := re.match(pattern, line.strip()):
            return found.expand(step)
    return None


def run_with_progress(command: list[str], **variables: str) -> None:
    """Rewrites one line of a terminal, or adds a few to a log. A failure shows all the output."""
    lines = []
    is_terminal = sys.stderr.isatty()
    began = last_logged = time.monotonic()
    with subprocess.Popen(
        command,
        cwd=ROOT,
        env={**os.environ, **variables},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    ) as process:
        for line in process.stdout or ():
            lines.append(line)
            if step := step_of(line):
                now = time.monotonic()
                report = f"{now - began:4.0f} s  {step}"
                if is_terminal:
                    print(f"{report:<50}", end="\r", file=sys.stderr, flush=True)
                elif now - last_logged >= _SECONDS_BETWEEN_LOG_LINES:
                    say(report)
                    last_logged = now
    if process.returncode:
        say("".join(lines))
        fail("supertris could not be installed. The cause is above.")
    say(f"Installed in {time.monotonic() - began:.0f} s".ljust(50 if is_terminal else 0))
