"""Playing a match's games, several at a time."""

from __future__ import annotations

import threading
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from random import Random

from supertris._base.memory import require_memory
from supertris._board import Board
from supertris._jobs.engine import DEFAULT_HASH_MB
from supertris._match.built_in import EngineSeat, UctSeat
from supertris._match.entrant import Entrant
from supertris._match.game import Game, play
from supertris._match.openings import openings
from supertris._match.outside import CodinGameSeat, UgiSeat
from supertris._match.seat import ForfeitError, Seat, Timeouts
from supertris._protocols import codingame
from supertris._values.player import Player
from supertris._values.rules import Rules
from supertris.formats import write_position

_SEATS: dict[str, type[Seat]] = {
    "engine": EngineSeat,
    "uct": UctSeat,
    "ugi": UgiSeat,
    "ugi-fen": UgiSeat,
    "codingame": CodinGameSeat,
}
_POLL_SECONDS = 0.05


class StartError(ValueError):
    """A player could not be started, so no game was played."""


@dataclass(frozen=True)
class Match:
    entrants: tuple[Entrant, Entrant]
    start: Board
    games: int
    opening_moves: int
    seed: int
    parallel: int
    timeouts: Timeouts

    def __post_init__(self) -> None:
        if self.start.is_over():
            raise ValueError("the game is already over in this position")
        for entrant in self.entrants:
            _require_playable(entrant, Board(self.start._first_position(), self.start.rules))
        table_mb = sum(
            entrant.engine_arguments.get("hash_mb", DEFAULT_HASH_MB)
            for entrant in self.entrants
            if entrant.kind == "engine"
        )
        require_memory("this match", min(self.parallel, self.games) * table_mb << 20)

    def bot_that_ignores_openings(self) -> Entrant | None:
        """Finds a CodinGame bot that plays another move than the only one that it is offered."""
        for entrant in self.entrants:
            if (
                entrant.kind == "codingame"
                and CodinGameSeat(entrant, self.timeouts).ignores_offers()
            ):
                return entrant
        return None

    def run(self, warn: Callable[[str], None]) -> Generator[Game, None, None]:
        """Yields each game as it ends. Closing the generator aborts those still under way."""
        schedule, finished = _Schedule(self), SimpleQueue[Game | BaseException]()
        workers = [_Worker(self, schedule, finished) for _ in range(min(self.parallel, self.games))]
        try:
            workers[0].check_start(self.start.rules, warn)
            for worker in workers:
                worker.start()
            for _ in range(self.games):
                yield _next_game(finished)
                schedule.room.release()
            for worker in workers:
                worker.join()
        finally:
            schedule.cancelled.set()
            schedule.room.release(len(workers))
            # A worker may start a search or a program just after it was interrupted.
            while busy := [worker for worker in workers if worker.is_alive()]:
                for worker in busy:
                    worker.interrupt()
                busy[0].join(_POLL_SECONDS)


def _require_playable(entrant: Entrant, start: Board) -> None:
    if entrant.kind == "codingame":
        if start.rules != codingame.RULES:
            raise ValueError(f"a CodinGame bot plays only {codingame.RULES}, not {start.rules}")
        if start != Board(rules=start.rules):
            raise ValueError("CodinGame's protocol cannot give a position; give its moves instead")
    if entrant.kind == "ugi-fen":
        if start.rules.fractal:
            raise ValueError("row FEN cannot hold the nested games of fractal")
        write_position(start, "fen")
        if entrant.limit.clock and start.turn is Player.O:
            raise ValueError("programs differ on whose clock is p1's when O starts: limit by time")


def _next_game(finished: SimpleQueue[Game | BaseException]) -> Game:
    while True:
        try:
            game = finished.get(timeout=_POLL_SECONDS)  # On Windows a wait ignores Ctrl-C.
        except Empty:
            continue
        if isinstance(game, BaseException):
            raise game
        return game


class _Schedule:
    """Hands out games. Each depends on the seed and its number, not on who takes it or when."""

    def __init__(self, match: Match) -> None:
        self.cancelled = threading.Event()
        # Limits how far the workers may run ahead of the caller, who may be writing to a disk.
        self.room = threading.Semaphore(2 * match.parallel)
        self._lock = threading.Lock()
        self._games = self._all_games(match)

    def take(self) -> Game | None:
        self.room.acquire()
        with self._lock:
            return None if self.cancelled.is_set() else next(self._games, None)

    @staticmethod
    def _all_games(match: Match) -> Iterator[Game]:
        boards = openings(match.start, match.opening_moves, match.seed)
        random = Random(f"players {match.seed}")
        for number in range(1, match.games + 1):
            if number % 2:
                opening = next(boards)
            yield Game(number, opening.copy(), (random.getrandbits(64), random.getrandbits(64)))


class _Worker(threading.Thread):
    """Plays one game after another. A thread is enough, since native searches release the GIL."""

    def __init__(
        self, match: Match, schedule: _Schedule, finished: SimpleQueue[Game | BaseException]
    ) -> None:
        super().__init__()
        first, second = (_SEATS[one.kind](one, match.timeouts) for one in match.entrants)
        self._seats, self._schedule, self._finished = (first, second), schedule, finished

    def check_start(self, rules: Rules, warn: Callable[[str], None]) -> None:
        """A player that cannot start is an error. Once it has started, a failure is a forfeit."""
        try:
            for seat in self._seats:
                for warning in seat.check_start(rules):
                    warn(f"{seat.entrant.name} {warning}")
        except BaseException as error:
            self.interrupt()
            if isinstance(error, ForfeitError):
                raise StartError(f"{seat.entrant.name} did not start: {error.detail}") from None
            raise

    def run(self) -> None:
        try:
            while game := self._schedule.take():
                play(game, self._seats, self._schedule.cancelled.is_set)
                self._finished.put(game)
        except BaseException as error:  # noqa: BLE001 (the main thread raises it)
            self._finished.put(error)
        finally:
            for seat in self._seats:
                seat.close()

    def interrupt(self) -> None:
        for seat in self._seats:
            seat.interrupt()
