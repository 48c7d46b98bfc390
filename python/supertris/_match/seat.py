"""What the referee asks of every kind of player."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass

from supertris._board import Board
from supertris._match.entrant import Entrant
from supertris._values.move import Move
from supertris._values.player import Player
from supertris._values.rules import Rules

CRASH, LATE, ILLEGAL = "crash", "late answer", "illegal move"


class ForfeitError(Exception):
    """The player loses this game. `cause` is `CRASH`, `LATE` or `ILLEGAL`."""

    def __init__(self, cause: str, detail: str) -> None:
        super().__init__(f"{cause}: {detail}")
        self.cause, self.detail = cause, detail


@dataclass(frozen=True)
class Timeouts:
    margin: float  # The seconds by which a timed answer may be late.
    untimed: float  # The seconds allowed for a program's handshake, or a move with no time limit.


class Seat(ABC):
    """A running instance of an entrant. Each worker has its own, for all of its games."""

    def __init__(self, entrant: Entrant, timeouts: Timeouts) -> None:
        self.entrant = entrant
        self.timeouts = timeouts

    def check_start(self, rules: Rules) -> list[str]:
        """Raises `ForfeitError` if the player cannot even start. Returns any warnings about it."""
        return []

    @abstractmethod
    def start_game(self, board: Board, side: Player, seed: int) -> None:
        """`board` has the opening as its history."""

    @abstractmethod
    def choose(self, board: Board, clocks: dict[Player, float]) -> Move:
        """`clocks` has the seconds left for each side that plays with a clock."""

    @abstractmethod
    def interrupt(self) -> None:
        """Makes the call under way return or raise soon. Another thread calls this."""

    def close(self) -> None:  # noqa: B027 (most have nothing to end)
        """Ends any process. A later game starts another."""

    def seconds_allowed(self, board: Board, clocks: dict[Player, float]) -> float | None:
        """The time allowed for the next move, not counting the margin."""
        limits = (self.entrant.limit.time, clocks.get(board.turn))
        return min((seconds for seconds in limits if seconds is not None), default=None)
