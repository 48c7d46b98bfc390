"""A game as it is being played: who is there, whose clock runs, and what each of them is told."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from time import monotonic

from supertris import Board
from supertris._apps.web.friends.game import SIDES, Game
from supertris._apps.web.friends.store import Store, StoreError
from supertris._apps.web.schema import Side

_SECONDS_BETWEEN_TRIES = 1.0


@dataclass(eq=False)
class Visitor:
    """One connection. Without a side, it is a spectator's."""

    side: Side | None
    has_news: asyncio.Event = field(default_factory=asyncio.Event)


class Table:
    """Whoever changes the game holds `lock` from reading it until the change is stored."""

    def __init__(self, game: Game, store: Store) -> None:
        self.game = game
        self.lock = asyncio.Lock()
        self.visitors: set[Visitor] = set()
        self._store = store
        self._turn_began: float | None = None  # While a clock runs.
        self._alarm: asyncio.TimerHandle | None = None
        self._flagging: asyncio.Task[None] | None = None

    @property
    def spectators(self) -> int:
        return sum(visitor.side is None for visitor in self.visitors)

    @property
    def is_in_use(self) -> bool:
        return bool(self.visitors) or self._turn_began is not None or self.lock.locked()

    def enter(self, visitor: Visitor) -> None:
        self.visitors.add(visitor)
        # After a restart the clock waits for the player to move, so that no outage loses a game.
        if self._turn_began is None and visitor.side == self.game.turn:
            self._start_clock()
        self._tell_all()

    def leave(self, visitor: Visitor) -> None:
        self.visitors.discard(visitor)
        self._tell_all()

    async def join(self, visitor: Visitor, name: str, digest: bytes) -> None:
        if visitor.side is None and self.game.side_held_by(digest) is None:
            await self.change(self.game.with_player(name, digest))
        visitor.side = visitor.side or self.game.side_held_by(digest)
        self.enter(visitor)

    async def play(self, side: Side, ply: int, move: str) -> None:
        """`ply` ties the move to the position in which it was chosen."""
        await self._end_if_out_of_time()
        if self.game.moves[ply : ply + 1] == (move,) and side == SIDES[ply % 2]:
            return  # It was sent again, because its answer was lost.
        if ply != len(self.game.moves):
            raise ValueError("that move was meant for another position")
        board = self._board
        await self.change(self.game.with_move(side, move, board, self._seconds_left()))
        board.push(move)

    async def resign(self, side: Side) -> None:
        await self._end_if_out_of_time()
        await self.change(self.game.lost_by(side, "resignation", self._seconds_left()))

    async def change(self, game: Game, *new_games: Game) -> None:
        """Nobody hears of a change before it is on the disk."""
        await self._store.write(game, *new_games)
        self.game = game
        self._start_clock()
        self._tell_all()

    def view(self, visitor: Visitor, since: int) -> dict[str, object]:
        """The game for one who has its first `since` moves."""
        game = self.game
        present = {each.side for each in self.visitors}
        seats = {
            side: {
                "name": seat.name,
                "is_present": side in present,
                "seconds": self._seconds_left() if side == game.turn else seat.seconds,
            }
            for side, seat in game.seats.items()
        }
        return {
            "you": visitor.side,
            "rules": game.rules,
            "clock": game.clock and vars(game.clock),
            "seats": seats,
            "spectators": self.spectators,
            "since": since,
            "moves": game.moves[since:],
            "running": None if self._turn_began is None else game.turn,
            "ending": game.ending and vars(game.ending),
            "rematch_offer": game.rematch_offer,
            "rematch_id": game.rematch_id,
        }

    @cached_property
    def _board(self) -> Board:
        board = Board(rules=self.game.rules)
        for move in self.game.moves:
            board.push(move)
        return board

    def _tell_all(self) -> None:
        for visitor in self.visitors:
            visitor.has_news.set()

    def _seconds_left(self) -> float | None:
        """For the side to move."""
        seat = self.game.seats.get(self.game.turn)
        if seat is None or seat.seconds is None or self._turn_began is None:
            return seat.seconds if seat else None
        return max(0.0, seat.seconds - (monotonic() - self._turn_began))

    def _start_clock(self) -> None:
        self._turn_began = monotonic() if self.game.is_timed else None
        self._set_alarm()

    def _set_alarm(self) -> None:
        def ring() -> None:
            self._flagging = asyncio.create_task(self._check_clock())

        if self._alarm:
            self._alarm.cancel()
        if self._turn_began is not None:
            seconds = self._seconds_left() or _SECONDS_BETWEEN_TRIES
            self._alarm = asyncio.get_running_loop().call_later(seconds, ring)

    async def _check_clock(self) -> None:
        async with self.lock:
            with suppress(StoreError):
                await self._end_if_out_of_time()
            self._set_alarm()  # It may have rung a little early, or the disk may be full.

    async def _end_if_out_of_time(self) -> None:
        if self._turn_began is not None and not self._seconds_left():
            await self.change(self.game.lost_by(self.game.turn, "time", 0.0))
