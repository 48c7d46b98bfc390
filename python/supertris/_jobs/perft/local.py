"""Counting a tally's tasks on the caller's thread."""

from __future__ import annotations

from time import perf_counter

from supertris._backend import BACKEND, backend

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from supertris._base.stopping import Poll
    from supertris._board import Board
    from supertris._jobs.perft.tally import Tally

    # The arguments of a `Counter`: threads, hash_mb, bulk and prefers_unnamed.
    Method = tuple[int, int, bool, bool]


def first_task_depth(bulk: bool) -> int:
    """A depth that is quick to count from any position."""
    return 7 if bulk and BACKEND == "native" else 3


def timed_count(counter: backend.Counter, board: Board, depth: int) -> tuple[int, float]:
    began = perf_counter()
    return counter.count(board, depth), perf_counter() - began


def run(tally: Tally, method: Method, poll: Poll) -> Generator[None, None, None]:
    """Yields after each task. One counter does them all, so they share its table."""
    counter = backend.Counter(*method, poll)
    for task, board, depth in iter(tally.take, None):
        tally.finish(task, *timed_count(counter, board, depth))
        yield
