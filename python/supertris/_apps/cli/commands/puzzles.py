"""`supertris puzzles`."""

from collections import Counter
from typing import Annotated

import typer

from supertris._apps.cli.errors import CHECK_FAILED
from supertris._apps.cli.files import require_file_for
from supertris._apps.cli.output import counted
from supertris._apps.cli.position import EncodingOption, NotationOption, RulesOption, rules_from
from supertris._apps.cli.progress import status_line
from supertris._base.checks import as_seed


def puzzles(
    file: Annotated[
        str | None,
        typer.Argument(metavar="[FILE]", help="Games or positions; - is standard input."),
    ] = None,
    *,
    rules: RulesOption = None,
    count: Annotated[int, typer.Option(metavar="N", help="Find this many.")] = 10,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Repeat the puzzles of this seed.")
    ] = None,
    notation: NotationOption = None,
    encoding: EncodingOption = None,
    skip_bad: Annotated[
        bool, typer.Option("--skip-bad", help="Report the file's bad games, and go on.")
    ] = False,
) -> None:
    """Find puzzles in a file's games, or in random ones, and print them as records.

    A puzzle is a win in one to five moves, with exactly one fastest move at each of the solver's
    turns. The lengths come in turn. Each record has the solution against the longest defence.
    """
    from supertris._apps.cli.games import GameFile
    from supertris._jobs.puzzles import length_of, new_puzzles, puzzles_in
    from supertris.records import Record

    if count < 1:
        raise ValueError("--count must be at least 1")
    seed = as_seed(seed)
    if file is None:
        require_file_for({"--notation": notation, "--encoding": encoding, "--skip-bad": skip_bad})
        found = new_puzzles(rules_from(rules), seed)
    else:
        games = GameFile(file, rules=rules, notation=notation, encoding=encoding, skip_bad=skip_bad)
        found = puzzles_in([record.board for _, record in games], seed)

    lengths: Counter[int] = Counter()
    for number in range(1, count + 1):
        with status_line(f"looking for puzzle {number:,} of {count:,}"):
            puzzle = next(found, None)
        if puzzle is None:
            typer.echo(f"{'The file has' if file else 'Random games gave'} no more.", err=True)
            break
        lengths[length_of(puzzle)] += 1
        typer.echo(("\n" if number > 1 else "") + str(Record(puzzle)), nl=False)

    tally = "".join(f"; win in {length}: {lengths[length]:,}" for length in sorted(lengths))
    typer.echo(f"{counted(lengths.total(), 'puzzle')} with seed {seed}{tally}", err=True)
    if not lengths:
        raise typer.Exit(CHECK_FAILED)
