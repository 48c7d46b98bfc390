"""Reading text as people save it, a line at a time."""

from __future__ import annotations

import codecs
import io
from collections.abc import Iterator
from contextlib import suppress
from itertools import count

from supertris._errors import NotationError

# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_BYTE_ORDER_MARK = "\ufeff"  # Files that were joined have one on later lines too.
_DOS_END_OF_FILE = "\x1a"


def numbered_lines(stream: io.BufferedReader, longest: int) -> Iterator[tuple[int, str]]:
    """The lines of UTF-8, UTF-16, UTF-32 or Windows-1252 text, from 1, without their ends.

    A line of over `longest` characters is refused before it is read whole. The stream stays open.
    """
    encoding = encoding_of(stream.peek(4))
    errors = "surrogateescape" if encoding == "utf-8" else "strict"
    text = io.TextIOWrapper(stream, encoding, errors)
    try:
        for number in count(1):
            try:
                line = text.readline(longest + 1)
            except UnicodeDecodeError:  # Decoding runs a block ahead of the lines.
                raise NotationError(f"line {number} or later: damaged {encoding} text") from None
            if not line:
                return
            line = line.removesuffix("\n")
            if len(line) > longest:
                raise NotationError(
                    f"line {number}: a line may have at most {longest:,} characters"
                )
            yield number, _mended(line).lstrip(_BYTE_ORDER_MARK).rstrip(_DOS_END_OF_FILE)
    finally:
        with suppress(ValueError):  # The caller may have closed the stream by now.
            text.detach()


def encoding_of(start: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if start.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero byte of its first Latin character.
    return {0: "utf-16-be", 1: "utf-16-le"}.get(start.find(0), "utf-8")


def _mended(line: str) -> str:
    """A line that was not UTF-8 is Windows-1252. A stream cannot be judged whole in advance."""
    try:
        line.encode()
    except UnicodeEncodeError:
        return line.encode(errors="surrogateescape").decode("cp1252", "replace")
    return line
