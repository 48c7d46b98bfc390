"""Reading and writing lines. Input may be of any length, and need not be valid UTF-8."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import suppress

from supertris._base.limits import MAX_COMMAND_TEXT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO

_PIPE_CLOSED = 141  # As shells report SIGPIPE.
_KEPT_OF_A_LONG_LINE = 100
# Marks the end of a line that was truncated. No command accepts this word.
TOO_LONG = "<too-long>"


def lines_of(stream: IO[bytes]) -> Iterator[str]:
    """Yields each line as it arrives, without its line break. An overlong one is truncated."""
    while line := stream.readline(MAX_COMMAND_TEXT + 1):
        if len(line) > MAX_COMMAND_TEXT and not line.endswith(b"\n"):
            while (rest := stream.readline(MAX_COMMAND_TEXT)) and not rest.endswith(b"\n"):
                pass
            line = line[:_KEPT_OF_A_LONG_LINE] + f" {TOO_LONG}".encode()
        yield line.decode(errors="replace").lstrip("\ufeff").rstrip("\r\n")


def input_lines() -> Iterator[str]:
    """The lines of standard input. If it cannot be read, as under `nohup`, there are none."""
    if sys.stdin is not None:
        with suppress(OSError):
            yield from lines_of(sys.stdin.buffer)


def say(text: str) -> None:
    """Writes a line in one call, so that threads' lines never mix. Exits if the pipe is closed."""
    try:
        sys.stdout.buffer.write(f"{text}\n".encode("ascii", "backslashreplace"))
        sys.stdout.buffer.flush()
    except OSError:
        os._exit(_PIPE_CLOSED)  # Any thread may find that out, while the main one waits for input.
