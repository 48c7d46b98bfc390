"""What the commands' output has in common."""

import io
import sys
import warnings

import typer

import supertris
from supertris._base.checks import printable


def prepare_streams() -> None:
    """Files and pipes get UTF-8 on every platform. A terminal gets what it can show."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="replace")
    warnings.showwarning = lambda message, *_: print_notice(f"Warning: {message}")


def print_notice(text: str) -> None:
    """Prints on standard error. A file's name or a user's text in it cannot drive the terminal."""
    # `sys.stderr` is looked up each time, because a progress bar redirects it to above itself.
    if sys.stderr is not None:
        print(printable(text), file=sys.stderr, flush=True)


def backend_text() -> str:
    if supertris.BACKEND == "python":
        return "python backend"
    return f"{supertris.BACKEND} backend, {supertris.ISA}"


def print_json(fields: dict[str, object]) -> None:
    """Prints one line of JSON, adding the backend and the instruction set."""
    import json

    typer.echo(json.dumps({**fields, "backend": supertris.BACKEND, "isa": supertris.ISA}))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def winner_text(winner: supertris.Player | None) -> str:
    return "draw" if winner is None else f"{winner.name} wins"
