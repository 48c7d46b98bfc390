"""`supertris analyse`."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from supertris import Board, Engine, Move, MoveReview, Player, SearchResult, review
from supertris._apps.cli.errors import located, refuse_together
from supertris._apps.cli.files import require_file_for
from supertris._apps.cli.output import backend_text, counted, print_json, winner_text
from supertris._apps.cli.position import (
    EncodingOption,
    MovesOption,
    NotationOption,
    PositionOption,
    RulesOption,
    board_from,
)
from supertris._apps.cli.progress import progress_bar, status_line
from supertris._jobs.engine import DEFAULT_HASH_MB
from supertris._jobs.review import MARK_NAMES, SECONDS_A_POSITION, score_text

if TYPE_CHECKING:
    from collections.abc import Iterable

    from supertris.records import Record

_DEFAULT_LINES = 3


def analyse(
    file: Annotated[
        str | None,
        typer.Argument(metavar="[FILE]", help="A file of games to review; - is standard input."),
    ] = None,
    *,
    rules: RulesOption = None,
    position: PositionOption = None,
    moves: MovesOption = None,
    notation: NotationOption = None,
    encoding: EncodingOption = None,
    lines: Annotated[
        int | None,
        typer.Option(metavar="N", help=f"Show this many lines; {_DEFAULT_LINES} by default."),
    ] = None,
    time: Annotated[
        float | None,
        typer.Option(
            metavar="SECONDS",
            help=f"For each position. With no limit: 1, or {SECONDS_A_POSITION} in a file.",
        ),
    ] = None,
    depth: Annotated[int | None, typer.Option(metavar="N", help="Stop at this depth.")] = None,
    nodes: Annotated[int | None, typer.Option(metavar="N", help="Stop at this many nodes.")] = None,
    threads: Annotated[int, typer.Option(metavar="N", help="Search on this many threads.")] = 1,
    hash_mb: Annotated[
        int, typer.Option("--hash", metavar="MB", help="The size of the table.")
    ] = DEFAULT_HASH_MB,
    seed: Annotated[int, typer.Option(metavar="N", help="Chooses between equal moves.")] = 0,
    skip_bad: Annotated[
        bool, typer.Option("--skip-bad", help="Report the file's bad games, and go on.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, one line a game.")] = False,
) -> None:
    """Show the best lines of a position, or score each move in a file and mark the mistakes.

    Scores are for the side to move, and "win in 3" counts the winner's moves. Of moves that mirror
    each other, one is shown. Ctrl-C prints the lines found so far, so --time inf is useful.
    """
    engine = Engine(hash_mb=hash_mb, threads=threads, seed=seed)
    if file is None:
        require_file_for({"--skip-bad": skip_bad, "--encoding": encoding})
        lines = _DEFAULT_LINES if lines is None else lines
        search = partial(engine.search, time=time, depth=depth, nodes=nodes, lines=lines)
        _analyse_position(board_from(rules, position, moves, notation), search, as_json=as_json)
        return

    refuse_together("a file", {"--position": position, "--moves": moves, "--lines": lines})

    from supertris._apps.cli.games import GameFile

    games = GameFile(file, rules=rules, notation=notation, encoding=encoding, skip_bad=skip_bad)
    judge = partial(review, time=time, depth=depth, nodes=nodes, engine=engine)
    _review_games(games, judge, as_json=as_json)


def _analyse_position(board: Board, search: partial[SearchResult], *, as_json: bool) -> None:
    deepest: SearchResult | None = None

    def note(so_far: SearchResult) -> None:
        nonlocal deepest
        deepest = so_far
        show(f"depth {so_far.depth}: {so_far.move} {score_text(so_far.score, so_far.ends_in)}")

    try:
        with status_line("searching") as show:
            result = search(board, moves=_distinct_moves(board), on_progress=note)
    except KeyboardInterrupt:
        if deepest is not None:
            _print_lines(board, deepest, as_json=as_json)
        raise
    _print_lines(board, result, as_json=as_json)


def _distinct_moves(board: Board) -> list[Move]:
    """The legal moves, less those that a symmetry of the position maps to an earlier one."""
    position = board.copy(history=False)
    symmetries = [k for k in range(8) if position.transformed(k) == position]
    return [move for move in board.legal_moves() if move == min(map(move.transformed, symmetries))]


def _print_lines(board: Board, result: SearchResult, *, as_json: bool) -> None:
    from supertris._apps.cli.reviews import line_as_json

    if as_json:
        print_json(
            {
                "turn": board.turn,
                "move": None if result.move is None else str(result.move),
                "score": result.score,
                "ends_in": result.ends_in,
                "lines": [line_as_json(line) for line in result.lines],
                **{name: getattr(result, name) for name in ("depth", "nodes", "seconds")},
            }
        )
        return
    if (outcome := board.outcome()) is not None:
        typer.echo(f"{winner_text(outcome.winner)}: the game is over")
        return
    scores = [score_text(line.score, line.ends_in) for line in result.lines]
    for score, line in zip(scores, result.lines, strict=True):
        typer.echo(f"{score:>{max(map(len, scores))}}  {' '.join(map(str, line.pv))}")
    work = f"depth {result.depth}, {counted(result.nodes, 'node')} in {result.seconds:.3f} s"
    typer.echo(f"scores for {board.turn.name}; {work} ({backend_text()})", err=True)


def _review_games(
    games: Iterable[tuple[int, Record]], judge: partial[list[MoveReview]], *, as_json: bool
) -> None:
    from supertris._apps.cli.reviews import annotate, review_as_json

    def with_progress(board: Board, title: str) -> list[MoveReview]:
        plies = len(board.history)
        with progress_bar(title) as advance:
            if advance is None:
                return judge(board)
            return judge(board, on_progress=lambda done: advance(1 - (done.ply - 1) / plies))

    for shown, (number, record) in enumerate(games):
        reviews = with_progress(record.board, f"game {number}")
        if as_json:
            moves = [review_as_json(reviewed) for reviewed in reviews]
            print_json({"game": number, "tags": dict(record.tags), "moves": moves})
            continue
        with located(f"game {number}"):
            annotate(record, reviews)
            text = str(record)
        typer.echo(("\n" if shown else "") + text, nl=False)
        typer.echo(f"game {number}: {_tally(reviews)}", err=True)


def _tally(reviews: list[MoveReview]) -> str:
    def errors_of(player: Player) -> str:
        marks = [reviewed.mark for reviewed in reviews if reviewed.player is player]
        counts = [f"{marks.count(mark)} {mark}" for mark in MARK_NAMES if mark in marks]
        return f"{player.name} has {', '.join(counts) or 'no mistake'}"

    return "; ".join(map(errors_of, Player))
