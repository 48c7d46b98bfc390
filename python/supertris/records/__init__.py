"""Game records: tags, moves, comments and a result, in PGN's shape."""

from __future__ import annotations

import io
import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import IO, Any, cast

from supertris._base.checks import wrong_type
from supertris._base.limits import MAX_GAME_TEXT
from supertris._base.safe_files import append_paragraph, replace_text
from supertris._base.text_files import decoded_blocks, line_blocks
from supertris._board import Board
from supertris._values.rules import Rules, as_rules
from supertris.records._reader import read_games
from supertris.records._record import Record, RecordError
from supertris.records._writer import closing_of, game_text

__all__ = ["Record", "RecordError", "append", "dumps", "loads", "read", "write"]

Record.__module__ = RecordError.__module__ = __name__

_OnError = Callable[[RecordError], object]
_Games = Iterable[Record | Board] | Record | Board


def read(
    path: str | os.PathLike[str] | IO[bytes] | IO[str],
    *,
    rules: Rules | str = "classic",
    on_error: _OnError | None = None,
) -> Iterator[Record]:
    """The games of a file, or of an open one, read as they are asked for.

    `rules` are for games with no `Rules` tag.
    A bad game raises `RecordError`. With `on_error`, that gets the error and the game is skipped.
    """
    if hasattr(path, "read"):
        name = getattr(path, "name", None)
        return _games(
            _stream_blocks(path), name if isinstance(name, str) else None, rules, on_error
        )
    name = _file_name(path)
    Path(name).stat()  # A missing file is reported now, not at the first game.
    return _games(_file_blocks(name), name, rules, on_error)


def loads(
    text: str | bytes, *, rules: Rules | str = "classic", on_error: _OnError | None = None
) -> Iterator[Record]:
    """The games of a text, or of a file's bytes. The options are those of `read`."""
    if isinstance(text, bytes | bytearray):
        return read(io.BytesIO(text), rules=rules, on_error=on_error)
    if not isinstance(text, str):
        raise wrong_type("text", "text or bytes", text)
    return read(io.StringIO(text, newline=None), rules=rules, on_error=on_error)


def write(path: str | os.PathLike[str], records: _Games) -> None:
    """Writes records or boards in UTF-8. If anything fails, the file stays as it was."""
    replace_text(_file_name(path), _game_texts(records))


def append(path: str | os.PathLike[str], records: _Games) -> None:
    """Adds records or boards to a file, or starts it. If anything fails, none is added."""
    append_paragraph(_file_name(path), dumps(records), closing_of)


def dumps(records: _Games) -> str:
    """Records or boards as text."""
    return "".join(_game_texts(records))


def _game_texts(games: _Games) -> Iterator[str]:
    """Each game's text, with a blank line before all but the first."""
    if isinstance(games, Record | Board):
        games = [games]
    if isinstance(games, str | bytes) or not hasattr(games, "__iter__"):
        raise wrong_type("records", "records or boards", games)
    for number, game in enumerate(games, 1):
        if not isinstance(game, Record | Board):
            raise wrong_type(f"game {number}", "a Record or a Board", game)
        try:
            text = game_text(game if isinstance(game, Record) else Record(game))
        except (TypeError, ValueError) as error:
            raise type(error)(f"game {number}: {error}") from None
        yield text if number == 1 else f"\n{text}"


def _games(
    blocks: Iterator[str], file: str | None, rules: Rules | str, on_error: _OnError | None
) -> Iterator[Record]:
    if on_error is not None and not callable(on_error):
        raise wrong_type("on_error", "a function", on_error)
    return read_games(blocks, file, as_rules(rules), on_error)


def _file_name(path: object) -> str:
    if not isinstance(path, str | os.PathLike):
        raise wrong_type("path", "a path", path)
    if not os.fspath(path):
        raise ValueError("the file's name is empty")
    return os.fsdecode(path)


def _file_blocks(name: str) -> Iterator[str]:
    with Path(name).open("rb") as stream:
        yield from decoded_blocks(stream, MAX_GAME_TEXT)


def _stream_blocks(stream: object) -> Iterator[str]:
    if isinstance(cast("IO[str]", stream).read(0), str):
        yield from line_blocks(cast("io.TextIOBase", stream), MAX_GAME_TEXT)
        return
    buffered: io.BufferedReader = io.BufferedReader(cast("Any", stream))  # Not all can peek.
    try:
        yield from decoded_blocks(buffered, MAX_GAME_TEXT)
    finally:
        if not buffered.closed:
            buffered.detach()  # The stream is the caller's to close.
