"""Choosing a move: `search`, `Engine`, and what they return."""

from __future__ import annotations

from time import perf_counter

from supertris._backend import backend
from supertris._base.checks import (
    as_seconds,
    as_seed,
    integer_between,
    require_function,
    wrong_type,
)
from supertris._base.frozen import Frozen
from supertris._base.limits import MAX_DEPTH, MAX_LINES, MAX_NODES, MAX_THREADS, STRONGEST_LEVEL
from supertris._base.memory import as_table_mb
from supertris._base.stopping import as_event
from supertris._board import Board, as_board

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

    from supertris._backend.native import _Findings
    from supertris._base.stopping import Event
    from supertris._values.move import Move

DEFAULT_HASH_MB = 32
_PICKLE_VERSION = 1


class Line(Frozen):
    """A `move`, its `score` for the side that plays it, and the play expected from it on, `pv`."""

    __slots__ = _fields = ("score", "pv")
    score: float
    pv: tuple[Move, ...]

    def __init__(self, score: float, pv: Iterable[Move]) -> None:
        self._freeze(score, tuple(pv))

    @property
    def move(self) -> Move:
        """The first move of the line."""
        return self.pv[0]

    @property
    def ends_in(self) -> int | None:
        """With a score of 1 or -1, the moves of both sides until the game ends; `pv` has them."""
        return len(self.pv) if abs(self.score) == 1 else None


class SearchResult(Frozen):
    """The best `lines`, best first, and the `depth`, `nodes` and `seconds` that found them.

    `score` runs from -1 to 1 for the side to move, and is exactly 1 or -1 only when proved. A game
    that is over has no lines, and its result as the score. `==` leaves the seconds out.
    """

    __slots__ = _fields = ("score", "lines", "depth", "nodes", "seconds")
    score: float
    lines: tuple[Line, ...]
    depth: int
    nodes: int
    seconds: float

    def __init__(
        self, score: float, lines: Iterable[Line], depth: int, nodes: int, seconds: float
    ) -> None:
        self._freeze(score, tuple(lines), depth, nodes, seconds)

    @property
    def move(self) -> Move | None:
        """The best move; `None` if the game is over."""
        return self.lines[0].move if self.lines else None

    @property
    def pv(self) -> tuple[Move, ...]:
        """The best move and the play expected after it."""
        return self.lines[0].pv if self.lines else ()

    @property
    def ends_in(self) -> int | None:
        """That of the best line, or 0 if the game has been won."""
        return len(self.pv) if abs(self.score) == 1 else None

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, SearchResult):
            return NotImplemented
        return self._values()[:-1] == other._values()[:-1]

    def __hash__(self) -> int:
        return hash(self._values()[:-1])


class Engine:
    """A player that keeps its table of `hash_mb` megabytes from one search to the next.

    `level` is 1 to 10, each a fixed amount of work on one thread; `None` is full strength. `seed`
    chooses between equal moves, and a level's mistakes; without one, a fresh one is drawn. A copy
    or a pickle has the same settings and an empty table.
    """

    __slots__ = ("__weakref__", "_hash_mb", "_level", "_searcher", "_seed", "_threads")

    def __init__(
        self,
        *,
        level: int | None = None,
        hash_mb: int = DEFAULT_HASH_MB,
        threads: int = 1,
        seed: int | None = None,
    ) -> None:
        self._level = _limit("level", level, STRONGEST_LEVEL)
        self._hash_mb = as_table_mb(hash_mb)
        self._threads = integer_between("threads", threads, 1, MAX_THREADS)
        self._seed = as_seed(seed)
        self._searcher = backend.Searcher(self._level, self._hash_mb, self._threads, self._seed)

    @property
    def level(self) -> int | None:
        """From 1 to 10, or `None` for full strength."""
        return self._level

    @property
    def seed(self) -> int:
        """The seed that was given or drawn."""
        return self._seed

    def search(
        self,
        board: Board,
        *,
        time: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        lines: int = 1,
        moves: Iterable[Move | str] | None = None,
        on_progress: Callable[[SearchResult], object] | None = None,
        stop: Event | None = None,
    ) -> SearchResult:
        """Searches until the first limit is reached, the result is proved, or `stop` is called.

        `time` is in seconds, and may be `math.inf`. With no limit it takes one second, or the work
        of the engine's level. The best `lines` moves each get a line and a score of their own.
        With `moves`, only those first moves are searched. Once `stop` is set, the search gives
        its best move so far.

        `on_progress` is called on the caller's thread with the result after each depth. With
        threads, that may be a deeper one's result. An exception that it raises ends the search.
        An engine that is already searching raises `RuntimeError`.
        """
        began = perf_counter()
        board = as_board(board)
        seconds = None if time is None else as_seconds("time", time)
        depth, nodes = _limit("depth", depth, MAX_DEPTH), _limit("nodes", nodes, MAX_NODES)
        lines = integer_between("lines", lines, 1, MAX_LINES)
        require_function("on_progress", on_progress)
        firsts = [] if moves is None else as_first_moves(board, moves)
        if stop is not None and as_event(stop).is_set():
            seconds = 0
        final_score = _final_score(board)

        def result_of(findings: _Findings) -> SearchResult:
            found, reached, searched = findings
            best = [Line(*line) for line in found]
            score = best[0].score if best else final_score
            return SearchResult(score, best, reached, searched, perf_counter() - began)

        def poll() -> None:
            if stop is not None and stop.is_set():
                self._searcher.stop()

        report = None if on_progress is None else lambda found: on_progress(result_of(found))
        return result_of(
            self._searcher.search(board, seconds, depth, nodes, lines, firsts, report, poll)
        )

    async def search_async(
        self,
        board: Board,
        *,
        on_progress: Callable[[SearchResult], object] | None = None,
        stop: Event | None = None,
        **limits: Any,
    ) -> SearchResult:
        """`search`, with the same arguments, on a thread of its own.

        `on_progress` is called on the event loop. If the task is cancelled, the search stops, and
        the engine is free by the time that the cancellation is raised.
        """
        from supertris._jobs.in_thread import run_in_thread

        require_function("on_progress", on_progress)
        # The loop may play on while the thread starts. A subclass's `search` may read the history.
        position = as_board(board).copy()
        return await run_in_thread(
            lambda report, event: self.search(position, on_progress=report, stop=event, **limits),
            on_progress,
            None if stop is None else as_event(stop),
        )

    def stop(self) -> None:
        """Makes the search under way, if any, return its best move so far. Any thread may call."""
        self._searcher.stop()

    def _settings(self) -> dict[str, int | None]:
        names = ("level", "hash_mb", "threads", "seed")
        return {name: getattr(self, f"_{name}") for name in names}

    def __getstate__(self) -> tuple[Any, ...]:
        return _PICKLE_VERSION, self._settings(), getattr(self, "__dict__", {})

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        if state[0] != _PICKLE_VERSION:
            raise ValueError(f"this engine was pickled in format {state[0]}; upgrade supertris")
        _, settings, added = state
        Engine.__init__(self, **settings)
        if added:  # By a subclass.
            vars(self).update(added)

    def __repr__(self) -> str:
        settings = ", ".join(f"{name}={value}" for name, value in self._settings().items())
        return f"{type(self).__name__}({settings})"


def search(
    board: Board,
    *,
    time: float | None = None,
    depth: int | None = None,
    nodes: int | None = None,
    threads: int = 1,
    seed: int | None = None,
    lines: int = 1,
    moves: Iterable[Move | str] | None = None,
    on_progress: Callable[[SearchResult], object] | None = None,
    stop: Event | None = None,
) -> SearchResult:
    """The best move at full strength, by a new `Engine`: see `Engine.search`.

    With one thread, a seed and no time limit, a search repeats exactly within a release.

    >>> len(st.search(st.Board(), depth=2, lines=3).lines)
    3
    """
    return Engine(threads=threads, seed=seed).search(
        board,
        time=time,
        depth=depth,
        nodes=nodes,
        lines=lines,
        moves=moves,
        on_progress=on_progress,
        stop=stop,
    )


def as_first_moves(board: Board, moves: Iterable[Move | str]) -> list[Move]:
    if isinstance(moves, (str, bytes)) or not hasattr(moves, "__iter__"):
        raise wrong_type("moves", "a sequence of moves", moves)
    scratch, legal = Board._twin(board, False), set()
    for move in moves:
        Board.push(scratch, move)  # It reads each form of a move, and says why one is illegal.
        legal.add(Board.pop(scratch))
    if not legal and not board.is_over():
        raise ValueError("moves is empty, so there is nothing to search")
    return list(legal)


def _limit(name: str, value: object, highest: int) -> int | None:
    return None if value is None else integer_between(name, value, 1, highest)


def _final_score(board: Board) -> float:
    """The result for the side to move, if the game is over."""
    outcome = board.outcome()
    if outcome is None or outcome.winner is None:
        return 0.0
    return 1.0 if outcome.winner is board.turn else -1.0
