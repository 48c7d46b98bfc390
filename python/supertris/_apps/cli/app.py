"""The list of commands, and the options that come before one."""

from typing import Annotated

import typer

import supertris
from supertris._apps.cli.commands.analyse import analyse
from supertris._apps.cli.commands.match import match
from supertris._apps.cli.commands.perft import perft
from supertris._apps.cli.commands.play import play
from supertris._apps.cli.commands.playouts import playouts
from supertris._apps.cli.commands.protocols import codingame, ugi
from supertris._apps.cli.commands.puzzles import puzzles
from supertris._apps.cli.commands.serve import serve
from supertris._apps.cli.commands.show import show
from supertris._apps.cli.commands.solve import solve
from supertris._apps.cli.commands.verify import verify
from supertris._apps.cli.errors import Command, Group
from supertris._apps.cli.output import backend_text

_COMMANDS = (
    play, serve, puzzles, perft, playouts, solve, verify, analyse, show, match, ugi, codingame,
)  # fmt: skip

app = typer.Typer(
    cls=Group,
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # Plain help and errors load no Rich, and read the same in a log.
    context_settings={"help_option_names": ["-h", "--help"]},
)
for _command in _COMMANDS:
    app.command(cls=Command)(_command)


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"supertris {supertris.__version__} ({backend_text()})")
        raise typer.Exit


@app.callback()
def _before_any_command(
    _version: Annotated[
        bool,
        typer.Option(
            "--version",
            callback=_print_version,
            is_eager=True,
            help="Print the version, the backend and the instruction set.",
        ),
    ] = False,
) -> None:
    """Super (Ultimate) Tic-Tac-Toe, under the classic rules and many others."""
