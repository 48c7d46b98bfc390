"""The checkpoint file. docs/counting/counting.md specifies it.

Each line states the count after some moves, under a checksum that ties it to the header. No line
depends on another, so lines may be lost, repeated or reordered, or come from two processes at once.
The file is only appended to, so a crash cannot lose what it already holds.
"""

from __future__ import annotations

import os
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from io import FileIO
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING

from supertris._base.checks import wrong_type
from supertris._base.limits import MAX_POSITION_TEXT
from supertris._base.text_files import encoding_of, numbered_lines
from supertris._board import Board
from supertris._jobs.perft.known_counts import KnownCounts

if TYPE_CHECKING:
    from supertris._jobs.perft.parts import Part

_TITLE = "supertris perft checkpoint"
_VERSION = "1"
_ANY_HEADER = re.compile(rf"{_TITLE} ([0-9]{{1,9}})\b")
_HEADER = re.compile(rf"{_TITLE} {_VERSION}; depth ([0-9]{{1,3}}); rules (.+); position (.+)")
_LONGEST_LINE = 2 * MAX_POSITION_TEXT
_CHECKSUM_DIGITS = 16
# A plain write survives a crash of the process. Only a power cut needs the slower `fsync`.
_SYNC_SECONDS = 5.0


class Checkpoint(KnownCounts):
    """Reads the file, or starts it. Another count's file, or any other file, is refused."""

    def __init__(self, path: str | os.PathLike[str], start: Board, depth: int) -> None:
        super().__init__()
        if not isinstance(path, str | os.PathLike):
            raise wrong_type("checkpoint", "a path", path)
        if not os.fspath(path):
            raise ValueError("the checkpoint's file name is empty")
        self._name = os.fspath(path)
        self._path = Path(path).absolute()
        self._file: FileIO | None = None  # Opened at the first write: it may be read-only.
        self._encoding = "utf-8"
        self._synced = monotonic()
        header = (
            f"{_TITLE} {_VERSION}; depth {depth}; rules {start.rules}; position {start.position()}"
        )
        with self._named_errors():
            self._start_file(f"{header}\n".encode())
            self._read(start, depth)

    def save(self, counts: dict[Part, int]) -> None:
        facts = [" ".join([*map(str, part), "=", str(nodes)]) for part, nodes in counts.items()]
        text = "".join(f"{fact} {self._checksum(fact)}\n" for fact in facts)
        with self._named_errors():
            if self._file is None:
                self._file = FileIO(self._path, "a")
                text = f"\n{text}"  # The last run may have stopped in mid-line.
            data = text.encode(self._encoding)
            while data:
                data = data[self._file.write(data) :]
            if monotonic() - self._synced > _SYNC_SECONDS:
                os.fsync(self._file.fileno())
                self._synced = monotonic()

    def close(self) -> None:
        if self._file is not None:
            with self._named_errors(), self._file:
                os.fsync(self._file.fileno())

    def _start_file(self, header: bytes) -> None:
        """Writes the header, or the rest of one that was cut short."""
        try:
            if not stat.S_ISREG(self._path.stat().st_mode):
                raise ValueError("a checkpoint must be a regular file")
            with self._path.open("rb") as stream:
                found = stream.read(len(header))
        except FileNotFoundError:
            found = b""
        if found != header and header.startswith(found):
            with self._path.open("ab") as stream:
                stream.write(header[len(found) :])

    def _read(self, start: Board, depth: int) -> None:
        with self._path.open("rb") as stream:
            self._encoding = encoding_of(stream.peek(4))  # An editor may have changed it.
            lines = (" ".join(line.split()) for _, line in numbered_lines(stream, _LONGEST_LINE))
            header = next(filter(None, lines), "")
            _require_header(header, start, depth)
            self._after_header = sha256(f"{header}\n".encode())
            for line in lines:
                fact, _, checksum = line.rpartition(" ")
                if checksum == self._checksum(fact):
                    *moves, _, nodes = fact.split()
                    self._learn(moves, int(nodes))

    def _checksum(self, fact: str) -> str:
        digest = self._after_header.copy()
        digest.update(fact.encode())
        return digest.hexdigest()[:_CHECKSUM_DIGITS]

    @contextmanager
    def _named_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            error.filename = self._name
            raise
        except ValueError as error:
            raise ValueError(f"{self._name}: {error}") from None


def _require_header(header: str, start: Board, depth: int) -> None:
    title = _ANY_HEADER.match(header)
    if title is None:
        raise ValueError("this is not a perft checkpoint, or its first line is damaged")
    if title[1] != _VERSION:
        raise ValueError(f"this checkpoint has format version {title[1]}; upgrade supertris")
    damaged = ValueError("this checkpoint's first line is damaged")
    fields = _HEADER.fullmatch(header)
    if fields is None:
        raise damaged
    try:
        board = Board(fields[3], fields[2])
    except ValueError:
        raise damaged from None
    if (int(fields[1]), board) != (depth, start):
        where = "this" if board.position() == start.position() else "another"
        raise ValueError(
            f"this checkpoint belongs to another count: depth {fields[1]} under {board.rules} "
            f"rules, from {where} position"
        )
