"""An outside program. Whatever it does with its pipes, no call here waits past its deadline."""

from __future__ import annotations

import errno
import os
import signal
import threading
from contextlib import suppress
from queue import Empty, Full, Queue, SimpleQueue
from time import perf_counter
from typing import IO, TYPE_CHECKING

from supertris._match.errors import CRASH, LATE, PlayerError
from supertris._match.process_tree import start_tree
from supertris._protocols.streams import lines_of

if TYPE_CHECKING:
    from supertris._base.stopping import Event

_LONGEST_LINE = 10_000
_LONGEST_ERROR_LINE = 200
_MOST_UNREAD_LINES = 1_000
_POLL_SECONDS = 0.05
_SECONDS_TO_EXIT = 0.2
_OUT_OF_RESOURCES = (errno.EMFILE, errno.ENFILE, errno.EAGAIN, errno.ENOMEM)


class Program:
    def __init__(self, command: tuple[str, ...]) -> None:
        self.command = command
        try:
            self._process, self._kill_tree = start_tree(command)
        except OSError as error:
            if error.errno in _OUT_OF_RESOURCES:  # The program is not to blame, so no forfeit.
                raise
            raise PlayerError(CRASH, f"it could not be started: {error.strerror}") from None
        self._to_send: SimpleQueue[str | None] = SimpleQueue()
        self._received: Queue[str | None] = Queue(_MOST_UNREAD_LINES)
        self._last_error_line = ""
        self._ending = threading.Lock()
        self._is_killed = False
        self._writer, self._reader, self._error_reader = threads = [
            threading.Thread(target=job, args=[stream], daemon=True)
            for job, stream in (
                (self._write, self._process.stdin),
                (self._read, self._process.stdout),
                (self._read_errors, self._process.stderr),
            )
        ]
        for thread in threads:
            thread.start()

    def send(self, *lines: str) -> None:
        self._to_send.put("".join(f"{line}\n" for line in lines))

    def receive(
        self, awaited: str, began: float, seconds: float, stop: Event | None = None
    ) -> str | None:
        """The next line, or `None` as soon as `stop` is set.

        If no line comes within `seconds` of `began`, the program is killed.
        """
        while (left := began + seconds - perf_counter()) > 0:
            if self._is_killed:
                raise PlayerError(CRASH, "the program has been closed")
            if stop is not None and stop.is_set():
                return None
            try:
                line = self._received.get(timeout=min(left, _POLL_SECONDS))
            except Empty:
                if self._has_exited():  # A child may hold its output open.
                    self._reader.join(_SECONDS_TO_EXIT)
                    if self._received.empty():
                        raise self._crash() from None
                continue
            if line is None:
                raise self._crash()
            return line
        self.kill()
        raise PlayerError(LATE, f"no {awaited} within {seconds:.3g} s")

    def close(self, quit_command: str) -> None:
        """Asks the program to quit, waits a moment, and then kills it."""
        self.send(quit_command)
        self._to_send.put(None)
        self._reader.join(0 if self._is_killed else _SECONDS_TO_EXIT)
        self.kill()

    def kill(self) -> None:
        """Safe to call from any thread, and more than once."""
        with self._ending:
            if not self._is_killed:
                self._is_killed = True
                self._kill_tree()
                self._process.wait()
                self._to_send.put(None)

    def _has_exited(self) -> bool:
        """Does not reap the process, which would free its id before its children are killed."""
        if not hasattr(os, "waitid"):
            # Windows finds the children by their job, and not by this id.
            return os.name == "nt" and self._process.poll() is not None
        with self._ending:
            flags = os.WEXITED | os.WNOHANG | os.WNOWAIT
            return self._is_killed or os.waitid(os.P_PID, self._process.pid, flags) is not None

    def _crash(self) -> PlayerError:
        self._error_reader.join(_SECONDS_TO_EXIT)
        is_alive = hasattr(os, "waitid") and not self._has_exited()
        self.kill()
        status = self._process.returncode
        detail = f"it exited with status {status}"
        if status < 0:
            detail = f"it was ended by signal {-status} ({signal.strsignal(-status)})"
            if is_alive and -status == signal.SIGKILL:
                detail = "it closed its output"
        if self._last_error_line:
            detail += f", after writing {self._last_error_line!r}"
        return PlayerError(CRASH, detail)

    def _write(self, stream: IO[bytes]) -> None:
        with suppress(OSError), stream:
            while (text := self._to_send.get()) is not None:
                stream.write(text.encode(errors="replace"))
                stream.flush()

    def _read(self, stream: IO[bytes]) -> None:
        with stream:
            for line in lines_of(stream):
                self._deliver(line[:_LONGEST_LINE])
        self._deliver(None)

    def _deliver(self, line: str | None) -> None:
        while not self._is_killed:
            with suppress(Full):
                self._received.put(line, timeout=_POLL_SECONDS)
                return

    def _read_errors(self, stream: IO[bytes]) -> None:
        with stream:
            for line in lines_of(stream):
                self._last_error_line = line.strip()[:_LONGEST_ERROR_LINE] or self._last_error_line
