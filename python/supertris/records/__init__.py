"""Game records: tags, moves, comments, variations and a result, in PGN's shape."""

from __future__ import annotations

import io
import os
import warnings
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import IO, cast

from supertris._base.checks import wrong_type
from supertris._base.safe_files import append_paragraph, replace_text
from supertris._board import Board
from supertris._values.rules import Rules
from supertris.records._draft import Defaults
from supertris.records._line import Line
from supertris.records._reader import Reader
from supertris.records._record import Record, RecordError
from supertris.records._sources import as_encoding, file_blocks, stream_blocks
from supertris.records._writer import closing_of, game_text

__all__ = ["Record", "RecordError", "append", "dumps", "loads", "read", "write"]

# Pickles name only public modules, so that private ones are free to move.
_Line = Line
Line.__qualname__ = "_Line"
Record.__module__ = RecordError.__module__ = Line.__module__ = __name__

_OnError = Callable[[RecordError], object]
_Games = Iterable[Record | Board] | Record | Board


def read(
    path: str | os.PathLike[str] | IO[bytes] | IO[str],
    *,
    rules: Rules | str = "classic",
    on_error: _OnError | None = None,
    encoding: str | None = None,
    notation: str | None = None,
) -> Iterator[Record]:
    """The games of a file, or of an open one, read as they are asked for. It may be packed by gzip.

    `rules` are for games with no `Rules` tag.
    A bad game raises `RecordError`. With `on_error`, that gets the error and the game is skipped.
    With no `encoding`, text that is not Unicode is read as Windows-1252, with a `UnicodeWarning`.
    `notation` says how moves are written: `utn`, `fen`, `compass`, `codingame`, `utttai` or
    `ultimattt`. The first three are read without it.
    """
    if on_error is not None and not callable(on_error):
        raise wrong_type("on_error", "a function", on_error)
    defaults, encoding = Defaults.of(rules, notation), as_encoding(encoding)
    name: str | None = None

    def warn(message: str) -> None:
        warnings.warn(f"{name}: {message}" if name else message, UnicodeWarning, stacklevel=1)

    if hasattr(path, "read"):
        stream = cast("IO[bytes] | IO[str]", path)
        if encoding is not None and isinstance(stream.read(0), str):
            raise ValueError("encoding is for bytes, and this text is decoded already")
        name = own if isinstance(own := getattr(path, "name", None), str) else None
        blocks = stream_blocks(stream, encoding, warn)
    else:
        name = _file_name(path)
        Path(name).stat()  # A missing file is reported now, not at the first game.
        blocks = file_blocks(name, encoding, warn)
    return _good_games(Reader(blocks, defaults, name), on_error)


def loads(
    text: str | bytes,
    *,
    rules: Rules | str = "classic",
    on_error: _OnError | None = None,
    encoding: str | None = None,
    notation: str | None = None,
) -> Iterator[Record]:
    """The games of a text, or of a file's bytes. The options are those of `read`."""
    if not isinstance(text, str | bytes | bytearray):
        raise wrong_type("text", "text or bytes", text)
    stream = io.StringIO(text, newline=None) if isinstance(text, str) else io.BytesIO(text)
    return read(stream, rules=rules, on_error=on_error, encoding=encoding, notation=notation)


def write(path: str | os.PathLike[str], records: _Games) -> None:
    """Writes records or boards in UTF-8. If anything fails, the file stays as it was.

    It is packed by gzip if the old file was, or if it is new and its name ends in `.gz`.
    """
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


def _good_games(reader: Reader, on_error: _OnError | None) -> Iterator[Record]:
    for game in reader:
        if isinstance(game, Record):
            yield game
        elif on_error is None:
            raise game
        else:
            on_error(game)


def _file_name(path: object) -> str:
    if not isinstance(path, str | os.PathLike):
        raise wrong_type("path", "a path", path)
    if not os.fspath(path):
        raise ValueError("the file's name is empty")
    return os.fsdecode(path)
