"""Playing a match. Workers play the games, and the caller's thread counts and records them."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import replace
from functools import partial
from threading import Event, Thread
from time import perf_counter

from supertris._match.built_in import EngineSeat, FunctionSeat, RandomSeat, UctSeat
from supertris._match.dispatcher import POLL_SECONDS, Dispatcher
from supertris._match.entrant import Entrant
from supertris._match.errors import PlayerError, StartError
from supertris._match.game import Game, play
from supertris._match.outside import CodinGameSeat, UgiSeat
from supertris._match.plan import Plan
from supertris._match.seat import Seat
from supertris._match.standings import Standings
from supertris.records import append

_SEATS: dict[str, type[Seat]] = {
    "engine": EngineSeat,
    "uct": UctSeat,
    "random": RandomSeat,
    "ugi": UgiSeat,
    "ugi-fen": UgiSeat,
    "codingame": CodinGameSeat,
}
# A user's function cannot be interrupted, so a worker that is still in one after this is left.
_SECONDS_TO_STOP = 5


class Runner:
    """`warn` and `on_game` run on the caller's thread. A game is recorded inside `atomic`."""

    def __init__(
        self,
        plan: Plan,
        warn: Callable[[str], None],
        atomic: Callable[[], AbstractContextManager[object]] = nullcontext,
    ) -> None:
        self.plan = plan
        self.standings = Standings(plan.seed, plan.sprt)
        self._warn, self._atomic = warn, atomic
        self._dispatcher = Dispatcher()
        self._workers: list[tuple[Thread, tuple[Seat, Seat]]] = []

    @property
    def is_complete(self) -> bool:
        return self.standings.games == self.plan.games or self.standings.is_decided

    def run(self, on_game: Callable[[Game], object], stop: Event | None = None) -> None:
        """However it ends, the games under way are abandoned and their programs are killed."""
        if self.plan.record is not None:
            append(self.plan.record, [])  # A file that cannot be written is refused before a game.
        self._on_game = on_game
        try:
            self._start_worker(is_first=True)
            self._dispatcher.serve(lambda: self.is_complete or (stop is not None and stop.is_set()))
            self._dispatcher.closed.set()
            if self.standings.games == self.plan.games:
                for thread, _ in self._workers:
                    thread.join()  # Programs get their moment to quit.
        finally:
            self._stop_workers()

    def warn_of_repeats(self) -> None:
        if repeats := self.standings.result().repeats:
            self._warn(
                f"{repeats:,} of the {self.standings.games:,} games repeated an earlier one or its "
                "mirror image, so the interval is wider. Play from more openings"
            )

    def _start_worker(self, *, is_first: bool = False) -> None:
        """A thread is enough, since native searches release the GIL and programs are processes."""
        first, second = map(self._seat_for, self.plan.entrants)
        thread = Thread(target=self._work, args=[(first, second), is_first], daemon=True)
        self._workers.append((thread, (first, second)))
        thread.start()

    def _seat_for(self, entrant: Entrant) -> Seat:
        if entrant.function is None:
            return _SEATS[entrant.kind](entrant, self.plan.timeouts)
        dispatcher = self._dispatcher if self.plan.parallel == 1 else None
        return FunctionSeat(entrant, self.plan.timeouts, dispatcher)

    def _work(self, seats: tuple[Seat, Seat], is_first: bool) -> None:
        """The body of a worker's thread. The first one checks the players, for all of them."""
        call = self._dispatcher.call
        try:
            if is_first:
                call(partial(self._begin, seats, [self._check_start(seat) for seat in seats]))
            while game := call(lambda: next(self._schedule, None)):
                play(game, seats, self._dispatcher.closed.is_set)
                call(partial(self._finish, game))
        except BaseException as error:  # noqa: BLE001 (the caller's thread raises it)
            with suppress(CancelledError):
                call(partial(_raise, error))
        finally:
            for seat in seats:
                seat.close()

    def _check_start(self, seat: Seat) -> str | None:
        """A player that cannot start is an error. Once it has started, a failure is a forfeit."""
        try:
            return seat.check_start(self.plan.rules)
        except PlayerError as error:
            raise StartError.of(seat.entrant.name, error) from None

    def _begin(self, seats: tuple[Seat, Seat], warnings: list[str | None]) -> None:
        for seat, warning in zip(seats, warnings, strict=True):
            if warning is not None:
                self._warn(f"{seat.entrant.name} {warning}")
            if not seat.follows_openings:
                self._drop_openings(seat.entrant.name)
        self._schedule = self.plan.schedule()
        for _ in range(min(self.plan.parallel, self.plan.games) - 1):
            self._start_worker()

    def _drop_openings(self, name: str) -> None:
        plan = self.plan
        if plan.opening_moves or any(start.history for start in plan.starts):
            problem = f"{name} ignores the list of moves on offer, so it cannot be given an opening"
            if not plan.is_opening_optional:
                raise StartError(f"{problem}: give no moves to start with, and 0 opening moves")
            self._warn(f"{problem}. Every game starts from the empty board")
            self.plan = replace(plan, opening_moves=0)

    def _finish(self, game: Game) -> None:
        plan = self.plan
        with self._atomic():
            self.standings.add(game)
            if plan.record is not None:
                append(plan.record, game.record(plan.entrants, plan.seed, plan.chess_tags))
        self._on_game(game)

    def _stop_workers(self) -> None:
        self._dispatcher.closed.set()
        deadline = perf_counter() + _SECONDS_TO_STOP
        # A worker may start a search or a program just after it was interrupted, so repeat.
        while busy := [(thread, seats) for thread, seats in self._workers if thread.is_alive()]:
            for _, seats in busy:
                for seat in seats:
                    seat.interrupt()
            if perf_counter() > deadline:
                return
            busy[0][0].join(POLL_SECONDS)


def _raise(error: BaseException) -> None:
    raise error
