"""Writing to a file so that a failure leaves it as it was."""

from __future__ import annotations

import errno
import os
import stat
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from supertris._base.text_files import encoding_of

_TAIL_BYTES = 4096


def replace_text(path: str, pieces: Iterable[str]) -> None:
    """Writes UTF-8 to a new file beside `path`, which takes its place only once it is whole."""
    old = _status(path)
    if old and not stat.S_ISREG(old.st_mode):  # A pipe or a device must stay what it is.
        with Path(path).open("wb") as stream:
            stream.writelines(piece.encode() for piece in pieces)
        return
    if old and not os.access(path, os.W_OK):  # Renaming over it would ignore that.
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), path)
    target = Path(path).resolve()  # Through a link, not over it.
    draft = target.with_name(f".supertris-{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            if old:
                draft.chmod(stat.S_IMODE(old.st_mode))
            stream.writelines(piece.encode() for piece in pieces)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    except BaseException as error:
        with suppress(OSError):
            draft.unlink()
        if isinstance(error, OSError) and error.filename == str(draft):
            raise OSError(error.errno, error.strerror, path) from None
        raise


def append_paragraph(path: str, text: str, closing: Callable[[str], str]) -> None:
    """Adds a blank line and text in the file's own encoding, or takes all of that back.

    `closing` gets the end of the old text, and gives any lines that must finish it first.
    """
    old = _status(path)
    if old and not stat.S_ISREG(old.st_mode):
        replace_text(path, [text, "\n"])
        return
    with Path(path).open("a+b", buffering=0) as file:
        file.seek(0)
        encoding = encoding_of(file.read(4))
        size = file.seek(0, os.SEEK_END)
        padding = b""
        if size and text:
            # A write that was cut short may have left half a character.
            padding = bytes(-size % len("\n".encode(encoding)))
            file.seek(max(0, size + len(padding) - _TAIL_BYTES))
            tail = (file.read() + padding).decode(encoding, "replace")
            text = ("" if tail.endswith("\n") else "\n") + f"{closing(tail)}\n{text}"
        data = memoryview(padding + text.encode(encoding))
        try:
            while data:
                data = data[file.write(data) :]
            os.fsync(file.fileno())
        except BaseException:
            file.truncate(size)
            raise


def _status(path: str) -> os.stat_result | None:
    try:
        return Path(path).stat()
    except FileNotFoundError:
        return None
