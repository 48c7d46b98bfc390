"""Awaiting a blocking job that reports progress and can be stopped."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from supertris._base.stopping import Event

Result = TypeVar("Result")


class Stopper:
    """Set by its owner, or by the caller's own event, which is never changed."""

    def __init__(self, callers: Event | None) -> None:
        self._callers = callers
        self._is_set = False

    def set(self) -> None:
        self._is_set = True

    def is_set(self) -> bool:
        return self._is_set or (self._callers is not None and self._callers.is_set())


async def run_in_thread(
    job: Callable[[Callable[[Result], object] | None, Event], Result],
    on_progress: Callable[[Result], object] | None,
    stop: Event | None,
) -> Result:
    """However this ends, the job has ended too."""
    loop, stopper = asyncio.get_running_loop(), Stopper(stop)
    reports: asyncio.Queue[Result | None] = asyncio.Queue()

    def report(so_far: Result) -> None:
        loop.call_soon_threadsafe(reports.put_nowait, so_far)

    # Not the loop's own pool, whose few threads a long search would keep from other work.
    with ThreadPoolExecutor(1) as pool:
        future = loop.run_in_executor(pool, job, report if on_progress else None, stopper)
        future.add_done_callback(lambda _: reports.put_nowait(None))
        try:
            while (so_far := await reports.get()) is not None and on_progress:
                on_progress(so_far)
            return future.result()
        finally:
            stopper.set()
            # A failure has been raised above, or has lost to a cancellation.
            with suppress(Exception):
                await asyncio.shield(future)
