"""Playing random games in bulk."""

from __future__ import annotations

from time import perf_counter

from supertris._backend import backend
from supertris._base.checks import as_seed, integer_between, require_function
from supertris._base.frozen import Frozen
from supertris._base.limits import MAX_GAMES, MAX_THREADS
from supertris._base.stopping import cancelling
from supertris._board import Board, as_board

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    from supertris._base.stopping import Event, Poll

    BoardT = TypeVar("BoardT", bound=Board)

# A backend's first game must be a multiple of this.
_BLOCK_GAMES = 64
_SECONDS_BETWEEN_REPORTS = 0.1


class PlayoutResult(Frozen):
    """How random games ended."""

    # One slot, because a tree search makes one of these for each random game, and filling five
    # would take longer than the game.
    __slots__ = ("_numbers",)
    _fields = ("x_wins", "o_wins", "draws", "plies", "seed")
    _numbers: tuple[int, ...]

    def __init__(self, x_wins: int, o_wins: int, draws: int, plies: int, seed: int) -> None:
        _set_numbers(self, (x_wins, o_wins, draws, plies, seed))

    @property
    def x_wins(self) -> int:
        """The games that X won."""
        return self._numbers[0]

    @property
    def o_wins(self) -> int:
        """The games that O won."""
        return self._numbers[1]

    @property
    def draws(self) -> int:
        """The games that nobody won."""
        return self._numbers[2]

    @property
    def plies(self) -> int:
        """The moves played in all the games."""
        return self._numbers[3]

    @property
    def seed(self) -> int:
        """The seed that repeats the games."""
        return self._numbers[4]

    @property
    def games(self) -> int:
        """The number of games played."""
        return self.x_wins + self.o_wins + self.draws


_set_numbers = vars(PlayoutResult)["_numbers"].__set__


def playouts(
    board: Board,
    games: int,
    *,
    seed: int | None = None,
    threads: int = 1,
    on_progress: Callable[[PlayoutResult], object] | None = None,
    stop: Event | None = None,
) -> PlayoutResult:
    """Plays `games` games from the position to their end, each move uniform among the legal ones.

    Game i depends only on the seed and i, so within a release the result is the same on any
    backend, instruction set and number of threads. Without a seed, a fresh one is drawn.

    `on_progress` is called on the caller's thread with the result so far, and at the end. An
    exception that it raises stops the games. Setting `stop` does too, with `CancelledError`.
    """
    # A tree search calls this for every single game, so its usual arguments skip the checks.
    if not (type(board) is Board and type(games) is type(threads) is int and games == threads == 1):
        board = as_board(board)
        games = integer_between("games", games, 0, MAX_GAMES)
        threads = integer_between("threads", threads, 1, MAX_THREADS)
    seed = as_seed(seed)
    poll = None if stop is None else cancelling(stop)
    if on_progress is None:
        result = object.__new__(PlayoutResult)
        _set_numbers(result, backend.playouts(board, 0, games, seed, threads, poll) + (seed,))  # noqa: RUF005
        return result
    require_function("on_progress", on_progress)
    return _play_in_parts(board.copy(), games, seed, threads, on_progress, poll)


def random_game(board: BoardT, *, seed: int | None = None) -> BoardT:
    """A copy of the board, played uniformly at random to its end.

    >>> st.random_game(st.Board(rules="ultra"), seed=1).is_over()
    True
    """
    as_board(board)
    seed = as_seed(seed)
    if type(board) is Board:
        game = board._twin(True)
        backend.play_randomly(game, seed)
        return game
    game = board.copy()
    for move in random_game(Board(board.position(), board.rules), seed=seed).history:
        game.push(move)  # A subclass may keep something of its own up to date there.
    return game


def _play_in_parts(
    start: Board,
    games: int,
    seed: int,
    threads: int,
    report: Callable[[PlayoutResult], object],
    poll: Poll,
) -> PlayoutResult:
    """Backends and rules differ hugely in speed, so parts double until one takes long enough."""
    total = PlayoutResult(0, 0, 0, 0, seed)
    size = _BLOCK_GAMES
    report(total)
    while total.games < games:
        if poll:
            poll()
        began = perf_counter()
        x_wins, o_wins, draws, plies = backend.playouts(
            start, total.games, min(size, games - total.games), seed, threads, poll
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
