"""Proving who wins."""

from __future__ import annotations

from supertris._backend import backend
from supertris._base.checks import as_seconds
from supertris._base.frozen import Frozen
from supertris._base.memory import as_table_mb
from supertris._board import Board, as_board
from supertris._values.player import WINNERS, Player

TYPE_CHECKING = False
if TYPE_CHECKING:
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


def solve(
    board: Board, *, time: float | None = None, hash_mb: int = DEFAULT_HASH_MB
) -> Solution | None:
    """The exact result of the position, or `None` if `time` seconds were not enough.

    Under `fractal` it also gives `None` if a proof would need a line of over 120 moves.
    It uses a table of at most `hash_mb` megabytes, however long it runs.
    """
    board = as_board(board)
    seconds = None if time is None else as_seconds("time", time)
    hash_mb = as_table_mb(hash_mb)
    if (outcome := board.outcome()) is not None:
        return Solution(outcome.winner, None, 0)
    proof = backend.solve(board, seconds, hash_mb)
    if proof is None:
        return None
    winner, move, nodes = proof
    return Solution(WINNERS[winner], move, nodes)
