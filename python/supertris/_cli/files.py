"""Opening the files that commands read."""

import io
from collections.abc import Iterator
from contextlib import contextmanager

from supertris._cli.errors import located

_STANDARD_INPUT = 0


@contextmanager
def open_input(path: str) -> Iterator[io.BufferedReader]:
    """A file, or standard input for `-`. Errors in its contents are given its name."""
    piped = path == "-"
    with (
        open(_STANDARD_INPUT if piped else path, "rb", closefd=not piped) as stream,
        located("standard input" if piped else path),
    ):
        yield stream
