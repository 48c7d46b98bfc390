"""The file of a checkpoint: a header that names the job, and then a fact on each line.

A checksum ties each line to the header. No line depends on another, so lines may be lost, repeated
or reordered, or come from two processes at once. The file is only appended to, so a crash cannot
lose what it already holds.
"""

from __future__ import annotations

import os
import re
import stat
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from io import FileIO
from pathlib import Path
from time import monotonic

from supertris._base.checks import as_file_name
from supertris._base.limits import MAX_POSITION_TEXT
from supertris._base.text_files import encoding_of, numbered_lines
from supertris._board import Board

_VERSION = "1"
_HEADER = re.compile(r"[^;]+(?:; depth ([0-9]{1,3}))?; rules (.+); position (.+)")
_LONGEST_LINE = 2 * MAX_POSITION_TEXT
_CHECKSUM_DIGITS = 16
# A plain write survives a crash of the process. Only a power cut needs the slower `fsync`.
_SYNC_SECONDS = 5.0


class Journal:
    """Reads the file and gives each fact to `learn`, or starts it.

    `command` is `perft`, which has a `depth`, or `solve`. Another job's file, or any other file, is
    refused.
    """

    def __init__(
        self,
        path: str | os.PathLike[str],
        command: str,
        start: Board,
        depth: int | None,
        learn: Callable[[str], object],
    ) -> None:
        self._name = as_file_name("checkpoint", path)
        self._path = Path(self._name).absolute()
        self._file: FileIO | None = None  # Opened at the first write: it may be read-only.
        self._encoding = "utf-8"
        self._synced = monotonic()
        job = "" if depth is None else f"depth {depth}; "
        job += f"rules {start.rules}; position {start.position()}"
        with self._named_errors():
            self._start_file(f"supertris {command} checkpoint {_VERSION}; {job}\n".encode())
            with self._path.open("rb") as stream:
                self._encoding = encoding_of(stream.peek(4))  # An editor may have changed it.
                lines = (
                    " ".join(line.split()) for _, line in numbered_lines(stream, _LONGEST_LINE)
                )
                header = next(filter(None, lines), "")
                _require_header(header, command, start, depth)
                self._after_header = sha256(f"{header}\n".encode())
                for line in lines:
                    fact, _, checksum = line.rpartition(" ")
                    if checksum == self._checksum(fact):
                        learn(fact)

    def append(self, facts: Iterable[str]) -> None:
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


def _require_header(header: str, command: str, start: Board, depth: int | None) -> None:
    title = re.match(rf"supertris {command} checkpoint ([0-9]{{1,9}})\b", header)
    if title is None:
        raise ValueError(f"this is not a {command} checkpoint, or its first line is damaged")
    if title[1] != _VERSION:
        raise ValueError(f"this checkpoint has format version {title[1]}; upgrade supertris")
    damaged = ValueError("this checkpoint's first line is damaged")
    fields = _HEADER.fullmatch(header)
    if fields is None or (fields[1] is None) != (depth is None):
        raise damaged
    try:
        board = Board(fields[3], fields[2])
    except ValueError:
        raise damaged from None
    if board != start or (depth is not None and int(fields[1]) != depth):
        job = "proof:" if depth is None else f"count: depth {fields[1]}"
        where = "this" if board.position() == start.position() else "another"
        raise ValueError(
            f"this checkpoint belongs to another {job} under {board.rules} rules, "
            f"from {where} position"
        )
