"""Opening the files that commands read."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from supertris._apps.cli.errors import located
from supertris._apps.cli.standard_input import open_standard_input


@contextmanager
def open_input(path: str) -> Iterator[io.BufferedReader]:
    """A file, or standard input for `-`. Errors in its contents are given its name."""
    piped = path == "-"
    with (
        open_standard_input() if piped else Path(path).open("rb") as stream,
        located("standard input" if piped else path),
    ):
        yield stream
