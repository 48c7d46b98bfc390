"""Counting the different positions at a depth."""

from __future__ import annotations

from supertris._backend import backend
from supertris._base.checks import as_flag, integer_between, require_function
from supertris._base.limits import MAX_DEPTH, MAX_MEMORY_MB, MAX_THREADS
from supertris._base.memory import require_memory
from supertris._base.stopping import cancelling
from supertris._board import Board, as_board
from supertris._jobs.perft import PerftProgress

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from supertris._base.stopping import Event

# The shares of the buckets are rounded, and only the last report may have a fraction of 1.
_NEARLY_DONE = 1 - 2**-53
_LEAST_BYTES_A_THREAD = 1 << 19
# Room for the images of the start, and for dozens of the longest keys.
_LEAST_BYTES_A_GAME = 1 << 12


def count_positions(
    board: Board,
    depth: int,
    *,
    symmetry: bool = False,
    memory_mb: int = 1024,
    threads: int = 1,
    on_progress: Callable[[PerftProgress], object] | None = None,
    stop: Event | None = None,
) -> int:
    """The exact number of different `position()` texts after `depth` moves.

    With `symmetry`, positions that are images of each other count once. The threads together use
    at most `memory_mb`, however large the count.

    `on_progress` and `stop` are as for `perft`. The `nodes` of a report are the positions so far.

    >>> st.count_positions(st.Board(), 2), st.count_positions(st.Board(), 2, symmetry=True)
    (720, 102)
    """
    start = as_board(board)._twin(False)  # `on_progress` may change the board.
    depth = integer_between("depth", depth, 0, MAX_DEPTH)
    symmetry = as_flag("symmetry", symmetry)
    memory_mb = integer_between("memory_mb", memory_mb, 1, MAX_MEMORY_MB)
    require_memory("memory_mb", memory_mb << 20)
    threads = integer_between("threads", threads, 1, MAX_THREADS)
    require_function("on_progress", on_progress)
    poll = cancelling(stop)

    games = 1 + start.position().count("(")
    least_bytes = max(_LEAST_BYTES_A_THREAD, _LEAST_BYTES_A_GAME * games)
    threads = min(threads, (memory_mb << 20) // least_bytes)
    if threads == 0:
        least_mb = -(-least_bytes >> 20)
        raise ValueError(f"memory_mb must be at least {least_mb} for a position of {games} games")

    def report(done: tuple[int, float]) -> None:
        if on_progress is not None:
            on_progress(PerftProgress(done[0], min(done[1], _NEARLY_DONE)))
        if poll:
            poll()

    report((0, 0.0))
    total = backend.count_positions(start, depth, symmetry, memory_mb << 20, threads, report)
    if on_progress is not None:
        on_progress(PerftProgress(total, 1.0))
    return total
