"""Work other than searches: off the event loop, a few at once, and only while its client waits."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Event
from typing import Any, TypeVar

from fastapi import Request
from starlette.requests import ClientDisconnect

from supertris._apps.web import bodies, isolation, limits
from supertris._base.gzip_files import MAGIC

_Result = TypeVar("_Result")


class Jobs:
    """Each kind has its own threads, so that a person's move never waits behind a long file."""

    def __init__(self) -> None:
        self._small = ThreadPoolExecutor(limits.SMALL_JOBS_AT_ONCE)
        self._large = ThreadPoolExecutor(limits.LARGE_JOBS_AT_ONCE)
        self._processes = ThreadPoolExecutor(limits.PROCESSES_AT_ONCE)
        self.unfinished: set[Event] = set()

    async def on_json(
        self,
        request: Request,
        model: type[bodies.Model],
        work: Callable[[bodies.Model, Event], _Result],
    ) -> _Result:
        """`work` gets the parsed body, and must end soon after its event is set."""
        body = await request.body()
        bodies.require_json(request.headers.get("content-type", ""))
        threads = self._small if len(body) <= limits.SMALL_BYTES else self._large
        return await self._run(request, threads, lambda stop: work(bodies.parse(body, model), stop))

    async def on_bytes(self, request: Request, work: Callable[[bytes], bytes]) -> bytes:
        """Reading or writing a record cannot be interrupted, so a long one gets a process."""
        body = await request.body()
        if len(body) <= limits.SMALL_BYTES and not body.startswith(MAGIC):
            return await self._run(request, self._small, lambda _: work(body))
        isolated = partial(isolation.call, partial(work, body), limits.PROCESS_MB)
        return await self._run(request, self._processes, isolated)

    async def _run(
        self, request: Request, threads: ThreadPoolExecutor, work: Callable[[Event], _Result]
    ) -> _Result:
        stop = Event()
        self.unfinished.add(stop)
        job = threads.submit(work, stop)
        job.add_done_callback(lambda _: self.unfinished.discard(stop))
        result = asyncio.wrap_future(job)
        # After its body, all that a request can receive is the news that its client has gone.
        departure: asyncio.Future[Any] = asyncio.ensure_future(request.receive())
        try:
            await asyncio.wait([result, departure], return_when=asyncio.FIRST_COMPLETED)
            if not result.done():
                raise ClientDisconnect
            return result.result()
        finally:
            departure.cancel()
            result.cancel()  # If it is still in the queue, it never starts.
            stop.set()
            # An error's traceback holds this frame. A cycle through it would keep the body alive.
            del job, result
