"""The options of every command that takes a position."""

from typing import Annotated

import typer

from supertris import Board, Rules, formats
from supertris._apps.cli.errors import located
from supertris._values.rules import OPTIONS

RulesOption = Annotated[
    str | None,
    typer.Option(
        "--rules",
        metavar="RULES",
        help="classic (the default), ultra, or options joined by +: "
        + ", ".join(option.word + "[=N]" * bool(option.highest) for option in OPTIONS)
        + ".",
    ),
]
PositionOption = Annotated[
    str | None,
    typer.Option(
        "--position",
        metavar="TEXT",
        help="Start here: a position in our notation, or in any other dialect.",
    ),
]
MovesOption = Annotated[
    str | None,
    typer.Option("--moves", metavar="MOVES", help='Play these first, as in "5-3 3-5".'),
]


def board_from(rules: str | None, position: str | None, moves: str | None) -> Board:
    with located("--rules"):
        parsed_rules = Rules() if rules is None else Rules.parse(rules)
    with located("--position"):
        board = (
            Board(rules=parsed_rules)
            if position is None
            else formats.read_position(position, rules=parsed_rules)
        )
    for number, move in enumerate((moves or "").replace(",", " ").split(), 1):
        with located(f"--moves, move {number}"):
            board.push(move)
    return board
