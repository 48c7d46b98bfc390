"""Running searches beside the server: a few at once, and only while somebody waits for them."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from fastapi import HTTPException, Request

from supertris import Engine
from supertris._apps.web import limits

_Result = TypeVar("_Result")
_SECONDS_BETWEEN_STOPS = 0.01


def _busy(cause: str) -> HTTPException:
    return HTTPException(429, f"busy: {cause}; try again shortly", {"Retry-After": "1"})


class Job:
    """One request's engine."""

    def __init__(self, level: int | None, seed: int | None) -> None:
        self.engine = Engine(level=level, hash_mb=limits.TABLE_MB, seed=seed)
        self.is_abandoned = False

    def check(self, _progress: object = None) -> None:
        """As `on_progress`, this ends work that is more than one search."""
        if self.is_abandoned:
            raise _busy("the search was stopped")


class Searches:
    """They have threads of their own, so that a person's move never waits behind them."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(limits.SEARCHES_AT_ONCE)
        self._places = asyncio.Semaphore(limits.SEARCHES_AT_ONCE)
        self._is_closing = asyncio.Event()
        self.running = 0

    def stop_all(self) -> None:
        self._is_closing.set()

    async def run(
        self, request: Request, work: Callable[[Job], _Result], level: int | None, seed: int | None
    ) -> _Result:
        """The request's body must have been read."""
        try:
            await asyncio.wait_for(self._places.acquire(), limits.SECONDS_IN_QUEUE)
        except asyncio.TimeoutError:
            raise _busy(f"{limits.SEARCHES_AT_ONCE} searches are under way") from None
        self.running += 1
        try:
            return await self._while_wanted(request, Job(level, seed), work)
        finally:
            self.running -= 1
            self._places.release()

    async def _while_wanted(
        self, request: Request, job: Job, work: Callable[[Job], _Result]
    ) -> _Result:
        result = asyncio.get_running_loop().run_in_executor(self._threads, work, job)
        # After its body, all that a request can receive is the news that its client has gone.
        endings: list[asyncio.Future[Any]] = [
            asyncio.ensure_future(request.receive()),
            asyncio.ensure_future(self._is_closing.wait()),
        ]
        try:
            await asyncio.wait([result, *endings], return_when=asyncio.FIRST_COMPLETED)
        finally:
            for ending in endings:
                ending.cancel()
            # `stop` does nothing to a search that has yet to begin, so it is repeated.
            while not result.done():
                job.is_abandoned = True
                job.engine.stop()
                await asyncio.wait([result], timeout=_SECONDS_BETWEEN_STOPS)
        return result.result()
