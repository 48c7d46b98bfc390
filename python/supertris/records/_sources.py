"""From a file or a stream to blocks of text."""

from __future__ import annotations

import io
import os
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Any, cast

from supertris._base.checks import quote, wrong_type
from supertris._base.gzip_files import unpacked
from supertris._base.limits import MAX_GAME_TEXT
from supertris._base.text_files import decoded_blocks, line_blocks

NOT_UTF8 = (
    "this text is not UTF-8, and is read as Windows-1252; "
    "if its letters come out wrong, give --encoding (encoding= in Python)"
)
_OPEN_FILES_CAN_BE_REPLACED = os.name != "nt"


def as_encoding(encoding: str | None) -> str | None:
    if encoding is not None:
        if not isinstance(encoding, str):
            raise wrong_type("encoding", "text", encoding)
        try:
            "a".encode(encoding)
        except (LookupError, ValueError):
            raise ValueError(f"unknown encoding {quote(encoding)}") from None
    return encoding


def stream_blocks(
    stream: IO[bytes] | IO[str],
    encoding: str | None,
    warn: Callable[[str], object],
    most_unpacked: int | None = None,
) -> Iterator[str]:
    """The text of a stream, which may be packed by gzip, and is left open."""
    if isinstance(stream.read(0), str):
        yield from line_blocks(cast("io.TextIOBase", stream), MAX_GAME_TEXT)
        return
    buffered: io.BufferedReader = io.BufferedReader(cast("Any", stream))  # Not all can peek.
    try:
        with unpacked(buffered, most_unpacked) as plain:
            yield from decoded_blocks(plain, MAX_GAME_TEXT, encoding, lambda: warn(NOT_UTF8))
    finally:
        if not buffered.closed:
            buffered.detach()


def file_blocks(name: str, encoding: str | None, warn: Callable[[str], object]) -> Iterator[str]:
    with _opened(Path(name)) as stream:
        yield from stream_blocks(stream, encoding, warn)


def _opened(path: Path) -> IO[bytes]:
    """Windows cannot replace an open file, as `write(path, next(reader))` must: it reads a copy."""
    if _OPEN_FILES_CAN_BE_REPLACED or not path.is_file():
        return path.open("rb")
    import tempfile

    copy = tempfile.TemporaryFile()  # noqa: SIM115 - The caller closes it.
    with path.open("rb") as stream:
        shutil.copyfileobj(stream, copy)
    copy.seek(0)
    return copy
