"""The options of every command that takes a position."""

from contextlib import suppress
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
        help="Start here: a position in any dialect, a link, a board's JSON or a record.",
    ),
]
MovesOption = Annotated[
    str | None,
    typer.Option("--moves", metavar="MOVES", help='Play these first, as in "5-3 3-5".'),
]
NotationOption = Annotated[
    str | None,
    typer.Option(
        "--notation",
        metavar="NAME",
        help="How moves are written: codingame, utttai or ultimattt. "
        "utn, fen and compass are read without it.",
    ),
]
EncodingOption = Annotated[
    str | None,
    typer.Option("--encoding", metavar="NAME", help="The file's encoding, as in cp1251."),
]


def rules_from(rules: str | None) -> Rules:
    with located("--rules"):
        return Rules() if rules is None else Rules.parse(rules)


def board_from(
    rules: str | None, position: str | None, moves: str | None, notation: str | None = None
) -> Board:
    parsed_rules = rules_from(rules)
    if notation is None:
        with suppress(ValueError):
            return _plain_board(parsed_rules, position, moves)

    from supertris.records._contents import play_moves, read_board
    from supertris.records._draft import Defaults

    with located("--notation"):
        defaults = Defaults.of(parsed_rules, notation)
    board = Board(rules=parsed_rules)
    if position is not None:
        with located("--position"):
            board = read_board(position, defaults, are_rules_stated=rules is not None)
    play_moves(board, moves or "", defaults, "--moves")
    return board


def _plain_board(rules: Rules, position: str | None, moves: str | None) -> Board:
    """A bare position and our own moves need no record reader, which is slow to import."""
    board = formats.read_position("startpos" if position is None else position, rules=rules)
    for move in (moves or "").split():
        board.push(move)
    return board
