"""Counting move sequences: the public functions, which check their arguments.

A count with a checkpoint, an executor or progress is cut into `parts`. A `tally` hands those out
and adds them up, `local` or a `worker` counts them, and a `checkpoint` stores them.
"""

from __future__ import annotations

from supertris._backend import backend
from supertris._base.checks import as_flag, integer_between, require_function
from supertris._base.frozen import Frozen
from supertris._base.limits import MAX_DEPTH, MAX_HASH_MB, MAX_THREADS
from supertris._base.memory import require_memory
from supertris._base.stopping import cancelling
from supertris._board import Board, as_board
from supertris._values.move import Move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from concurrent.futures import Executor
    from os import PathLike

    from supertris._base.stopping import Event, Poll
    from supertris._jobs.perft.local import Method
    from supertris._jobs.perft.parts import Part


class PerftProgress(Frozen):
    """How far a count is: the `nodes` so far, and an estimate of the `fraction` done, 0 to 1."""

    __slots__ = _fields = ("nodes", "fraction")
    nodes: int
    fraction: float

    def __init__(self, nodes: int, fraction: float) -> None:
        self._freeze(nodes, fraction)


def perft(
    board: Board,
    depth: int,
    *,
    threads: int = 1,
    hash_mb: int = 0,
    bulk: bool = True,
    checkpoint: str | PathLike[str] | None = None,
    executor: Executor | None = None,
    on_progress: Callable[[PerftProgress], object] | None = None,
    stop: Event | None = None,
) -> int:
    """The exact number of legal move sequences of `depth` moves.

    With `hash_mb` above 0, a table of that size counts mirrored and transposed positions once, and
    a deep count from an early position is done far faster, without naming the squares.
    With `bulk=False` every last move is really played, not counted in closed form.

    `checkpoint` is a file that records the parts done, and that a later call resumes from.
    `executor` runs the parts, each with `threads` and `hash_mb` of its own.

    `on_progress` is called on the caller's thread as the count advances: first with what is done
    already, last with a fraction of 1 and the total. An exception that it raises stops the count.
    Setting `stop` does too, with `concurrent.futures.CancelledError`.

    >>> st.perft(st.Board(rules="ultra"), 4)
    55080
    """
    depth = integer_between("depth", depth, 0, MAX_DEPTH)
    method = _method(threads, hash_mb, bulk, executor)
    poll = cancelling(stop)
    if checkpoint is None and executor is None and on_progress is None:
        return backend.Counter(*method, poll).count(as_board(board), depth)
    return sum(
        _count_in_parts(board, depth, method, checkpoint, executor, on_progress, poll).values()
    )


def divide(
    board: Board,
    depth: int,
    *,
    threads: int = 1,
    hash_mb: int = 0,
    bulk: bool = True,
    checkpoint: str | PathLike[str] | None = None,
    executor: Executor | None = None,
    on_progress: Callable[[PerftProgress], object] | None = None,
    stop: Event | None = None,
) -> dict[Move, int]:
    """The count of `perft` for each first move. `depth` must be at least 1."""
    depth = integer_between("depth", depth, 1, MAX_DEPTH)
    method = _method(threads, hash_mb, bulk, executor)
    counts = _count_in_parts(
        board, depth, method, checkpoint, executor, on_progress, cancelling(stop)
    )
    return {move: nodes for (move,), nodes in counts.items()}


def _method(threads: int, hash_mb: int, bulk: bool, executor: Executor | None) -> Method:
    threads = integer_between("threads", threads, 1, MAX_THREADS)
    hash_mb = integer_between("hash_mb", hash_mb, 0, MAX_HASH_MB)
    if hash_mb and executor is None:  # An executor's workers check their own machines.
        require_memory("hash_mb", hash_mb << 20)
    return threads, hash_mb, as_flag("bulk", bulk), False


def _count_in_parts(
    board: Board,
    depth: int,
    method: Method,
    path: str | PathLike[str] | None,
    executor: Executor | None,
    on_progress: Callable[[PerftProgress], object] | None,
    poll: Poll,
) -> dict[Part, int]:
    """The count after each first move or, at depth 0, after none."""
    from contextlib import ExitStack, closing

    from supertris._jobs.perft.known_counts import KnownCounts
    from supertris._jobs.perft.local import first_task_depth, run
    from supertris._jobs.perft.parts import snapshot
    from supertris._jobs.perft.tally import Tally

    start = snapshot(as_board(board))
    require_function("on_progress", on_progress)
    if executor is not None:
        from supertris._jobs.parts.executors import require_executor
        from supertris._jobs.parts.executors import run as run_on_executor
        from supertris._jobs.perft.worker import count_part

        require_executor(executor)

    with ExitStack() as cleanup:
        known = KnownCounts()
        if path is not None:
            from supertris._jobs.perft.checkpoint import Checkpoint

            known = cleanup.enter_context(closing(Checkpoint(path, start, depth)))
        in_steps = not (path is None and executor is None and on_progress is None)
        threads, hash_mb, bulk, _ = method
        is_unnamed = backend.Counter(*method, None).goes_unnamed(start, depth)
        method = threads, hash_mb, bulk, is_unnamed
        task_depth = first_task_depth(bulk) if in_steps and not is_unnamed else None
        tally = Tally(
            start, depth, known, task_depth=task_depth, in_steps=in_steps, merge=hash_mb > 0
        )

        def report(fraction: float) -> None:
            if on_progress is not None:
                on_progress(PerftProgress(tally.nodes, fraction))

        report(tally.fraction)
        steps = (
            run(tally, method, poll)
            if executor is None
            else run_on_executor(tally, count_part, method, executor, poll)
        )
        for _ in cleanup.enter_context(closing(steps)):
            if poll:  # Short tasks end before their counter's first poll.
                poll()
            if not tally.is_done:
                report(tally.fraction)
        counts = tally.close()
        report(1.0)
        return counts
