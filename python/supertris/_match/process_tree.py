"""Killing a program together with every process that it started."""

from __future__ import annotations

import os
import signal
import sys
from contextlib import suppress

import psutil


def kill_tree(leader: int) -> None:
    """`leader` must head its own session, and not be reaped yet: its id could then be reused."""
    processes = []
    for pid in psutil.pids():
        with suppress(psutil.Error, OSError):
            # An orphan is no longer a descendant, but it is still in the session.
            if pid == leader or (sys.platform != "win32" and os.getsid(pid) == leader):
                process = psutil.Process(pid)
                processes += [process, *process.children(recursive=True)]
    if sys.platform != "win32":
        with suppress(OSError):  # This also catches children that were forked during the listing.
            os.killpg(leader, signal.SIGKILL)
    for process in processes:
        with suppress(psutil.Error):
            process.kill()
