"""Starts the `supertris` command. It stands outside the package, so that it can report a failed
import of the package, such as a misspelt SUPERTRIS_ISA, as the command reports other bad input."""

import sys


def main() -> None:
    try:
        from supertris._apps import cli
    except ImportError as error:
        sys.stderr.write(f"Error: {error}\n")
        sys.exit(2)
    cli.main()
