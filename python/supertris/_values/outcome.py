"""How a game ended."""

from __future__ import annotations

from enum import Enum

from supertris._base.frozen import Frozen
from supertris._values.player import WINNERS, Player


class Reason(str, Enum):
    """Why a game ended."""

    LINE = "line"
    MAJORITY = "majority"
    SUDOKU = "sudoku"
    DRAW = "draw"

    def __str__(self) -> str:
        return self.value

    def __repr__(self) -> str:
        return f"Reason.{self.name}"


class Outcome(Frozen):
    """A finished game's winner (`None` for a draw) and the reason."""

    __slots__ = _fields = __match_args__ = ("winner", "reason")
    winner: Player | None
    reason: Reason

    def __init__(self, winner: Player | str | None, reason: Reason | str) -> None:
        self._freeze(None if winner is None else Player(winner), Reason(reason))

    def __str__(self) -> str:
        return str(self.reason) if self.winner is None else f"{self.winner} {self.reason}"


# Every outcome, by the numbers that the backends give its winner and its reason.
OUTCOMES = {
    (side, code): Outcome(winner, reason)
    for side, winner in enumerate(WINNERS)
    for code, reason in enumerate(Reason)
    if (winner is None) == (reason is Reason.DRAW)
}
