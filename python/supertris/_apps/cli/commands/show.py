"""`supertris show`."""

import sys
from collections.abc import Callable
from itertools import islice
from typing import Annotated

import typer

from supertris import Board, formats
from supertris._apps.cli.errors import located, refuse_together
from supertris._apps.cli.files import require_file_for
from supertris._apps.cli.position import (
    EncodingOption,
    MovesOption,
    NotationOption,
    PositionOption,
    RulesOption,
    board_from,
)


def show(
    file: Annotated[
        str | None,
        typer.Argument(metavar="[FILE]", help="Games or positions; - is standard input."),
    ] = None,
    *,
    rules: RulesOption = None,
    position: PositionOption = None,
    moves: MovesOption = None,
    notation: NotationOption = None,
    encoding: EncodingOption = None,
    counts: Annotated[
        bool, typer.Option("--counts", help="Add each player's marks per row and column.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print each game as JSON.")] = False,
    svg: Annotated[bool, typer.Option("--svg", help="Print an SVG picture of one game.")] = False,
    png: Annotated[
        bool, typer.Option("--png", help="Write a PNG picture of one game to standard output.")
    ] = False,
    dialect: Annotated[
        str | None,
        typer.Option(
            "--dialect",
            metavar="NAME",
            help=f"Print the position as text: {', '.join(formats.DIALECTS)}.",
        ),
    ] = None,
    skip_bad: Annotated[
        bool, typer.Option("--skip-bad", help="Report the file's bad games, and go on.")
    ] = False,
) -> None:
    """Draw a position, or the last position of each game in a file."""
    draw = _drawing(counts=counts, as_json=as_json, svg=svg, png=png, dialect=dialect)
    if file is None:
        require_file_for({"--skip-bad": skip_bad, "--encoding": encoding})
        _write(draw(board_from(rules, position, moves, notation)))
        return
    refuse_together("a file", {"--position": position, "--moves": moves})

    from supertris._apps.cli.games import GameFile, heading

    games = iter(
        GameFile(file, rules=rules, notation=notation, encoding=encoding, skip_bad=skip_bad)
    )
    if svg or png:
        first = list(islice(games, 2))
        if len(first) > 1:
            raise ValueError(f"{'--svg' if svg else '--png'} draws one game, and the file has more")
        games = iter(first)
    is_diagram = not (as_json or svg or png or dialect)
    for shown, (number, record) in enumerate(games):
        with located(f"game {number}"):
            drawing = draw(record.board)
        if is_diagram:
            typer.echo(("\n" if shown else "") + heading(number, record))
        _write(drawing)


def _write(drawing: str | bytes) -> None:
    if isinstance(drawing, bytes):
        typer.echo(drawing, nl=False)
    else:
        typer.echo(drawing.rstrip("\n"))


def _drawing(
    *, counts: bool, as_json: bool, svg: bool, png: bool, dialect: str | None
) -> Callable[[Board], str | bytes]:
    if png:
        refuse_together("--png", {"--svg": svg, "--json": as_json, "--dialect": dialect})
        if sys.stdout.isatty():
            raise ValueError("--png writes binary data: send it to a file, as in --png > board.png")
        return lambda board: board.png(counts=counts)
    if as_json:
        refuse_together("--json", {"--svg": svg, "--counts": counts, "--dialect": dialect})
        return Board.to_json
    if dialect is not None:
        refuse_together("--dialect", {"--svg": svg, "--counts": counts})
        formats.write_position(Board(), dialect)  # A misspelt name is no game's fault.
        return lambda board: formats.write_position(board, dialect)
    return lambda board: board.svg(counts=counts) if svg else board.diagram(counts=counts)
