"""Counting move sequences."""

from __future__ import annotations

from supertris._backend import backend
from supertris._board import Board, as_board
from supertris._checks import as_flag, integer_between, wrong_type
from supertris._frozen import Frozen
from supertris._limits import MAX_DEPTH, MAX_THREADS
from supertris._move import Move
from supertris._parts import positions, refine, snapshot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from supertris._parts import Part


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
    bulk: bool = True,
    on_progress: Callable[[PerftProgress], object] | None = None,
) -> int:
    """The exact number of legal move sequences of `depth` moves.

    With `bulk=False` every last move is really played, not counted in closed form.

    `on_progress` is called on the caller's thread as the count advances: first with a fraction of
    0, last with a fraction of 1 and the total. An exception that it raises stops the count.
    """
    depth = integer_between("depth", depth, 0, MAX_DEPTH)
    counter = _counter(threads, bulk)
    if on_progress is None:
        return counter.count(as_board(board), depth)
    start = snapshot(as_board(board))
    return sum(_count_parts(counter, start, depth, [()], on_progress).values())


def divide(
    board: Board,
    depth: int,
    *,
    threads: int = 1,
    bulk: bool = True,
    on_progress: Callable[[PerftProgress], object] | None = None,
) -> dict[Move, int]:
    """`perft`, split by the first move."""
    depth = integer_between("depth", depth, 1, MAX_DEPTH)
    counter = _counter(threads, bulk)
    start = snapshot(as_board(board))
    counts = dict.fromkeys(start.legal_moves(), 0)
    first_moves: list[Part] = [(move,) for move in counts]
    for part, nodes in _count_parts(counter, start, depth, first_moves, on_progress).items():
        counts[part[0]] += nodes
    return counts


def _counter(threads: int, bulk: bool) -> backend.Counter:
    threads = integer_between("threads", threads, 1, MAX_THREADS)
    return backend.Counter(threads, 0, as_flag("bulk", bulk))


def _count_parts(
    counter: backend.Counter,
    start: Board,
    depth: int,
    parts: list[Part],
    on_progress: Callable[[PerftProgress], object] | None,
) -> dict[Part, int]:
    """Counts the given parts, or finer ones if there is progress to report."""
    if on_progress is not None:
        if not callable(on_progress):
            raise wrong_type("on_progress", "a function", on_progress)
        parts = refine(start, depth, parts)
        on_progress(PerftProgress(0, 0.0))
        if not parts:  # Every line of play ends too soon.
            on_progress(PerftProgress(0, 1.0))
    counts = {}
    total = 0
    for part, reached in positions(start, parts):
        counts[part] = counter.count(reached, depth - len(part))
        total += counts[part]
        if on_progress is not None:
            on_progress(PerftProgress(total, len(counts) / len(parts)))
    return counts
