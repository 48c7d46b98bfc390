"""`supertris play`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

import supertris
from supertris import Board, Player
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
from supertris._apps.cli.progress import status_line

if TYPE_CHECKING:
    from supertris._apps.cli.games import GameFile
    from supertris.records import Record

_WHO = "person, engine, or a level from 1 to 10"


def play(
    file: Annotated[
        str | None,
        typer.Argument(metavar="[FILE]", help="A record or a position to resume."),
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
    notation: NotationOption = None,
    encoding: EncodingOption = None,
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
    strategy: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Try to beat the strategy that solve --proof wrote."),
    ] = None,
) -> None:
    """Play in the terminal."""
    from supertris._apps.cli.games import GameFile
    from supertris._apps.terminal.game import Game
    from supertris._apps.terminal.players import choose_levels, require_on_course, sides_against
    from supertris._apps.terminal.session import Session
    from supertris.records import Record

    if strategy is not None:
        refuse_together("--strategy", {"--first": first, "--level": level})
    proof = None if strategy is None else supertris.Strategy.load(strategy)
    if file is None:
        if proof is not None:
            rules, position = rules or str(proof.board.rules), position or proof.board.position()
        require_file_for({"--game": game, "--encoding": encoding})
        board = board_from(rules, _start(position, first), moves, notation)
        record, own_file = Record(board), None
    else:
        refuse_together("a file", {"--position": position, "--moves": moves, "--first": first})
        games = GameFile(file, rules=rules, notation=notation, encoding=encoding)
        record, own_file = _chosen_game(games, game)
    options = {Player.X: x, Player.O: o}
    if proof is None:
        levels = choose_levels(options, level, record.tags)
    else:
        levels = sides_against(proof, options, record.tags)
        with located(str(strategy)), status_line("verifying the strategy"):
            proof.verify()
            require_on_course(proof, record.board, levels)
    Session(Game(record, levels, own_file, strategy), proof, seed=seed, shows_counts=counts).run()


def _start(position: str | None, first: str | None) -> str | None:
    if first is None:
        return position
    refuse_together("--first", {"--position": position})
    with located("--first"):
        return Board(first=first).position()


def _chosen_game(games: GameFile, wanted: int | None) -> tuple[Record, str | None]:
    """The game, and its file if saving there would lose nothing."""
    if games.path == "-":
        raise ValueError("play reads your moves from standard input, so the record must be a file")
    chosen, number = None, 0
    for number, record in games:
        if wanted in (None, number):
            chosen = record
    if chosen is None:
        raise ValueError(f"--game must be from 1 to {number}, the games in {games.path}")
    return chosen, games.path if number == 1 and games.may_be_rewritten else None
