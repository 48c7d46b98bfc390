"""Reading text as a stream, and the one decoder for bytes whose encoding is not stated.

That decoder is owed to stored files, because `records.append` has added UTF-8 to Windows-1252 ones.
It must learn no more: a file in any other encoding needs `encoding`.
"""

from __future__ import annotations

import io
from collections.abc import Callable, Iterator
from contextlib import suppress

from supertris._base.errors import NotationError

_BLOCK = 1 << 16


def numbered_lines(stream: io.BufferedReader, longest: int) -> Iterator[tuple[int, str]]:
    """The lines of `decoded_blocks`, from 1, without their ends or any byte order mark."""
    number = 0
    lines = (line for block in decoded_blocks(stream, longest) for line in io.StringIO(block))
    try:
        for number, line in enumerate(lines, 1):
            yield number, line.lstrip("\ufeff").rstrip("\n\x1a")  # DOS ends a file with 0x1a.
    except NotationError as error:
        raise NotationError(f"line {number + 1}: {error}") from None


def decoded_blocks(
    stream: io.BufferedReader,
    longest: int,
    encoding: str | None = None,
    on_windows_1252: Callable[[], object] | None = None,
) -> Iterator[str]:
    """The `line_blocks` of bytes. The stream stays open, and the callback runs at most once."""
    chosen = encoding or encoding_of(stream.peek(4))
    may_be_mixed = encoding is None and chosen == "utf-8"
    text = io.TextIOWrapper(stream, chosen, "surrogateescape" if may_be_mixed else "strict")
    try:
        for block in line_blocks(text, longest):
            mended = _mended(block) if may_be_mixed else block
            if on_windows_1252 and mended is not block:
                on_windows_1252()
                on_windows_1252 = None
            yield mended
    except UnicodeError:
        raise NotationError(f"damaged {chosen} text, here or further on") from None
    finally:
        with suppress(ValueError):  # The caller may have closed the stream by now.
            text.detach()


def line_blocks(text: io.TextIOBase, longest: int) -> Iterator[str]:
    """Open text in blocks of whole lines. A line over `longest` is refused before it is read."""
    while block := text.read(_BLOCK):
        block += text.readline(longest + 1)
        if "\r" in block:  # The caller's own stream may leave these as they are.
            block = block.replace("\r\n", "\n").replace("\r", "\n")
        if "\n" not in block:  # Unicode's own line ends count only in a file that has no others.
            block = block.replace("\x85", "\n").replace("\u2028", "\n").replace("\u2029", "\n")
        last_line = block.rfind("\n", 0, -1) + 1
        if len(block) - last_line - block.endswith("\n") > longest:
            yield block[:last_line]
            raise NotationError(f"a line may have at most {longest:,} characters")
        yield block


def encoding_of(start: bytes) -> str:
    """The encoding that a file's first four bytes show."""
    # UTF-32's little-endian mark starts with UTF-16's, so it comes first.
    for encoding in ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be"):
        if start.startswith("\ufeff".encode(encoding)):
            return encoding
    # Without a mark, UTF-16 shows in the zero byte of its first Latin character.
    return {0: "utf-16-be", 1: "utf-16-le"}.get(start.find(0), "utf-8")


def _mended(text: str) -> str:
    """Reads each line that was not UTF-8 as Windows-1252."""
    try:
        text.encode()
    except UnicodeEncodeError:
        if "\n" in text:
            return "\n".join(map(_mended, text.split("\n")))
        return text.encode(errors="surrogateescape").decode("cp1252", "replace")
    return text
