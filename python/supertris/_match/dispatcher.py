"""Letting workers run code on the thread that started the match."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Event
from typing import Any, TypeVar

_T = TypeVar("_T")
POLL_SECONDS = 0.05  # Waits are short, because on Windows a wait ignores Ctrl-C.


class Dispatcher:
    def __init__(self) -> None:
        self.closed = Event()
        self._calls: SimpleQueue[tuple[Callable[[], Any], SimpleQueue[Any]]] = SimpleQueue()

    def call(self, function: Callable[[], _T]) -> _T:
        """Waits for `serve` to run the function. Raises `CancelledError` once `closed` is set."""
        reply: SimpleQueue[_T] = SimpleQueue()
        self._calls.put((function, reply))
        while not self.closed.is_set():
            with suppress(Empty):
                return reply.get(timeout=POLL_SECONDS)
        raise CancelledError

    def serve(self, until: Callable[[], bool]) -> None:
        """Runs the workers' calls. An exception in one is raised here, not in the worker."""
        while not until():
            try:
                function, reply = self._calls.get(timeout=POLL_SECONDS)
            except Empty:
                continue
            reply.put(function())
