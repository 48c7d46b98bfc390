"""What the referee asks of every kind of player."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass

from supertris._board import Board
from supertris._match.entrant import Entrant
from supertris._values.move import Move
from supertris._values.player import Player
from supertris._values.rules import Rules


@dataclass(frozen=True)
class Timeouts:
    margin: float  # The seconds by which a timed answer may be late.
    untimed: float  # The seconds allowed for a program's handshake, or a move with no time limit.


class Seat(ABC):
    """A running instance of an entrant. Each worker has its own, for all of its games."""

    follows_openings = True  # `check_start` may find otherwise.

    def __init__(self, entrant: Entrant, timeouts: Timeouts) -> None:
        self.entrant = entrant
        self.timeouts = timeouts

    def check_start(self, rules: Rules) -> str | None:
        """Raises `PlayerError` if the player cannot even start. May return a warning about it."""
        return None

    def start_game(self, board: Board, side: Player, seed: int) -> None:  # noqa: B027
        """`board` has the opening as its history."""

    @abstractmethod
    def choose(self, board: Board, clocks: dict[Player, float]) -> Move:
        """`clocks` has the seconds left for each side that plays with a clock."""

    def interrupt(self) -> None:  # noqa: B027
        """Makes the call under way return or raise soon. Another thread calls this."""

    def close(self) -> None:  # noqa: B027
        """Ends any process. A later game starts another."""

    def seconds_allowed(self, board: Board, clocks: dict[Player, float]) -> float | None:
        """The time allowed for the next move, not counting the margin."""
        limits = (self.entrant.limit.time, clocks.get(board.turn))
        return min((seconds for seconds in limits if seconds is not None), default=None)
