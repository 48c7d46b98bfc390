"""What is kept of a game between friends, and the changes that the players may make to it."""

from __future__ import annotations

import hashlib
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from time import time

from supertris import Board
from supertris._apps.web import limits
from supertris._apps.web.schema import Side
from supertris._apps.web.views import side_of

SIDES: tuple[Side, Side] = ("x", "o")
_ID_BYTES = 9  # Whoever knows the id may watch, or take a free seat, so it must not be guessed.


def opponent_of(side: Side) -> Side:
    return "o" if side == "x" else "x"


def digest_of(secret: str) -> bytes:
    """Only this is kept, so a copy of the database holds nobody's seat."""
    return hashlib.sha256(secret.encode()).digest()


@dataclass(frozen=True)
class Clock:
    seconds: float
    increment: float


@dataclass(frozen=True)
class Seat:
    name: str
    digest: bytes
    seconds: float | None  # On its clock, as of the last move.


@dataclass(frozen=True)
class Ending:
    winner: Side | None
    reason: str


@dataclass(frozen=True)
class Game:
    """A change makes a new one, so the old one stands until the new one is safely stored."""

    rules: str
    clock: Clock | None
    seats: Mapping[Side, Seat] = field(default_factory=dict)
    moves: tuple[str, ...] = ()
    ending: Ending | None = None
    rematch_offer: Side | None = None
    rematch_id: str | None = None
    id: str = field(default_factory=lambda: secrets.token_urlsafe(_ID_BYTES))
    changed_at: float = field(default_factory=time)

    @property
    def turn(self) -> Side:
        return SIDES[len(self.moves) % 2]

    @property
    def is_under_way(self) -> bool:
        return len(self.seats) == len(SIDES) and not self.ending

    @property
    def is_timed(self) -> bool:
        """Each player's first move is free, since either may be away when the game begins."""
        return self.clock is not None and self.is_under_way and len(self.moves) >= len(SIDES)

    def side_held_by(self, digest: bytes | None) -> Side | None:
        held = (
            side
            for side, seat in self.seats.items()
            if digest and secrets.compare_digest(seat.digest, digest)
        )
        return next(held, None)

    def with_player(self, name: str, digest: bytes, side: Side | None = None) -> Game:
        free = [each for each in SIDES if each not in self.seats]
        if not free:
            raise ValueError("both seats are taken, but you may watch")
        seat = Seat(name, digest, self.clock.seconds if self.clock else None)
        seats = {**self.seats, side or secrets.choice(free): seat}
        return replace(self, seats=seats, changed_at=time())

    def with_move(self, side: Side, text: str, board: Board, seconds_left: float | None) -> Game:
        """`board` has this game's moves, and is left as it was."""
        self._require_under_way()
        if side != self.turn:
            raise ValueError("it is not your turn")
        board.push(text)
        outcome = board.outcome()
        moves = (*self.moves, str(board.pop()))
        ending = None
        if outcome:
            winner = side_of(outcome.winner) if outcome.winner else None
            ending = Ending(winner, str(outcome.reason))
        elif len(moves) >= limits.FRIENDS_MOVES:
            ending = Ending(None, "length")
        if self.is_timed and self.clock and seconds_left is not None:
            seconds_left += self.clock.increment
        seats = self._seats_with(seconds_left)
        return replace(self, seats=seats, moves=moves, ending=ending, changed_at=time())

    def lost_by(self, side: Side, reason: str, seconds_left: float | None) -> Game:
        self._require_under_way()
        ending = Ending(opponent_of(side), reason)
        return replace(self, seats=self._seats_with(seconds_left), ending=ending, changed_at=time())

    def with_rematch_offer(self, side: Side | None) -> Game:
        if not self.ending:
            raise ValueError("a rematch must wait for the end of the game")
        return replace(self, rematch_offer=side, changed_at=time())

    def with_rematch(self) -> tuple[Game, Game]:
        """This game, and the one that follows it with the sides swapped."""
        rematch = Game(self.rules, self.clock)
        for side, seat in self.seats.items():
            rematch = rematch.with_player(seat.name, seat.digest, opponent_of(side))
        return replace(self.with_rematch_offer(None), rematch_id=rematch.id), rematch

    def _seats_with(self, seconds_left: float | None) -> Mapping[Side, Seat]:
        """The time is always that of the side to move."""
        return {**self.seats, self.turn: replace(self.seats[self.turn], seconds=seconds_left)}

    def _require_under_way(self) -> None:
        if not self.is_under_way:
            raise ValueError(
                "the game is over" if self.ending else "your friend has not joined yet"
            )
