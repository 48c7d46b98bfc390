"""Calling a function in a process of its own, which can be ended at once and held to a size."""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from tempfile import TemporaryFile

import psutil

_SECONDS_BETWEEN_CHECKS = 0.01
_OUT_OF_MEMORY = 3  # An exit status.
# With the server's own import path, a file in the current folder cannot stand in for a module.
_PROGRAM = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import answer; answer()"


def call(function: Callable[[], bytes], most_mb: int, stop: threading.Event) -> bytes:
    """Gives its result, or raises its `ValueError`. Past `most_mb`, this raises `MemoryError`."""
    with TemporaryFile() as question, TemporaryFile() as reply:
        pickle.dump((function, most_mb), question)
        question.seek(0)
        # In a session of its own, it gets no Ctrl-C from the terminal. The server ends it.
        with subprocess.Popen(
            [sys.executable, "-c", _PROGRAM, *sys.path],
            stdin=question,
            stdout=reply,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        ) as process:
            while process.poll() is None:
                if stop.wait(_SECONDS_BETWEEN_CHECKS):
                    process.kill()
                    raise CancelledError
        if process.returncode == _OUT_OF_MEMORY:
            raise MemoryError
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, process.args)
        reply.seek(0)
        result: bytes | str = pickle.load(reply)
    if isinstance(result, str):
        raise ValueError(result)
    return result


def answer() -> None:
    """The other process's side of `call`."""
    result: bytes | str
    try:
        function, most_mb = pickle.load(sys.stdin.buffer)
        threading.Thread(target=_watch_memory, args=[most_mb], daemon=True).start()
        result = function()
    except ValueError as error:
        result = str(error)
    except MemoryError:
        os._exit(_OUT_OF_MEMORY)
    pickle.dump(result, sys.stdout.buffer)


def _watch_memory(most_mb: int) -> None:
    """Windows has no `setrlimit`, and macOS does not enforce it."""
    process = psutil.Process()
    while process.memory_info().rss <= most_mb * 1_000_000:
        time.sleep(_SECONDS_BETWEEN_CHECKS)
    os._exit(_OUT_OF_MEMORY)
