"""`supertris.match`, which checks its arguments and runs the same `Runner` as the command."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Callable, Iterable
from itertools import islice
from os import PathLike
from threading import Event

from supertris._base.checks import as_flag, as_seed, integer_between, require_function, wrong_type
from supertris._base.limits import MAX_MATCH_GAMES, MAX_OPENING_MOVES, MAX_THREADS
from supertris._base.stopping import as_event
from supertris._board import Board, plain_copy
from supertris._match.entrant import AnyPlayer, as_entrants
from supertris._match.limits import as_duration, as_limit
from supertris._match.openings import DEFAULT_OPENING_MOVES
from supertris._match.plan import Plan
from supertris._match.progress import progress_line, status_text
from supertris._match.result import MatchResult
from supertris._match.runner import Runner
from supertris._match.seat import Timeouts
from supertris._match.sprt import as_sprt
from supertris._values.rules import Rules, as_rules
from supertris.records import Record


def match(
    first: AnyPlayer,
    second: AnyPlayer,
    *,
    games: int = 100,
    rules: Rules | str = "classic",
    time: float | None = None,
    nodes: int | None = None,
    depth: int | None = None,
    openings: Iterable[Board | Record] | None = None,
    sprt: tuple[float, float] | None = None,
    seed: int | None = None,
    parallel: int = 1,
    clock: tuple[float, float] | None = None,
    opening_moves: int | None = None,
    record: str | PathLike[str] | None = None,
    chess_tags: bool = False,
    margin: float = 0.25,
    timeout: float = 30,
    progress: bool | None = None,
    on_progress: Callable[[MatchResult], object] | None = None,
    stop: Event | None = None,
) -> MatchResult:
    """Plays two players against each other, and gives the result from the first one's side.

    A player is an `Engine`, a `UgiEngine`, a function from a `Board` to a move, or text as for the
    command, such as `"level=3"` or `"random"`. The arguments are the command's options, and `clock`
    is the seconds and the increment.

    Each opening is played twice, with the colours swapped. `openings` are used in turn, and get no
    random moves unless `opening_moves` says so. With `sprt`, a lower and an upper Elo bound, the
    match ends as soon as it can tell them apart, or else after `games`.

    `progress` shows a line of status; by default, only in a terminal or a notebook. `on_progress`
    gets the result after each game. Once `stop` is set, the result so far is returned.

    >>> result = st.match(st.Engine(level=5), "random", games=10, seed=1)
    >>> result.games, result.score > 0.7
    (10, True)
    """
    require_function("on_progress", on_progress)
    if stop is not None:
        as_event(stop)
    progress = None if progress is None else as_flag("progress", progress)
    games = integer_between("games", games, 1, MAX_MATCH_GAMES)
    is_opening_optional = openings is None and opening_moves is None
    if opening_moves is None:
        opening_moves = DEFAULT_OPENING_MOVES if openings is None else 0
    plan = Plan(
        as_entrants(first, second, as_limit(time, nodes, depth, clock)),
        _as_starts(openings, as_rules(rules), games),
        opening_moves=integer_between("opening_moves", opening_moves, 0, MAX_OPENING_MOVES),
        is_opening_optional=is_opening_optional,
        games=games,
        seed=as_seed(seed),
        sprt=None if sprt is None else as_sprt(sprt),
        parallel=integer_between("parallel", parallel, 1, MAX_THREADS),
        timeouts=Timeouts(as_duration("margin", margin, 0), as_duration("timeout", timeout)),
        record=record,
        chess_tags=as_flag("chess_tags", chess_tags),
    )

    caller = sys._getframe(1)  # Warnings arise at varying depths, and should name the user's line.
    place = caller.f_code.co_filename, caller.f_lineno
    runner = Runner(plan, lambda text: warnings.warn_explicit(text, RuntimeWarning, *place))
    with progress_line(lambda: status_text(runner.standings, games), progress) as update:

        def on_game(_: object) -> None:
            update()
            if on_progress is not None:
                on_progress(runner.standings.result())

        runner.run(on_game, stop)
    runner.warn_of_repeats()
    return runner.standings.result()


def _as_starts(openings: Iterable[Board | Record] | None, rules: Rules, games: int) -> list[Board]:
    """As many as the games need, each on a plain `Board`: a subclass must not act as referee."""
    if openings is None:
        return [Board(rules=rules)]
    if isinstance(openings, str | bytes) or not isinstance(openings, Iterable):
        raise wrong_type("openings", "several boards or records", openings)
    starts = []
    for number, opening in enumerate(islice(openings, (games + 1) // 2), 1):
        board = opening.board if isinstance(opening, Record) else opening
        if not isinstance(board, Board):
            raise wrong_type(f"opening {number}", "a Board or a Record", board)
        if board.rules != rules:
            raise ValueError(f"opening {number} is under {board.rules}, but rules= is {rules}")
        starts.append(plain_copy(board))
    if not starts:
        raise ValueError("openings is empty")
    return starts
