"""Reading text as people save it, as a stream."""

from __future__ import annotations

import codecs
import io
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count

from supertris._base.errors import NotationError

# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_BYTE_ORDER_MARK = "\ufeff"  # Files that were joined have one on later lines too.
_DOS_END_OF_FILE = "\x1a"
_BLOCK = 1 << 16


def numbered_lines(stream: io.BufferedReader, longest: int) -> Iterator[tuple[int, str]]:
    """The lines of UTF-8, UTF-16, UTF-32 or Windows-1252 text, from 1, without their ends.

    A line of over `longest` characters is refused before it is read whole. The stream stays open.
    """
    with _decoded(stream) as text:
        for number in count(1):
            try:
                line = text.readline(longest + 1)
            except UnicodeDecodeError:  # Decoding runs a block ahead of the lines.
                raise NotationError(
                    f"line {number} or later: damaged {text.encoding} text"
                ) from None
            if not line:
                return
            line = line.removesuffix("\n")
            if len(line) > longest:
                raise NotationError(f"line {number}: {_too_long(longest)}")
            yield number, _mended(line).lstrip(_BYTE_ORDER_MARK).rstrip(_DOS_END_OF_FILE)


def decoded_blocks(stream: io.BufferedReader, longest: int) -> Iterator[str]:
    """The text that `numbered_lines` reads, many whole lines at a time, which is far quicker."""
    with _decoded(stream) as text:
        try:
            for block in line_blocks(text, longest):
                is_sound = block.isascii() or _is_utf8(block)
                yield block if is_sound else "\n".join(map(_mended, block.split("\n")))
        except UnicodeDecodeError:
            raise NotationError(f"damaged {text.encoding} text, here or further on") from None


def line_blocks(text: io.TextIOBase, longest: int) -> Iterator[str]:
    """Open text in blocks of whole lines, each line ending in a line feed."""
    while block := text.read(_BLOCK):
        block += text.readline(longest + 1)
        if "\r" in block:  # The caller's own stream may leave these as they are.
            block = block.replace("\r\n", "\n").replace("\r", "\n")
        if "\n" not in block:  # Unicode's own line ends count only in a file that has no others.
            block = block.replace("\x85", "\n").replace("\u2028", "\n").replace("\u2029", "\n")
        last_line = block.rfind("\n", 0, -1) + 1
        if len(block) - last_line - block.endswith("\n") > longest:
            yield block[:last_line]
            raise NotationError(_too_long(longest))
        yield block


@contextmanager
def _decoded(stream: io.BufferedReader) -> Iterator[io.TextIOWrapper]:
    encoding = encoding_of(stream.peek(4))
    errors = "surrogateescape" if encoding == "utf-8" else "strict"
    text = io.TextIOWrapper(stream, encoding, errors)
    try:
        yield text
    finally:
        with suppress(ValueError):  # The caller may have closed the stream by now.
            text.detach()


def _too_long(longest: int) -> str:
    return f"a line may have at most {longest:,} characters"


def encoding_of(start: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if start.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero byte of its first Latin character.
    return {0: "utf-16-be", 1: "utf-16-le"}.get(start.find(0), "utf-8")


def _mended(line: str) -> str:
    """A line that was not UTF-8 is Windows-1252. A stream cannot be judged whole in advance."""
    if _is_utf8(line):
        return line
    return line.encode(errors="surrogateescape").decode("cp1252", "replace")


def _is_utf8(text: str) -> bool:
    try:
        text.encode()
    except UnicodeEncodeError:
        return False
    return True
