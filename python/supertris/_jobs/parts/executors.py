"""Running a job's tasks on a `concurrent.futures.Executor`."""

from __future__ import annotations

from concurrent.futures import Executor, Future
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, Any, Protocol
from uuid import uuid4

from supertris._base.checks import wrong_type
from supertris._jobs.parts.workers import end_job

if TYPE_CHECKING:
    from collections.abc import Callable, Generator

    from supertris._base.stopping import Poll
    from supertris._board import Board

    _Result = Future[tuple[Any, float]]

# The limit on tasks in flight starts low, while the job is finding their size, and rises by one
# with each result.
_FIRST_IN_FLIGHT = 16
_MOST_IN_FLIGHT = 2048
_POLL_SECONDS = 0.1  # On Windows, Ctrl-C does not end a wait.


class Job(Protocol):
    """Hands out tasks, and takes what comes back."""

    def take(self) -> tuple[Any, Board, object] | None:
        """A task, its position and what to do there; `None` if no task is ready."""

    def finish(self, task: Any, result: Any, seconds: float, /) -> None: ...

    def record(self, task: Any, result: Any, /) -> None:
        """Only saves a result, because the job has been stopped."""


def require_executor(executor: object) -> None:
    if not isinstance(executor, Executor):
        hint = ", such as client.get_executor()" if hasattr(executor, "get_executor") else ""
        raise wrong_type("executor", f"a concurrent.futures.Executor{hint}", executor)


def run(
    job: Job, work: Callable[..., tuple[Any, float]], method: object, executor: Executor, poll: Poll
) -> Generator[None, None, None]:
    """Yields after each task. However it ends, it stops the tasks that it can.

    `work` runs on a worker. It takes an id of this run, `method`, the texts of the position and the
    rules, and what to do. It gives a result, and the seconds that it took.
    """
    job_id = uuid4().hex
    in_flight: dict[_Result, object] = {}
    # Unlike `concurrent.futures.wait`, a callback hears of every cancellation.
    finished: SimpleQueue[_Result] = SimpleQueue()
    most = _most_in_flight(executor)
    limit = min(_FIRST_IN_FLIGHT, most)
    # The arguments of the tasks that are in flight for the first time.
    first_tries: dict[_Result, tuple[str, str, object]] = {}

    def submit(task: object, part: tuple[str, str, object]) -> _Result:
        future = executor.submit(work, job_id, method, *part)
        in_flight[future] = task
        future.add_done_callback(finished.put)
        return future

    try:
        while True:
            while len(in_flight) < limit and (taken := job.take()):
                task, board, order = taken
                part = board.position(), str(board.rules), order
                first_tries[submit(task, part)] = part
            if not in_flight:
                return
            future = _next(finished, poll)
            task, retry = in_flight.pop(future), first_tries.pop(future, None)
            # If a worker dies just as its result arrives, Dask's executor takes that result for an
            # error, and fails to unpack it. A real error comes again.
            if retry and isinstance(future.exception(), ValueError):
                submit(task, retry)
                continue
            job.finish(task, *future.result())
            limit = min(limit + 1, most)
            yield
    finally:
        for future in in_flight:
            future.cancel()
        end_job(job_id)
        _keep_results(job, in_flight)


def _most_in_flight(executor: Executor) -> int:
    """Two tasks for each worker, if it is a standard pool, whose number of workers is known."""
    workers = getattr(executor, "_max_workers", None)
    return 2 * workers if isinstance(workers, int) and workers > 0 else _MOST_IN_FLIGHT


def _next(finished: SimpleQueue[_Result], poll: Poll) -> _Result:
    while True:
        if poll:
            poll()
        with suppress(Empty):
            return finished.get(timeout=_POLL_SECONDS)


def _keep_results(job: Job, in_flight: dict[_Result, object]) -> None:
    """Saves what had arrived when the job was stopped."""
    with suppress(OSError):  # A full disk may be what stopped it.
        for future, task in in_flight.items():
            if future.done() and not future.cancelled() and future.exception() is None:
                job.record(task, future.result()[0])
