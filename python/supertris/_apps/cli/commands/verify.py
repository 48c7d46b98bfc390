"""`supertris verify`."""

from time import perf_counter
from typing import Annotated, NoReturn

import typer

import supertris
from supertris._apps.cli.errors import CHECK_FAILED
from supertris._apps.cli.output import backend_text, print_json, print_notice, winner_text
from supertris._apps.cli.progress import status_line


def verify(
    file: Annotated[str, typer.Argument(metavar="FILE", help="What solve --proof wrote.")],
    *,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON.")] = False,
) -> None:
    """Check a proof against every reply, with only the rules.

    It prints what is proved, or exits 1 if the proof has a hole or is damaged.
    """
    from supertris._jobs.strategy.proof_file import DamagedProofError

    began = perf_counter()
    try:
        strategy = supertris.Strategy.load(file)
    except DamagedProofError as error:
        _fail(str(error), as_json)
    try:
        with status_line("verifying"):
            strategy.verify()
    except ValueError as error:
        _fail(f"{file}: {error}", as_json)
    seconds = perf_counter() - began

    rules, position = str(strategy.board.rules), strategy.board.position()
    if as_json:
        claim = {"winner": strategy.winner, "rules": rules, "position": position}
        print_json({"verified": True, **claim, "seconds": seconds})
    else:
        typer.echo(f"verified: {winner_text(strategy.winner)} under {rules} rules from {position}")
        typer.echo(f"checked in {seconds:.3f} s ({backend_text()})", err=True)


def _fail(cause: str, as_json: bool) -> NoReturn:
    if as_json:
        print_json({"verified": False, "cause": cause})
    else:
        print_notice(f"Not verified: {cause}")
    raise typer.Exit(CHECK_FAILED)
