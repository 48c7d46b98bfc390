"""`supertris show`."""

from typing import Annotated

import typer

from supertris._cli.errors import refuse_together
from supertris._cli.position import MovesOption, PositionOption, RulesOption, board_from


def show(
    *,
    rules: RulesOption = None,
    position: PositionOption = None,
    moves: MovesOption = None,
    counts: Annotated[
        bool, typer.Option("--counts", help="Add each player's marks per row and column.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the game as JSON.")] = False,
    svg: Annotated[bool, typer.Option("--svg", help="Print an SVG picture.")] = False,
) -> None:
    """Draw a position."""
    board = board_from(rules, position, moves)
    if as_json:
        refuse_together("--json", {"--svg": svg, "--counts": counts})
        text = board.to_json()
    else:
        text = board.svg(counts=counts) if svg else board.diagram(counts=counts)
    typer.echo(text.rstrip("\n"))
