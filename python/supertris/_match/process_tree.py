"""Starting a program so that it can be killed together with every process that it starts."""

from __future__ import annotations

import os
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import psutil

_PIPE = subprocess.PIPE

if sys.platform == "win32":
    import ctypes
    from ctypes.wintypes import HANDLE

    _kernel = ctypes.WinDLL("kernel32", use_last_error=True)
    _kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = HANDLE
    _CREATE_SUSPENDED = 0x4
    _PROCESS_TERMINATE = 0x1
    _PROCESS_SET_QUOTA = 0x100

    def start_tree(command: tuple[str, ...]) -> tuple[subprocess.Popen[bytes], Callable[[], None]]:
        """The process, and a function to call once, which kills all of the tree.

        A job object holds the tree, orphans included. The program waits until it is in the job.
        In a process group of its own, it gets no Ctrl-C from the console.
        """
        flags = _CREATE_SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP
        process = subprocess.Popen(
            command, stdin=_PIPE, stdout=_PIPE, stderr=_PIPE, creationflags=flags
        )
        job = HANDLE(_kernel.CreateJobObjectW(None, None))
        rights = _PROCESS_TERMINATE | _PROCESS_SET_QUOTA
        member = HANDLE(_kernel.OpenProcess(rights, False, process.pid))
        _kernel.AssignProcessToJobObject(job, member)
        _kernel.CloseHandle(member)
        psutil.Process(process.pid).resume()
        return process, partial(_kill_job, job, process)

    def _kill_job(job: HANDLE, leader: subprocess.Popen[bytes]) -> None:
        _kernel.TerminateJobObject(job, 1)
        _kernel.CloseHandle(job)
        with suppress(OSError):  # If the system refused the job, this at least ends the leader.
            leader.kill()

else:

    def start_tree(command: tuple[str, ...]) -> tuple[subprocess.Popen[bytes], Callable[[], None]]:
        """The process, and a function to call once, which kills all of the tree.

        Call it before the process is reaped, since its id could then be reused.
        """
        process = subprocess.Popen(
            command, stdin=_PIPE, stdout=_PIPE, stderr=_PIPE, start_new_session=True
        )
        return process, partial(_kill_session, process.pid)

    def _kill_session(leader: int) -> None:
        processes = []
        for pid in psutil.pids():
            with suppress(psutil.Error, OSError):
                # An orphan is no longer a descendant, but it is still in the session.
                if pid == leader or os.getsid(pid) == leader:
                    process = psutil.Process(pid)
                    processes += [process, *process.children(recursive=True)]
        with suppress(OSError):  # This also catches children that were forked during the listing.
            os.killpg(leader, signal.SIGKILL)
        for process in processes:
            with suppress(psutil.Error):
                process.kill()
