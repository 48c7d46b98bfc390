"""Searching many positions at once, to label a data set."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, as_completed
from itertools import count
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from supertris._base.checks import as_seed, integer_between
from supertris._base.limits import MAX_NODES, MAX_THREADS
from supertris._base.stopping import cancelling
from supertris._board import Board
from supertris._jobs.batch import Batch, as_boards
from supertris._jobs.engine import search
from supertris._jobs.in_thread import Stopper

if TYPE_CHECKING:
    from supertris._base.stopping import Event


def search_many(
    positions: Batch | Iterable[Board],
    *,
    nodes: int,
    threads: int = 1,
    seed: int | None = None,
    stop: Event | None = None,
) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    """The best action and its score in each game of a `Batch`, or on each board.

    Each is what `search(board, nodes=nodes, seed=seed)` gives, on any number of threads. A finished
    game has the action -1. Setting `stop` raises `concurrent.futures.CancelledError`.
    """
    nodes = integer_between("nodes", nodes, 1, MAX_NODES)
    threads = integer_between("threads", threads, 1, MAX_THREADS)
    seed, poll = as_seed(seed), cancelling(stop)
    size, board_at = _snapshot(positions)
    actions, scores = np.empty(size, np.int64), np.empty(size, np.float64)
    handed_out, stopper = count(), Stopper(stop)

    def work() -> None:
        while (index := next(handed_out)) < size and not stopper.is_set():
            found = search(board_at(index), nodes=nodes, seed=seed, stop=stopper)
            actions[index] = -1 if found.move is None else found.move.index
            scores[index] = found.score

    with ThreadPoolExecutor(threads) as pool:
        try:
            for worker in as_completed([pool.submit(work) for _ in range(min(threads, size))]):
                worker.result()
        finally:
            stopper.set()  # After Ctrl-C or one thread's failure, the others must not go on.
    if poll:
        poll()
    return actions, scores


def _snapshot(positions: Batch | Iterable[Board]) -> tuple[int, Callable[[int], Board]]:
    if isinstance(positions, Batch):
        return len(positions), positions._board_reader()
    boards = [board.copy(history=False) for board in as_boards("positions", positions)]
    if any(board.rules.fractal for board in boards):
        raise ValueError("search_many cannot search fractal, whose moves do not fit 81 actions")
    return len(boards), boards.__getitem__
