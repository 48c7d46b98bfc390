"""`supertris playouts`."""

from collections.abc import Callable
from functools import partial
from time import perf_counter
from typing import Annotated

import typer

import supertris
from supertris import PlayoutResult
from supertris._apps.cli.output import backend_text, counted, print_json
from supertris._apps.cli.position import (
    MovesOption,
    NotationOption,
    PositionOption,
    RulesOption,
    board_from,
)
from supertris._apps.cli.progress import progress_bar
from supertris._base.statistics import wilson_interval

_DEFAULT_GAMES = 1_000_000 if supertris.BACKEND == "native" else 10_000
_DEFAULTS = "a million, or 10,000 on the pure-Python backend"


def playouts(
    games: Annotated[
        int, typer.Argument(metavar="GAMES", help="The number of games.", show_default=_DEFAULTS)
    ] = _DEFAULT_GAMES,
    *,
    rules: RulesOption = None,
    position: PositionOption = None,
    moves: MovesOption = None,
    notation: NotationOption = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Repeat the games of this seed.")
    ] = None,
    threads: Annotated[int, typer.Option(metavar="N", help="Play on this many threads.")] = 1,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON.")] = False,
) -> None:
    """Play GAMES random games to their end, and count the results."""
    board = board_from(rules, position, moves, notation)
    with progress_bar("playouts") as advance:
        on_progress = partial(_show_fraction, advance, games) if advance and games else None
        began = perf_counter()
        result = supertris.playouts(
            board, games, seed=seed, threads=threads, on_progress=on_progress
        )
        seconds = perf_counter() - began

    if as_json:
        names = ("games", "x_wins", "o_wins", "draws", "plies", "seed")
        print_json({name: getattr(result, name) for name in names} | {"seconds": seconds})
        return
    _print_table(result)
    summary = f"{counted(games, 'game')} with seed {result.seed} in {seconds:.3f} s"
    typer.echo(f"{summary} ({backend_text()})", err=True)


def _show_fraction(advance: Callable[[float], None], games: int, so_far: PlayoutResult) -> None:
    advance(so_far.games / games)


def _print_table(result: PlayoutResult) -> None:
    games = result.games
    width = len(f"{max(games, result.plies):,}")
    counts = {"X wins": result.x_wins, "O wins": result.o_wins, "draws": result.draws}
    for name, number in counts.items():
        share = ""
        if games:
            low, high = wilson_interval(number, games)
            share = f"  {number / games:8.3%}  (95% interval {low:.3%} to {high:.3%})"
        typer.echo(f"{name:6}  {number:{width},}{share}")
    length = f"  {result.plies / games:7.3f} a game" if games else ""
    typer.echo(f"{'moves':6}  {result.plies:{width},}{length}")
