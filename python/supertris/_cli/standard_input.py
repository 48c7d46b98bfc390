"""Standard input that Ctrl-C always interrupts.

Python looks for a signal before a read, and when one cuts a read short. A signal that comes between
the look and the read goes unseen until the read returns, which on a silent pipe is never.
"""

from __future__ import annotations

import io
import os
import select
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

_DESCRIPTOR = 0
_POLL_SECONDS = 0.1


class _PolledFile(io.FileIO):
    def readinto(self, buffer: WriteableBuffer, /) -> int | None:
        # Windows can select only sockets.
        while os.name == "posix" and not select.select([self], [], [], _POLL_SECONDS)[0]:
            pass
        return super().readinto(buffer)


def open_standard_input() -> io.BufferedReader:
    return io.BufferedReader(_PolledFile(_DESCRIPTOR, closefd=False))


def make_stdin_interruptible() -> None:
    """Leaves alone a stream that a caller has put in its place."""
    plain = sys.__stdin__
    if os.name == "posix" and plain is not None and sys.stdin is plain:
        sys.stdin = io.TextIOWrapper(open_standard_input(), plain.encoding, plain.errors, "\n")
