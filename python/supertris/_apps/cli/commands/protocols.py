"""`supertris ugi` and `supertris codingame`. Valid calls go through `quick_start` instead."""

from typing import Annotated

import typer

from supertris._apps.cli.position import RulesOption
from supertris._protocols.codingame import DEFAULT_SECONDS, CodinGameBot
from supertris._protocols.streams import input_lines

_LevelOption = Annotated[
    int | None, typer.Option(metavar="N", help="Play at a level from 1 to 10, not full strength.")
]


def ugi(
    *,
    rules: RulesOption = None,
    level: _LevelOption = None,
    notation: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="supertris or utn (the default), or fen for row FEN."),
    ] = None,
) -> None:
    """Run the engine over the Universal Game Interface, on standard input and output."""
    from supertris._protocols.ugi import UgiServer

    UgiServer(rules, level, notation).serve(input_lines())


def codingame(
    *,
    level: _LevelOption = None,
    time: Annotated[
        float, typer.Option(metavar="SECONDS", help="Think this long a move.")
    ] = DEFAULT_SECONDS,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Choose between equal moves by this seed.")
    ] = None,
) -> None:
    """Run the engine as a CodinGame bot, on standard input and output."""
    CodinGameBot(level, time, seed).serve(input_lines())
