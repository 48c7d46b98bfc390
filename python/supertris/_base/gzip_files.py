"""Files that gzip has packed. Their content says so, whatever their name."""

from __future__ import annotations

import gzip
import io
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, TYPE_CHECKING

from supertris._base.errors import NotationError

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

MAGIC = b"\x1f\x8b"
_DAMAGE = (gzip.BadGzipFile, EOFError, zlib.error)
_BLOCK = 1 << 16


class _Unpacked(io.RawIOBase):
    """Ends where the data is damaged, so that all the text before that is still read."""

    def __init__(self, stream: IO[bytes], most: int | None) -> None:
        self._file = gzip.GzipFile(fileobj=stream, mode="rb")
        self._most = most
        self.damage: Exception | None = None

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: WriteableBuffer, /) -> int:
        if self._most is not None and self._file.tell() > self._most:
            raise NotationError(f"a packed file may hold at most {self._most:,} bytes here")
        try:
            return 0 if self.damage else self._file.readinto1(buffer)
        except _DAMAGE as error:
            self.damage = error
            return 0


@contextmanager
def unpacked(stream: io.BufferedReader, most: int | None = None) -> Iterator[io.BufferedReader]:
    """The stream's own bytes, or what they hold if they are packed. Damage raises at the end."""
    if not stream.peek(len(MAGIC)).startswith(MAGIC):
        yield stream
        return
    raw = _Unpacked(stream, most)
    yield io.BufferedReader(raw)
    if raw.damage:
        raise NotationError(f"damaged gzip data: {raw.damage}")


def ends_of(file: IO[bytes], tail_bytes: int) -> tuple[bytes, bytes]:
    """The first four and the last bytes that a packed file holds."""
    try:
        file.seek(0)
        with gzip.GzipFile(fileobj=file, mode="rb") as whole:
            head = whole.read(4)
        tail = _last_member(file)
        if not tail:
            file.seek(0)
            with gzip.GzipFile(fileobj=file, mode="rb") as whole:
                while block := whole.read(_BLOCK):
                    tail = tail[-tail_bytes:] + block
    except _DAMAGE as error:
        raise NotationError(f"damaged gzip data: {error}") from None
    return head, tail[-tail_bytes:]


def _last_member(file: IO[bytes]) -> bytes:
    """Each append adds a short member. Reading only that keeps a long match from slowing down."""
    file.seek(max(0, file.seek(0, os.SEEK_END) - _BLOCK))
    data = file.read()
    with suppress(ValueError, *_DAMAGE):
        return gzip.decompress(data[data.rindex(MAGIC + b"\x08") :])
    return b""
