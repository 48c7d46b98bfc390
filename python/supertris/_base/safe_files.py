"""Writing to a file so that a failure leaves it as it was."""

from __future__ import annotations

import errno
import gzip
import os
import shutil
import stat
from collections.abc import Callable, Iterable
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import IO

from supertris._base.errors import NotationError
from supertris._base.gzip_files import MAGIC, ends_of
from supertris._base.text_files import encoding_of

_TAIL_BYTES = 4096


def replace_text(path: str, pieces: Iterable[str]) -> None:
    """Writes UTF-8 to a new file beside `path`, which takes its place only once it is whole."""
    _replace(path, (piece.encode() for piece in pieces), may_pack=True)


def replace_bytes(path: str, data: bytes) -> None:
    _replace(path, [data], may_pack=False)


def require_replaceable(path: str) -> None:
    """Raises now what replacing the file would, so that no long work is done in vain."""
    old = _status(path)
    if old and stat.S_ISDIR(old.st_mode):
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), path)
    if old and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), path)
    if old is None or stat.S_ISREG(old.st_mode):
        draft = _draft_beside(Path(path).resolve())
        try:
            _new_file(draft).close()
        except OSError as error:
            error.filename = path if error.filename == str(draft) else error.filename
            raise
        draft.unlink()


def _draft_beside(target: Path) -> Path:
    return target.with_name(f".supertris-{os.urandom(8).hex()}.tmp")


def _replace(path: str, pieces: Iterable[bytes], *, may_pack: bool) -> None:
    old = _status(path)
    if old and not stat.S_ISREG(old.st_mode):  # A pipe or a device must stay what it is.
        with Path(path).open("wb") as stream:
            stream.writelines(pieces)
        return
    if old and not os.access(path, os.W_OK):  # Renaming over it would ignore that.
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), path)
    target = Path(path).resolve()  # Through a link, not over it.
    draft = _draft_beside(target)
    try:
        with _new_file(draft) as stream:
            can_stand_in = old is None or _take_attributes(draft, old)
            is_packed = may_pack and _is_packed(path, old)
            with gzip.GzipFile("", "wb", 6, stream, 0) if is_packed else nullcontext(stream) as out:
                out.writelines(pieces)
            stream.flush()
            os.fsync(stream.fileno())
        if can_stand_in:
            draft.replace(target)
            return
    except BaseException as error:
        with suppress(OSError):
            draft.unlink()
        if isinstance(error, OSError) and error.filename == str(draft):
            raise OSError(error.errno, error.strerror, path) from None
        raise
    # Only writing into another user's file leaves it theirs. If that fails, the draft stays.
    shutil.copyfile(draft, target)
    draft.unlink()


def append_paragraph(path: str, text: str, closing: Callable[[str], str]) -> None:
    """Adds a blank line and text in the file's own encoding, or takes all of that back.

    `closing` gets the end of the old text, and gives any lines that must finish it first.
    """
    old = _status(path)
    if old and not stat.S_ISREG(old.st_mode):
        replace_text(path, [text, "\n"])
        return
    is_packed = _is_packed(path, old)
    with Path(path).open("a+b", buffering=0) as file:
        size = file.seek(0, os.SEEK_END)
        try:
            head, tail = ends_of(file, _TAIL_BYTES) if is_packed else _plain_ends(file, size)
        except NotationError as error:
            raise NotationError(f"{path}: {error}") from None
        encoding, padding = encoding_of(head), b""
        if tail and text:
            # A write that was cut short may have left half a character.
            padding = bytes(-len(tail) % len("\n".encode(encoding)))
            ending = (tail + padding).decode(encoding, "replace")
            text = ("" if ending.endswith("\n") else "\n") + f"{closing(ending)}\n{text}"
        added = padding + text.encode(encoding)
        if is_packed and (added or not size):
            added = gzip.compress(added, mtime=0)
        data = memoryview(added)
        try:
            while data:
                data = data[file.write(data) :]
            os.fsync(file.fileno())
        except BaseException:
            file.truncate(size)
            raise


def _plain_ends(file: IO[bytes], size: int) -> tuple[bytes, bytes]:
    """The tail starts at a whole character of UTF-16 or UTF-32."""
    file.seek(0)
    head = file.read(4)
    file.seek(max(0, size - size % 4 - _TAIL_BYTES))
    return head, file.read()


def _is_packed(path: str, old: os.stat_result | None) -> bool:
    """A file's content decides. Only a new or empty one goes by its name."""
    if old and old.st_size:
        with suppress(PermissionError), Path(path).open("rb") as stream:
            return stream.read(len(MAGIC)) == MAGIC
    return path.lower().endswith(".gz")


def _new_file(draft: Path) -> IO[bytes]:
    try:
        return draft.open("xb")
    except PermissionError as error:
        cause = f"{error.strerror}: a file is written by making a new one in this folder"
        raise PermissionError(error.errno, cause, str(draft.parent)) from None


def _take_attributes(draft: Path, old: os.stat_result) -> bool:
    """Gives it the old file's mode and, if that is allowed, its owner and group."""
    new, is_allowed = draft.stat(), True
    if (new.st_uid, new.st_gid) != (old.st_uid, old.st_gid):
        try:
            os.chown(draft, old.st_uid, old.st_gid)
        except OSError:
            is_allowed = False
    draft.chmod(stat.S_IMODE(old.st_mode) if is_allowed else 0o600)
    return is_allowed


def _status(path: str) -> os.stat_result | None:
    if os.path.basename(path) in ("", "."):  # noqa: PTH119 - `Path` drops the end of `new/`.
        raise IsADirectoryError(errno.EISDIR, "this names a folder, not a file", path)
    try:
        return Path(path).stat()
    except FileNotFoundError:
        return None
