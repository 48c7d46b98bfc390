"""Proving who wins."""

from __future__ import annotations

from supertris._backend import backend
from supertris._base.checks import as_seconds, integer_between
from supertris._base.frozen import Frozen
from supertris._base.limits import MAX_WITHIN
from supertris._base.memory import as_table_mb
from supertris._base.stopping import as_event, cancelling
from supertris._board import Board, as_board
from supertris._values.player import WINNERS, Player

TYPE_CHECKING = False
if TYPE_CHECKING:
    from supertris._base.stopping import Event
    from supertris._values.move import Move

DEFAULT_HASH_MB = 256


class Solution(Frozen):
    """The `winner` with best play (`None` for a draw), a `move` that achieves it, not always the
    quickest (`None` if the game is over), and the `nodes` that the proof took."""

    __slots__ = _fields = ("winner", "move", "nodes")
    winner: Player | None
    move: Move | None
    nodes: int

    def __init__(self, winner: Player | str | None, move: Move | None, nodes: int) -> None:
        self._freeze(None if winner is None else Player(winner), move, nodes)


class _StoppedError(Exception):
    """Unwinds a proof whose `stop` was set."""


def solve(
    board: Board,
    *,
    time: float | None = None,
    hash_mb: int = DEFAULT_HASH_MB,
    stop: Event | None = None,
) -> Solution | None:
    """The exact result of the position, or `None` if `time` seconds pass or `stop` is set first.

    Under `fractal` it also gives `None` if a proof would need a line of over 120 moves.
    It uses a table of at most `hash_mb` megabytes, however long it runs.
    """
    board = as_board(board)
    seconds = None if time is None else as_seconds("time", time)
    hash_mb = as_table_mb(hash_mb)
    event = None if stop is None else as_event(stop)
    if event is not None and event.is_set():
        return None
    if (outcome := board.outcome()) is not None:
        return Solution(outcome.winner, None, 0)

    def poll() -> None:
        if event is not None and event.is_set():
            raise _StoppedError

    try:
        proof = backend.solve(board, seconds, hash_mb, poll)
    except _StoppedError:
        return None
    if proof is None:
        return None
    winner, move, nodes = proof
    return Solution(WINNERS[winner], move, nodes)


def forced_wins(board: Board, within: int, *, stop: Event | None = None) -> dict[Move, int]:
    """Each move that forces a win within that many moves of both sides, with the fewest it needs.

    The answer is exact, and its time grows exponentially with `within`. Setting `stop` raises
    `concurrent.futures.CancelledError`.
    """
    within = integer_between("within", within, 0, MAX_WITHIN)
    return backend.forced_wins(as_board(board), within, cancelling(stop))
