"""`supertris match`."""

from typing import Annotated

import typer

from supertris._apps.cli.errors import refuse_together
from supertris._apps.cli.position import (
    EncodingOption,
    MovesOption,
    NotationOption,
    PositionOption,
    RulesOption,
    board_from,
    rules_from,
)
from supertris._base.checks import as_seed, integer_between
from supertris._base.limits import MAX_MATCH_GAMES, MAX_OPENING_MOVES, MAX_THREADS


def match(
    first: Annotated[str, typer.Argument(metavar="FIRST", help="The result is from its side.")],
    second: Annotated[str, typer.Argument(metavar="SECOND", help="Its opponent.")],
    *,
    games: Annotated[int, typer.Option(metavar="N", help="Play this many games.")] = 100,
    time: Annotated[
        str | None, typer.Option(metavar="SECONDS", help="For each move; 0.1 if no limit is given.")
    ] = None,
    nodes: Annotated[
        str | None, typer.Option(metavar="N", help="For each move; playouts for uct.")
    ] = None,
    depth: Annotated[str | None, typer.Option(metavar="N", help="For each move.")] = None,
    clock: Annotated[
        str | None,
        typer.Option(metavar="SECONDS+INC", help="For each game, and added after each move."),
    ] = None,
    rules: RulesOption = None,
    position: PositionOption = None,
    moves: MovesOption = None,
    openings: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Start from these positions or records, in turn."),
    ] = None,
    notation: NotationOption = None,
    encoding: EncodingOption = None,
    opening_moves: Annotated[
        int | None,
        typer.Option(
            metavar="N", help="Random moves that open each pair of games; 2, or 0 with --openings."
        ),
    ] = None,
    sprt: Annotated[
        str | None,
        typer.Option(
            metavar="LOW,HIGH",
            help="Stop once a sequential test can tell these Elo leads apart, or after --games.",
        ),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Repeat the openings of this seed.")
    ] = None,
    parallel: Annotated[int, typer.Option(metavar="N", help="Play this many games at once.")] = 1,
    record: Annotated[
        str | None, typer.Option(metavar="FILE", help="Add each game to this file as it ends.")
    ] = None,
    chess_tags: Annotated[
        bool,
        typer.Option(
            "--chess-tags", help="Record White, Black and 1/2-1/2, as chess rating tools need."
        ),
    ] = False,
    margin: Annotated[
        str, typer.Option(metavar="SECONDS", help="A timed move may be this late.")
    ] = "0.25",
    timeout: Annotated[
        str, typer.Option(metavar="SECONDS", help="For a program's start, or an untimed move.")
    ] = "30",
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON.")] = False,
) -> None:
    """Play two players against each other, and estimate the difference in Elo.

    \b
    A player is one of:
      engine             our engine at full strength
      level=N            our engine at a level from 1 to 10
      uct                plain UCT with random playouts
      random             uniformly random moves
      py:MODULE:FUNCTION a Python function from a Board to a move
      ugi:COMMAND        a program that speaks UGI in our notation
      ugi-fen:COMMAND    a program that speaks UGI in row FEN
      codingame:COMMAND  a CodinGame bot; the rules are then majority

    \b
    Settings of its own follow commas:
      engine,time=0.02,threads=2    uct,nodes=5000
      'ugi,name=rival,option.Hash=64:./rival --quiet'
    """
    from supertris._apps.cli.games import GameFile
    from supertris._apps.cli.match_run import read_entrants, read_openings, read_sprt, run_match
    from supertris._match.limits import read_seconds
    from supertris._match.openings import DEFAULT_OPENING_MOVES
    from supertris._match.plan import Plan
    from supertris._match.seat import Timeouts

    if chess_tags and record is None:
        raise ValueError("--chess-tags needs --record")
    if encoding is not None and openings is None:
        raise ValueError("--encoding needs --openings")
    games = integer_between("--games", games, 1, MAX_MATCH_GAMES)
    limits = {"time": time, "nodes": nodes, "depth": depth, "clock": clock}
    entrants = read_entrants(first, second, limits)
    if rules is None and any(entrant.kind == "codingame" for entrant in entrants):
        rules = "majority"
    if openings is None:
        starts, length = [board_from(rules, position, moves, notation)], DEFAULT_OPENING_MOVES
    else:
        refuse_together("--openings", {"--position": position, "--moves": moves})
        file = GameFile(openings, rules=rules, notation=notation, encoding=encoding)
        starts, length = read_openings(file, games, None if rules is None else rules_from(rules)), 0
    length = length if opening_moves is None else opening_moves
    plan = Plan(
        entrants,
        starts,
        opening_moves=integer_between("--opening-moves", length, 0, MAX_OPENING_MOVES),
        is_opening_optional=not (opening_moves or any(start.history for start in starts)),
        games=games,
        seed=as_seed(seed),
        sprt=None if sprt is None else read_sprt(sprt),
        parallel=integer_between("--parallel", parallel, 1, MAX_THREADS),
        timeouts=Timeouts(read_seconds("--margin", margin, 0), read_seconds("--timeout", timeout)),
        record=record,
        chess_tags=chess_tags,
    )
    run_match(plan, as_json=as_json)
