"""Failing while the package is imported, which is before the command can catch anything."""

from __future__ import annotations

import os
import sys

BAD_INPUT = 2


def import_failure(message: str) -> BaseException:
    """What to raise: an `ImportError` for a program, a message and an exit for the command."""
    if not _started_as_the_command():
        return ImportError(message)
    sys.stderr.write(f"Error: {message}\n")
    return SystemExit(BAD_INPUT)


def _started_as_the_command() -> bool:
    program = sys.argv[0] if sys.argv else ""
    if program == "-m":  # Python's placeholder while it imports the package that it is to run.
        return sys.orig_argv[-len(sys.argv) :][:1] in (["supertris"], ["-msupertris"])
    return program.rpartition(os.sep)[2] in ("supertris", "supertris.exe")
