"""`supertris play`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from supertris import Board, Player
from supertris._apps.cli.errors import located, refuse_together
from supertris._apps.cli.position import MovesOption, PositionOption, RulesOption, board_from

if TYPE_CHECKING:
    from supertris.records import Record

_WHO = "person, engine, or a level from 1 to 10"


def play(
    file: Annotated[
        str | None, typer.Argument(metavar="[FILE]", help="A record to resume.")
    ] = None,
    *,
    x: Annotated[
        str | None, typer.Option("--x", metavar="WHO", help=f"{_WHO}; a person by default.")
    ] = None,
    o: Annotated[
        str | None, typer.Option("--o", metavar="WHO", help=f"{_WHO}; the engine by default.")
    ] = None,
    level: Annotated[
        int | None,
        typer.Option(metavar="N", help="The engine's level, from 1 to 10; 5 by default."),
    ] = None,
    first: Annotated[
        str | None, typer.Option(metavar="x|o", help="Who starts; X by default.")
    ] = None,
    rules: RulesOption = None,
    position: PositionOption = None,
    moves: MovesOption = None,
    game: Annotated[
        int | None,
        typer.Option(metavar="N", help="Which of the file's games; the last by default."),
    ] = None,
    counts: Annotated[
        bool, typer.Option("--counts", help="Show each player's marks per row and column.")
    ] = False,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Makes the engine's play repeatable.")
    ] = None,
) -> None:
    """Play in the terminal."""
    from supertris._apps.terminal.game import Game
    from supertris._apps.terminal.players import choose_levels
    from supertris._apps.terminal.session import Session
    from supertris.records import Record

    if file is None:
        if game is not None:
            raise ValueError("--game needs a file")
        record, own_file = Record(board_from(rules, _start(position, first), moves)), None
    else:
        refuse_together("a file", {"--position": position, "--moves": moves, "--first": first})
        record, is_alone = _chosen_game(file, rules, game)
        own_file = file if is_alone else None
    levels = choose_levels({Player.X: x, Player.O: o}, level, record.tags)
    Session(Game(record, levels, own_file), seed=seed, shows_counts=counts).run()


def _start(position: str | None, first: str | None) -> str | None:
    if first is None:
        return position
    refuse_together("--first", {"--position": position})
    with located("--first"):
        return Board(first=first).position()


def _chosen_game(file: str, rules: str | None, wanted: int | None) -> tuple[Record, bool]:
    """The game, and whether it is the file's only one."""
    from supertris._apps.cli.games import numbered_games

    if file == "-":
        raise ValueError("play reads your moves from standard input, so the record must be a file")
    chosen, number = None, 0
    for number, record in numbered_games(file, board_from(rules, None, None).rules, skip_bad=False):
        if wanted in (None, number):
            chosen = record
    if chosen is None:
        raise ValueError(f"--game must be from 1 to {number}, the games in {file}")
    return chosen, number == 1
