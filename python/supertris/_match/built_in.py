"""The players that run in this process."""

from __future__ import annotations

from math import inf
from time import perf_counter

from supertris._backend import BACKEND, backend
from supertris._base.limits import MAX_NODES
from supertris._board import Board
from supertris._jobs.engine import Engine
from supertris._match.limits import Limit
from supertris._match.seat import Seat
from supertris._protocols.clock import seconds_for_move
from supertris._values.move import Move
from supertris._values.player import Player

# About 50 MB of tree, and up to as much again while a move is being played.
_MOST_UCT_NODES = 2_000_000 if BACKEND == "native" else 200_000
_SECONDS_BETWEEN_CHECKS = 0.05


class EngineSeat(Seat):
    _engine: Engine | None = None

    def start_game(self, board: Board, side: Player, seed: int) -> None:
        self._engine = Engine(**self.entrant.engine_arguments, seed=seed)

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
        self._moves_seen = len(board.history)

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


def _seconds(limit: Limit, board: Board, clocks: dict[Player, float]) -> float | None:
    if limit.clock is None:
        return limit.time
    share = seconds_for_move(board, len(board.history), clocks[board.turn], limit.clock.increment)
    return min(share, limit.time or inf)
