"""`supertris solve`."""

from time import perf_counter
from typing import Annotated

import typer

import supertris
from supertris._apps.cli.errors import CHECK_FAILED
from supertris._apps.cli.output import backend_text, counted, print_json, winner_text
from supertris._apps.cli.parts import CheckpointOption, SchedulerOption, executor_at
from supertris._apps.cli.position import (
    MovesOption,
    NotationOption,
    PositionOption,
    RulesOption,
    board_from,
)
from supertris._apps.cli.progress import status_line
from supertris._jobs.solve import DEFAULT_HASH_MB


def solve(
    *,
    rules: RulesOption = None,
    position: PositionOption = None,
    moves: MovesOption = None,
    notation: NotationOption = None,
    time: Annotated[
        float | None,
        typer.Option(metavar="SECONDS", help="Give up after this long; never by default."),
    ] = None,
    nodes: Annotated[
        int | None, typer.Option(metavar="N", help="Give up after about this many nodes.")
    ] = None,
    threads: Annotated[int, typer.Option(metavar="N", help="Search on this many threads.")] = 1,
    hash_mb: Annotated[
        int, typer.Option("--hash", metavar="MB", help="The size of the table.")
    ] = DEFAULT_HASH_MB,
    checkpoint: CheckpointOption = None,
    scheduler: SchedulerOption = None,
    proof: Annotated[
        str | None, typer.Option(metavar="FILE", help="Write the strategy here, for verify.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON.")] = False,
) -> None:
    """Prove who wins with best play, and give a move that achieves it.

    It prints a line such as "X wins: play 5-3", or "unknown" if the time or the nodes run out.
    """
    board = board_from(rules, position, moves, notation)
    with executor_at(scheduler) as executor, status_line("solving") as show:
        began = perf_counter()
        solution = supertris.solve(
            board,
            time=time,
            hash_mb=hash_mb,
            threads=threads,
            nodes=nodes,
            checkpoint=checkpoint,
            executor=executor,
            on_progress=lambda so_far: show(f"solving: {counted(so_far.nodes, 'node')}"),
            proof=proof,
        )
        seconds = perf_counter() - began

    if as_json:
        print_json(
            {
                "solved": solution is not None,
                "winner": solution and solution.winner,
                "move": str(solution.move) if solution and solution.move else None,
                "nodes": solution and solution.nodes,
                "seconds": seconds,
            }
        )
    elif solution is None:
        typer.echo("unknown")
        typer.echo(f"no proof in {seconds:.3f} s ({backend_text()})", err=True)
    else:
        how = "the game is over" if solution.move is None else f"play {solution.move}"
        typer.echo(f"{winner_text(solution.winner)}: {how}")
        work = f"{counted(solution.nodes, 'node')} in {seconds:.3f} s"
        typer.echo(f"{work} ({backend_text()})", err=True)
    if solution is None:
        raise typer.Exit(CHECK_FAILED)
