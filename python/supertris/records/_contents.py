"""Finding what a text holds. Whatever takes a file or a pasted text reads it through here."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from enum import Enum
from io import StringIO
from itertools import chain
from typing import NamedTuple

from supertris._base.checks import quote
from supertris._base.errors import NotationError
from supertris._base.limits import MAX_JSON_TEXT
from supertris._board import Board
from supertris._values.rules import Rules
from supertris.formats import read_position
from supertris.records import _syntax as syntax
from supertris.records._draft import Defaults, Draft
from supertris.records._links import LINK, read_link
from supertris.records._reader import Reader
from supertris.records._record import Record, RecordError
from supertris.records._syntax import Doubt

_NOT_DATA = re.compile(r"#(?!v=)|//|%|```|$")  # Comments, Markdown's fences and blank lines.
_JSON = re.compile(r'\{\s*"\w+"\s*:')
_JSON_GAME = re.compile(r'"(?:version|position|moves)"\s*:', re.IGNORECASE)  # A comment has none.
_REST_OF_LINK = re.compile(r"[-+._0-9]+$")
_DAMAGED_ENTRY = re.compile(r"^\{|/.*/|#v=|moves=|^moves\W+\w?\d", re.IGNORECASE)
_WRAPPING = f"{syntax.QUOTES}{syntax.INVISIBLE}`<> \t\r\n\xa0"
_UGI_WORDS = re.compile(r"(?:position\b:?\s*)?(?:fen\b:?\s*)?", re.IGNORECASE)
_UGI_MOVES = re.compile(r"\smoves\b", re.IGNORECASE)
# Loose signs of a position with its spaces taken out, so that a damaged one gets its dialect's
# complaint: boards or rows between slashes, with no move before them; or another dialect's start.
_BOARDS_OR_ROWS = re.compile(
    r"[^-\[{]*?(?:[xo.]{9}/|(?:/[xo.\d]{1,10}){4})|(?:[xo\d]{1,9}/){2}[xo\d]{1,9}[xo]\d",
    re.IGNORECASE,
)
_OTHER_POSITION = re.compile(
    r"[0-9]{20}|[xo];\S{9};|[xo.\d]+/\S+ [xo] \S|startpos(?:\s+moves\b|$)", re.IGNORECASE
)
_ENOUGH = 1_000  # The start of a line says what it is.


class Kind(Enum):
    RECORDS = "records"
    JSON = "JSON"
    LINK = "a link"
    POSITION = "a position"


class Contents(NamedTuple):
    """`games` has an error in the place of each bad one. Only a damaged stream raises."""

    kind: Kind | None  # Of the first game. `None` if there is only text, which is an error.
    games: Iterator[Record | RecordError]


def read_contents(blocks: Iterator[str], defaults: Defaults, file: str | None = None) -> Contents:
    """The games of records; or of JSON, links and positions in any dialect, one a line.

    The first block of text decides which of the two it is.
    """
    head = next(blocks, "").lstrip(syntax.INVISIBLE)
    kind = kind_of(head, defaults)
    blocks = chain([head], blocks)
    if kind in (Kind.RECORDS, None):
        return Contents(kind, iter(Reader(blocks, defaults, file)))
    return Contents(kind, _listed_games(_entries(blocks, head, defaults.rules), defaults, file))


def read_board(text: str, defaults: Defaults, *, are_rules_stated: bool = False) -> Board:
    """The one game of a text, with its history. A link's stops at the move that it shows."""
    if link := LINK.fullmatch(_unwrapped(text)):
        board, shown = read_link(link, defaults.rules)
        for _ in board.history[shown:]:
            board.pop()
    else:
        kind, games = read_contents(iter([text]), defaults)
        game = next(games, None) if kind else None
        if isinstance(game, RecordError):
            raise NotationError(str(game.__cause__ or game))
        board = game.board if game else read_position(_unwrapped(text), rules=defaults.rules)
        if next(games, None) is not None:
            raise NotationError("this text holds more than one game or position")
    if are_rules_stated and board.rules != defaults.rules:
        raise NotationError(f"this game's own rules are {board.rules}, not {defaults.rules}")
    return board


def play_moves(board: Board, text: str, defaults: Defaults, place: str) -> None:
    """Plays moves that are written as in a record. An error starts with `place`."""
    for game in _MovesReader(text, board, defaults, place):
        if isinstance(game, RecordError):
            raise game


class _MovesReader(Reader):
    """Reads one game, with no tags and no text, onto a board."""

    def __init__(self, text: str, board: Board, defaults: Defaults, place: str) -> None:
        super().__init__(iter([text]), defaults, place)
        self._game = Draft(1, defaults, board)

    def _text(self) -> bool:
        return False

    def _take(self, kind: str, word: str) -> None:
        super()._take("word" if kind == "tag" else kind, word)
        if self._game.number > 1:
            raise NotationError("these are the moves of more than one game")

    def _error(self, cause: object, line: int, move: str | None = None) -> RecordError:
        place = self._file if move is None else f"{self._file}, move {self._game.plies + 1}"
        return RecordError(f"{place}: {cause}", None, 1, line, move)


def kind_of(head: str, defaults: Defaults) -> Kind | None:
    """Tags below a link or a position make it a record's title. So do moves below a link.

    Moves below a position may be meant to start from it, so they stay in the list, as errors.
    """
    if _is_one_position(head, defaults.rules):
        return Kind.POSITION
    first, has_json = None, _JSON_GAME.search(head)
    for line in _data_lines(head):
        if has_json and (line == "{" or _JSON.match(line)):
            return first or Kind.JSON
        if kind := _kind_of_line(line):
            first = first or kind
            continue
        has_tag = syntax.TAG_LINE.match(line) or syntax.INLINE_TAG.search(line)
        may_be_game = first is None or (first is Kind.LINK and not _REST_OF_LINK.match(line))
        if has_tag or (may_be_game and _doubt_about(line, defaults) is None):
            return Kind.RECORDS
    return first


def _doubt_about(line: str, defaults: Defaults) -> Doubt | None:
    return syntax.doubt_about(line[:_ENOUGH], defaults.notation, in_game=False)


def _is_one_position(text: str, rules: Rules) -> bool:
    """Its fields may stand on several lines."""
    with suppress(NotationError):
        return read_position(text, rules=rules) is not None
    return False


def _data_lines(text: str) -> Iterator[str]:
    lines = (line.strip().strip(syntax.INVISIBLE) for line in StringIO(text))
    return (line for line in lines if not _NOT_DATA.match(line))


def _unwrapped(line: str) -> str:
    """Without the quotes and the comma that it was copied with, or UGI's words before it."""
    text = line.rstrip().removesuffix(",").strip(_WRAPPING)
    words = _UGI_WORDS.match(text)
    return text[words.end() if words else 0 :].lstrip(_WRAPPING)


def _kind_of_line(line: str) -> Kind | None:
    if _JSON.match(line):
        return Kind.JSON if _JSON_GAME.search(line) else None
    text = _unwrapped(line)
    if LINK.fullmatch(text):
        return Kind.LINK
    start = text[:_ENOUGH]
    is_position = _OTHER_POSITION.match(start) or _BOARDS_OR_ROWS.match(start.replace(" ", ""))
    return Kind.POSITION if is_position else None


def _entries(blocks: Iterable[str], head: str, rules: Rules) -> Iterator[tuple[int, str]]:
    """Each line of data with its number. JSON, or a lone position, may take several lines."""
    is_one = _is_one_position(head, rules)
    held: list[str] = []
    first = size = 0
    for number, raw in enumerate(chain.from_iterable(map(StringIO, blocks)), 1):
        line = next(_data_lines(raw), "")
        if line and (held or is_one or (line[0] == "{" and line[-1] in ",{[")):
            first, size = first if held else number, size + len(line)
            held.append(line)
            if size > MAX_JSON_TEXT:
                raise NotationError(f"a game's JSON may have at most {MAX_JSON_TEXT:,} characters")
            if line[-1] == "}":
                yield first, " ".join(held)
                held, size = [], 0
        elif line:
            yield number, line
    if held:
        yield first, " ".join(held)


def _listed_games(
    entries: Iterator[tuple[int, str]], defaults: Defaults, file: str | None
) -> Iterator[Record | RecordError]:
    listed = ((line, text) for line, text in entries if not _is_title(text, defaults))
    for number, (line, text) in enumerate(listed, 1):
        try:
            yield Record(_listed_board(text, defaults))
        except ValueError as cause:
            place = ", ".join(filter(None, [file, f"line {line}"]))
            error = RecordError(f"{place}: {cause}", file, number, line)
            error.__cause__ = cause
            yield error


def _is_title(line: str, defaults: Defaults) -> bool:
    """Words in a list. They may mention one move."""
    if _DAMAGED_ENTRY.search(line[:_ENOUGH]) or _kind_of_line(line):
        return False
    doubt = _doubt_about(line, defaults)
    return doubt is Doubt.NONE or (doubt is Doubt.SOME and bool(syntax.SURELY_WORDS.search(line)))


def _listed_board(line: str, defaults: Defaults) -> Board:
    if line[0] == "{":
        return _json_board(line, defaults)
    text = _unwrapped(line)
    if link := LINK.fullmatch(text):
        return read_link(link, defaults.rules)[0]
    if not (_kind_of_line(line) or "/" in text or _is_one_position(text, defaults.rules)):
        raise NotationError(
            f"{quote(text)} is not a position: a game that starts from one needs a Position tag"
        )
    position, *moves = _UGI_MOVES.split(text, maxsplit=1)
    board = read_position(re.sub(" ?/ ?", "/", position), rules=defaults.rules)
    play_moves(board, "".join(moves), defaults, "its moves")
    return board


def _json_board(text: str, defaults: Defaults) -> Board:
    """What `Board.to_json` wrote, or a line of a suite."""
    if '"version"' not in text and '"moves"' not in text:
        with suppress(json.JSONDecodeError, RecursionError):
            fields = json.loads(text)
            position, rules = fields.get("position"), fields.get("rules", str(defaults.rules))
            if isinstance(position, str) and isinstance(rules, str) and "{" not in position:
                return read_board(position, defaults._replace(rules=Rules.parse(rules)))
    return Board.from_json(text)
