"""Standard input that Ctrl-C always interrupts.

Python checks for signals before a read, and when one interrupts the read. A signal that arrives
between the check and the read is missed until the read returns, which on a silent pipe is never.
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
    _has_ended = False  # A terminal reports the end once for each Ctrl-D, and readers ask again.

    def readinto(self, buffer: WriteableBuffer, /) -> int | None:
        if self._has_ended:
            return 0
        while not select.select([self], [], [], _POLL_SECONDS)[0]:
            os.read(self.fileno(), 0)  # Fails if it is open only for writing, and never ready.
        size = super().readinto(buffer)
        self._has_ended = size == 0
        return size


def open_standard_input() -> io.BufferedReader:
    if os.name != "posix":  # Windows can select only sockets.
        return open(_DESCRIPTOR, "rb", closefd=False)
    return io.BufferedReader(_PolledFile(_DESCRIPTOR, closefd=False))


def make_stdin_interruptible() -> None:
    """Leaves alone a stream that a caller has put in its place."""
    plain = sys.__stdin__
    if os.name == "posix" and plain is not None and sys.stdin is plain:
        sys.stdin = io.TextIOWrapper(open_standard_input(), plain.encoding, plain.errors, "\n")
