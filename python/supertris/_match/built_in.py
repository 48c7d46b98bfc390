"""The players that run in this process."""

from __future__ import annotations

from copy import copy
from functools import partial
from math import inf
from random import Random
from time import perf_counter
from traceback import format_exception

from supertris._backend import BACKEND, backend
from supertris._base.limits import MAX_NODES
from supertris._board import Board
from supertris._jobs.engine import Engine
from supertris._match.dispatcher import Dispatcher
from supertris._match.entrant import Entrant
from supertris._match.errors import CRASH, ILLEGAL, PlayerError
from supertris._match.limits import Limit
from supertris._match.seat import Seat, Timeouts
from supertris._protocols.clock import seconds_for_move
from supertris._values.move import Move
from supertris._values.player import Player

# About 50 MB of tree, and up to as much again while a move is being played.
_MOST_UCT_NODES = 2_000_000 if BACKEND == "native" else 200_000
_SECONDS_BETWEEN_CHECKS = 0.05
_LONGEST_DETAIL = 200


class EngineSeat(Seat):
    _engine: Engine | None = None

    def start_game(self, board: Board, side: Player, seed: int) -> None:
        """Each game has a fresh copy of the engine, with a seed that comes from the match's."""
        assert self.entrant.engine is not None
        self._engine = copy(self.entrant.engine)
        Engine.__init__(self._engine, **self._engine._settings() | {"seed": seed})  # type: ignore[arg-type]

    def choose(self, board: Board, clocks: dict[Player, float]) -> Move:
        assert self._engine is not None
        limit = self.entrant.limit
        seconds = _seconds(limit, board, clocks)
        return self._engine.search(board, time=seconds, depth=limit.depth, nodes=limit.nodes).pv[0]

    def interrupt(self) -> None:
        if self._engine is not None:
            self._engine.stop()


class UctSeat(Seat):
    """Plain UCT. A limit on nodes counts its playouts."""

    _is_interrupted = False

    def start_game(self, board: Board, side: Player, seed: int) -> None:
        self._tree = backend.Uct(board, seed, _MOST_UCT_NODES)
        self._moves_seen = board.ply

    def choose(self, board: Board, clocks: dict[Player, float]) -> Move:
        seconds = _seconds(self.entrant.limit, board, clocks)
        deadline = perf_counter() + (inf if seconds is None else seconds)
        history = board.history
        for move in history[self._moves_seen :]:
            self._tree.push(move)
        self._moves_seen = len(history)
        playouts = self.entrant.limit.nodes or MAX_NODES
        while True:
            slice_seconds = min(deadline - perf_counter(), _SECONDS_BETWEEN_CHECKS)
            made = self._tree.think(slice_seconds, playouts)
            playouts -= made
            if not (made and playouts) or self._is_interrupted or perf_counter() >= deadline:
                return self._tree.best()

    def interrupt(self) -> None:
        self._is_interrupted = True


class RandomSeat(Seat):
    def start_game(self, board: Board, side: Player, seed: int) -> None:
        self._random = Random(seed)

    def choose(self, board: Board, clocks: dict[Player, float]) -> Move:
        return self._random.choice(board.legal_moves())


class FunctionSeat(Seat):
    """A user's function.

    With a `dispatcher` it runs on the thread that started the match. Ctrl-C and debuggers then
    work in it, and so does state that belongs to a thread, such as `torch.no_grad()`.
    """

    def __init__(self, entrant: Entrant, timeouts: Timeouts, dispatcher: Dispatcher | None) -> None:
        super().__init__(entrant, timeouts)
        self._dispatcher = dispatcher

    def choose(self, board: Board, clocks: dict[Player, float]) -> Move:
        ask = partial(self._ask, board)
        answer = ask() if self._dispatcher is None else self._dispatcher.call(ask)
        if isinstance(answer, PlayerError):
            raise answer
        return answer

    def _ask(self, board: Board) -> Move | PlayerError:
        assert self.entrant.function is not None
        try:
            answer = self.entrant.function(board.copy())
        except (Exception, SystemExit) as error:  # noqa: BLE001 (any failure is a forfeit)
            detail = f"{type(error).__name__}: {error}".removesuffix(": ")
            return _forfeit(CRASH, detail, error)
        try:
            board.push(answer)
        except (TypeError, ValueError) as error:
            return _forfeit(ILLEGAL, str(error), error)
        return board.pop()  # As a `Move`, in whichever form it was given.


def _forfeit(cause: str, detail: str, error: BaseException) -> PlayerError:
    first_line = detail.partition("\n")[0][:_LONGEST_DETAIL]
    return PlayerError(cause, first_line, "".join(format_exception(error)))


def _seconds(limit: Limit, board: Board, clocks: dict[Player, float]) -> float | None:
    if limit.clock is None:
        return limit.time
    share = seconds_for_move(board, board.ply, clocks[board.turn], limit.clock.increment)
    return min(share, limit.time or inf)
