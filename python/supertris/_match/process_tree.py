"""Ending a program together with all that it started."""

from __future__ import annotations

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path


def kill_tree(leader: int) -> None:
    """`leader` heads a session of its own. Until it is waited for, its id can be no other's."""
    if sys.platform == "win32":
        subprocess.run(
            ["taskkill", "/F", "/T", "/PID", str(leader)], capture_output=True, check=False
        )
        return
    strays = _family(leader)
    with suppress(ProcessLookupError, PermissionError):  # macOS refuses a group of zombies.
        os.killpg(leader, signal.SIGKILL)
    for stray in strays:
        with suppress(ProcessLookupError, PermissionError):
            os.kill(stray, signal.SIGKILL)


def _family(leader: int) -> set[int]:
    """The session and its descendants, which may have left the group. Only Linux lists them."""
    parents, family = {}, set()
    for entry in Path("/proc").glob("[0-9]*"):
        with suppress(OSError, ValueError):
            # The name, in brackets, may hold anything.
            _, parent, _, session, *_ = (entry / "stat").read_bytes().rpartition(b")")[2].split()
            parents[int(entry.name)] = int(parent)
            if int(session) == leader:
                family.add(int(entry.name))
    while children := {pid for pid, parent in parents.items() if parent in family} - family:
        family |= children
    return family
