"""Lines in and out, whatever bytes arrive."""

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
_ENOUGH_TO_NAME_IT = 100
# It ends a line that was cut short, as a word that no command accepts.
TOO_LONG = "<too-long>"


def lines_of(stream: IO[bytes]) -> Iterator[str]:
    """Each line as soon as it is whole, without its end. A line of any length costs little."""
    while line := stream.readline(MAX_COMMAND_TEXT + 1):
        if len(line) > MAX_COMMAND_TEXT and not line.endswith(b"\n"):
            while (rest := stream.readline(MAX_COMMAND_TEXT)) and not rest.endswith(b"\n"):
                pass
            line = line[:_ENOUGH_TO_NAME_IT] + f" {TOO_LONG}".encode()
        yield line.decode(errors="replace").lstrip("\ufeff").rstrip("\r\n")


def input_lines() -> Iterator[str]:
    """Input that cannot be read, as under `nohup`, has ended."""
    if sys.stdin is not None:
        with suppress(OSError):
            yield from lines_of(sys.stdin.buffer)


def say(text: str) -> None:
    """One write a call, so that two threads' lines never mix. Ends us if nobody is listening."""
    try:
        sys.stdout.buffer.write(f"{text}\n".encode("ascii", "backslashreplace"))
        sys.stdout.buffer.flush()
    except OSError:
        os._exit(_PIPE_CLOSED)  # Any thread may find that out, while the main one waits for input.
