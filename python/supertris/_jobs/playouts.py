"""Playing random games in bulk."""

from __future__ import annotations

from time import perf_counter

from supertris._backend import backend
from supertris._base.checks import as_seed, integer_between, wrong_type
from supertris._base.frozen import Frozen
from supertris._base.limits import MAX_GAMES, MAX_THREADS
from supertris._board import Board, as_board

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# A backend's first game must be a multiple of this.
_BLOCK_GAMES = 64
_SECONDS_BETWEEN_REPORTS = 0.1


class PlayoutResult(Frozen):
    """How random games ended, the `plies` played in all of them, and the `seed` to repeat them."""

    __slots__ = _fields = ("x_wins", "o_wins", "draws", "plies", "seed")
    x_wins: int
    o_wins: int
    draws: int
    plies: int
    seed: int

    def __init__(self, x_wins: int, o_wins: int, draws: int, plies: int, seed: int) -> None:
        self._freeze(x_wins, o_wins, draws, plies, seed)

    @property
    def games(self) -> int:
        """The number of games played."""
        return self.x_wins + self.o_wins + self.draws


def playouts(
    board: Board,
    games: int,
    *,
    seed: int | None = None,
    threads: int = 1,
    on_progress: Callable[[PlayoutResult], object] | None = None,
) -> PlayoutResult:
    """Plays `games` games from the position to their end, each move uniform among the legal ones.

    Game i depends only on the seed and i, so within a release the result is the same on any
    backend, instruction set and number of threads. Without a seed, a fresh one is drawn.

    `on_progress` is called on the caller's thread with the result so far, and at the end. An
    exception that it raises stops the games.
    """
    board = as_board(board)
    games = integer_between("games", games, 0, MAX_GAMES)
    threads = integer_between("threads", threads, 1, MAX_THREADS)
    seed = as_seed(seed)
    if on_progress is None:
        return PlayoutResult(*backend.playouts(board, 0, games, seed, threads), seed)
    if not callable(on_progress):
        raise wrong_type("on_progress", "a function", on_progress)
    return _play_in_parts(board.copy(), games, seed, threads, on_progress)


def _play_in_parts(
    start: Board, games: int, seed: int, threads: int, report: Callable[[PlayoutResult], object]
) -> PlayoutResult:
    """Backends and rules differ hugely in speed, so parts double until one takes long enough."""
    total = PlayoutResult(0, 0, 0, 0, seed)
    size = _BLOCK_GAMES
    report(total)
    while total.games < games:
        began = perf_counter()
        x_wins, o_wins, draws, plies = backend.playouts(
            start, total.games, min(size, games - total.games), seed, threads
        )
        if perf_counter() - began < _SECONDS_BETWEEN_REPORTS:
            size *= 2
        total = PlayoutResult(
            total.x_wins + x_wins,
            total.o_wins + o_wins,
            total.draws + draws,
            total.plies + plies,
            seed,
        )
        report(total)
    return total
