"""Counting move sequences."""

from __future__ import annotations

from supertris._backend import backend
from supertris._board import Board, as_board
from supertris._checks import as_flag, integer_between
from supertris._limits import MAX_DEPTH, MAX_THREADS
from supertris._move import Move


def perft(board: Board, depth: int, *, threads: int = 1, bulk: bool = True) -> int:
    """The exact number of legal move sequences of `depth` moves.

    With `bulk=False` every last move is really played, not counted in closed form.
    """
    depth = integer_between("depth", depth, 0, MAX_DEPTH)
    return _counter(threads, bulk).count(as_board(board), depth)


def divide(board: Board, depth: int, *, threads: int = 1, bulk: bool = True) -> dict[Move, int]:
    """`perft`, split by the first move."""
    depth = integer_between("depth", depth, 1, MAX_DEPTH)
    counter = _counter(threads, bulk)
    scratch = Board(as_board(board).position(), board.rules)
    counts = {}
    for move in scratch.legal_moves():
        scratch.push(move)
        counts[move] = counter.count(scratch, depth - 1)
        scratch.pop()
    return counts


def _counter(threads: int, bulk: bool) -> backend.Counter:
    threads = integer_between("threads", threads, 1, MAX_THREADS)
    return backend.Counter(threads, 0, as_flag("bulk", bulk))
