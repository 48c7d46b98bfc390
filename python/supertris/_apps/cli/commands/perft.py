"""`supertris perft`."""

from collections.abc import Callable
from functools import partial
from time import perf_counter
from typing import TYPE_CHECKING, Annotated, TypedDict

import typer

import supertris
from supertris import Board, PerftProgress
from supertris._apps.cli.errors import CHECK_FAILED, refuse_together
from supertris._apps.cli.output import backend_text, counted, print_json
from supertris._apps.cli.parts import CheckpointOption, SchedulerOption, executor_at
from supertris._apps.cli.position import (
    MovesOption,
    NotationOption,
    PositionOption,
    RulesOption,
    board_from,
)
from supertris._apps.cli.progress import progress_bar

if TYPE_CHECKING:
    from concurrent.futures import Executor

_USUAL_MEMORY_MB = 1024


class _Method(TypedDict):
    """How to count: the keywords that `perft` and `divide` share."""

    threads: int
    hash_mb: int
    bulk: bool
    checkpoint: str | None
    executor: "Executor | None"


def perft(
    depth: Annotated[
        int | None, typer.Argument(metavar="DEPTH", help="The number of moves in a sequence.")
    ] = None,
    *,
    rules: RulesOption = None,
    position: PositionOption = None,
    moves: MovesOption = None,
    notation: NotationOption = None,
    threads: Annotated[int, typer.Option(metavar="N", help="Count on this many threads.")] = 1,
    hash_mb: Annotated[
        int,
        typer.Option(
            "--hash", metavar="MB", help="Count mirrored and transposed positions once, in a table."
        ),
    ] = 0,
    no_bulk: Annotated[
        bool, typer.Option("--no-bulk", help="Really play every last move.")
    ] = False,
    divide: Annotated[bool, typer.Option("--divide", help="Split by the first move.")] = False,
    distinct: Annotated[
        bool, typer.Option("--distinct", help="Count different positions, not sequences.")
    ] = False,
    symmetry: Annotated[
        bool, typer.Option("--symmetry", help="With --distinct, count a position's images once.")
    ] = False,
    memory_mb: Annotated[
        int | None,
        typer.Option(
            "--memory",
            metavar="MB",
            help=f"With --distinct, the most memory to use; {_USUAL_MEMORY_MB} by default.",
        ),
    ] = None,
    checkpoint: CheckpointOption = None,
    scheduler: SchedulerOption = None,
    suite: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Check a file of counts; - is standard input."),
    ] = None,
    max_nodes: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="With --suite, skip counts above N.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON.")] = False,
) -> None:
    """Count the legal move sequences of DEPTH moves, or the positions that they reach."""
    method = _Method(
        threads=threads, hash_mb=hash_mb, bulk=not no_bulk, checkpoint=checkpoint, executor=None
    )
    if distinct:
        refuse_together("--distinct", {"--divide": divide, "--suite": suite, "--no-bulk": no_bulk})
        refuse_together("--distinct", {"--checkpoint": checkpoint, "--scheduler": scheduler})
        refuse_together("--distinct", {"--hash; its limit is --memory": hash_mb != 0})
    elif symmetry or memory_mb is not None:
        raise ValueError(f"{'--symmetry' if symmetry else '--memory'} needs --distinct")
    if suite is not None:
        position_options = {"--rules": rules, "--position": position, "--moves": moves}
        refuse_together("--suite", {"a depth": depth, "--divide": divide, **position_options})
        refuse_together("--suite", {"--checkpoint": checkpoint, "--scheduler": scheduler})
        refuse_together("--suite", {"--notation": notation})
        _check_suite(suite, max_nodes, method, as_json)
    elif depth is None:
        raise ValueError("give a depth, as in `supertris perft 6`, or --suite FILE")
    elif max_nodes is not None:
        raise ValueError("--max-nodes needs --suite")
    elif distinct:
        board = board_from(rules, position, moves, notation)
        _count_positions(board, depth, symmetry, memory_mb, threads, as_json)
    else:
        board = board_from(rules, position, moves, notation)
        with executor_at(scheduler) as executor:
            _count(board, depth, divide, {**method, "executor": executor}, as_json)


def _count(board: Board, depth: int, divide: bool, method: _Method, as_json: bool) -> None:
    by_move = {}
    with progress_bar(f"perft {depth}") as advance:
        on_progress = partial(_show_fraction, advance) if advance else None
        began = perf_counter()
        if divide:
            by_move = supertris.divide(board, depth, on_progress=on_progress, **method)
            nodes = sum(by_move.values())
        else:
            nodes = supertris.perft(board, depth, on_progress=on_progress, **method)
        seconds = perf_counter() - began

    if as_json:
        fields: dict[str, object] = {"depth": depth, "nodes": nodes, "seconds": seconds}
        if divide:
            fields["divide"] = {str(move): count for move, count in by_move.items()}
        print_json(fields)
        return
    for line in [f"{move}: {count}" for move, count in by_move.items()] if divide else [nodes]:
        typer.echo(line)
    typer.echo(f"perft {depth} = {nodes:,} in {seconds:.3f} s ({backend_text()})", err=True)


def _count_positions(
    board: Board, depth: int, symmetry: bool, memory_mb: int | None, threads: int, as_json: bool
) -> None:
    with progress_bar(f"positions at depth {depth}") as advance:
        began = perf_counter()
        nodes = supertris.count_positions(
            board,
            depth,
            symmetry=symmetry,
            memory_mb=_USUAL_MEMORY_MB if memory_mb is None else memory_mb,
            threads=threads,
            on_progress=partial(_show_fraction, advance) if advance else None,
        )
        seconds = perf_counter() - began

    if as_json:
        print_json({"depth": depth, "nodes": nodes, "seconds": seconds})
        return
    typer.echo(nodes)
    found = counted(nodes, "position") + (" up to symmetry" if symmetry else "")
    typer.echo(f"{found} at depth {depth} in {seconds:.3f} s ({backend_text()})", err=True)


def _show_fraction(advance: Callable[[float], None], progress: PerftProgress) -> None:
    advance(progress.fraction)


def _check_suite(path: str, max_nodes: int | None, method: _Method, as_json: bool) -> None:
    from supertris._apps.cli.suite import find_mismatches, read_suite, within

    whole = read_suite(path)
    cases = whole if max_nodes is None else within(whole, max_nodes)
    began = perf_counter()
    with progress_bar("suite") as advance:
        checked, mismatches = find_mismatches(cases, partial(supertris.perft, **method), advance)
    seconds = perf_counter() - began
    skipped = sum(len(case.counts) for case in whole) - checked

    if as_json:
        found = [mismatch._asdict() for mismatch in mismatches]
        print_json(
            {"checked": checked, "skipped": skipped, "mismatches": found, "seconds": seconds}
        )
    else:
        for line, depth, expected, nodes in mismatches:
            typer.echo(
                f"line {line}, depth {depth}: the suite has {expected}, the count is {nodes}"
            )
        typer.echo(
            f"{counted(checked, 'count')} checked in {counted(len(cases), 'position')}: "
            f"{len(mismatches):,} wrong, {skipped:,} skipped ({backend_text()})"
        )
    if mismatches:
        raise typer.Exit(CHECK_FAILED)
