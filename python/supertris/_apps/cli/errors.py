"""How every command fails. A command raises `ValueError` for bad input, as the library does."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

import typer
from typer.core import TyperCommand, TyperGroup

from supertris._apps.cli.output import print_notice
from supertris._base.checks import printable
from supertris._base.extras import MissingExtraError

CHECK_FAILED = 1
BAD_INPUT = 2
_PIPE_CLOSED = 141  # As shells report SIGPIPE.


class Group(TyperGroup):
    """The `supertris` command itself."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        with _printable_usage_errors():
            return super().parse_args(ctx, args)


class Command(TyperCommand):
    """Turns bad input into one message and an exit status."""

    # The context's class is Click's or Typer's own, depending on Typer's version.
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        try:
            with _printable_usage_errors():
                return super().parse_args(ctx, args)
        except Exception as error:
            # The parser takes the -1 of `perft -1` for an unknown option.
            if getattr(error, "option_name", "")[1:].isdigit():
                _refuse(f"{self.name} takes no negative number")
            raise

    def invoke(self, ctx: Any) -> object:
        try:
            return super().invoke(ctx)
        except MemoryError:
            _refuse("out of memory: the system allows this process less than the job needs")
        except OSError as error:
            _discard_output()
            if _is_closed_pipe(error):
                raise typer.Exit(_PIPE_CLOSED) from None
            cause = error.strerror or str(error)
            _refuse(f"{error.filename}: {cause}" if error.filename else cause)
        except (ValueError, OverflowError, MissingExtraError) as error:
            _refuse(str(error))


@contextmanager
def located(place: str) -> Iterator[None]:
    """Starts the message of any bad input with the place where it was found."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{place}: {error}") from None


def refuse_together(option: str, others: dict[str, object]) -> None:
    """Refuses the first of `others` that was given, since `option` would ignore it."""
    for name, value in others.items():
        if value is not None and value is not False:
            raise ValueError(f"{option} cannot be used with {name}")


@contextmanager
def _printable_usage_errors() -> Iterator[None]:
    """The parser repeats an unknown option or a spare argument as it was typed."""
    try:
        yield
    except Exception as error:
        if hasattr(error, "message"):
            error.message = printable(error.message)
        raise


def _is_closed_pipe(error: OSError) -> bool:
    """Windows reports one as an invalid argument, which unlike a bad path names no file."""
    is_windows_form = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return is_windows_form or isinstance(error, BrokenPipeError)


def _refuse(message: str) -> NoReturn:
    print_notice(f"Error: {message}")
    raise typer.Exit(BAD_INPUT)


def _discard_output() -> None:
    """If standard output is what failed, Python would fail on it again as it exits."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
