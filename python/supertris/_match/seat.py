"""What the referee asks of every kind of player."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass

from supertris._board import Board
from supertris._match.entrant import Entrant
from supertris._values.move import Move
from supertris._values.player import Player

CRASH, LATE, ILLEGAL = "crash", "late answer", "illegal move"


class ForfeitError(Exception):
    """The player loses this game. `cause` is `CRASH`, `LATE` or `ILLEGAL`."""

    def __init__(self, cause: str, detail: str) -> None:
        super().__init__(f"{cause}: {detail}")
        self.cause = cause


@dataclass(frozen=True)
class Patience:
    margin: float  # The seconds by which a timed answer may be late.
    timeout: float  # The seconds for any other answer from a program.


class Seat(ABC):
    """An entrant at one table, where it plays one game after another."""

    def __init__(self, entrant: Entrant, patience: Patience) -> None:
        self.entrant = entrant
        self.patience = patience

    @abstractmethod
    def start_game(self, board: Board, side: Player, seed: int) -> None:
        """`board` has the opening as its history."""

    @abstractmethod
    def choose(self, board: Board, clocks: dict[Player, float]) -> Move:
        """`clocks` has the seconds left of those who play by one."""

    @abstractmethod
    def interrupt(self) -> None:
        """From any thread: makes the call under way end soon, in any way."""

    def close(self) -> None:  # noqa: B027 (most have nothing to end)
        """Ends any process. A later game starts another."""

    def seconds_allowed(self, board: Board, clocks: dict[Player, float]) -> float | None:
        """For the move that is about to be asked for, without the margin."""
        limits = (self.entrant.limit.time, clocks.get(board.turn))
        return min((seconds for seconds in limits if seconds is not None), default=None)
