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


def require_file_for(options: dict[str, object]) -> None:
    """Refuses the first of `options` that was given, since there is no file."""
    for name, value in options.items():
        if value is not None and value is not False:
            raise ValueError(f"{name} needs a file")
