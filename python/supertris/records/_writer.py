"""Writing games. What could not be read back the same is refused."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Protocol

from supertris._base.checks import bounded_text, integer_between, quote, wrong_type
from supertris._base.errors import NotationError
from supertris._base.limits import (
    MAX_COMMENT_TEXT,
    MAX_COMMENTS,
    MAX_GAME_TEXT,
    MAX_TAG_TEXT,
    MAX_TAGS,
)
from supertris._board import Board, as_board
from supertris._values.player import Player
from supertris._values.rules import Rules, as_rules
from supertris.records import _syntax as syntax
from supertris.records._escapes import escape_comment, escape_tag
from supertris.records._tags import (
    START_TAGS,
    UNFINISHED,
    Tags,
    read_result,
    result_on,
    stated_start,
)

_WIDTH = 79
_CLASSIC = Rules()
_USUAL_START = Board().position()


class Annotated(Protocol):
    """What the writer reads of a `Record`."""

    board: Board
    tags: dict[str, str]
    comments: dict[int, list[str]]
    marks: dict[int, str]


def as_comments(texts: str | Sequence[str]) -> list[str]:
    return [texts] if isinstance(texts, str) else list(texts)


def require_comment(text: str, number: int) -> None:
    if len(text) > MAX_COMMENT_TEXT:
        raise NotationError(f"a comment may have at most {MAX_COMMENT_TEXT:,} characters")
    if number > MAX_COMMENTS:
        raise NotationError(f"a game may have at most {MAX_COMMENTS:,} comments")


def closing_of(tail: str) -> str:
    """A result for a text that ends in tags, which would else be taken for the next game's."""
    last_line = tail.rstrip().replace("\r", "\n").rpartition("\n")[2].lstrip("\ufeff \t")
    is_tag = last_line.startswith("[") and (last_line.endswith("]") or "]" not in last_line)
    return f"{UNFINISHED}\n" if is_tag else ""


def game_text(record: Annotated) -> str:
    tags = _complete_tags(record)
    header = "".join(f'[{name} "{escape_tag(value)}"]\n' for name, value in tags.items())
    text = f"{header}\n{_wrapped([*_move_words(record), tags['Result']])}\n"
    return bounded_text("a game", text, MAX_GAME_TEXT)


def _complete_tags(record: Annotated) -> Tags:
    """The record's tags, with those that its board needs."""
    board, tags = as_board(record.board), Tags()
    for name, value in record.tags.items():
        if not (isinstance(name, str) and syntax.TAG_NAME.fullmatch(name)):
            raise NotationError(
                f"{quote(str(name))} cannot name a tag: use a letter, then letters, digits or _"
            )
        if name in tags:
            raise NotationError(f"the tag {quote(name)} is given twice")
        tags[name] = bounded_text(f"the tag {quote(name)}", value, MAX_TAG_TEXT)

    if "Rules" not in tags and board.rules != _CLASSIC:
        tags["Rules"] = str(board.rules)
    if as_rules(tags.get("Rules", "").strip() or _CLASSIC) != board.rules:
        raise NotationError(f"the Rules tag differs from the board's rules, {board.rules}")

    start, is_stated = board._first_position(), False
    for name in START_TAGS:
        stated = stated_start(tags[name], board.rules) if name in tags else None
        if stated is not None and stated.position() != start:
            raise NotationError(f"the {name} tag differs from where the board's moves start")
        is_stated = is_stated or stated is not None
    if start != _USUAL_START and not is_stated:
        tags["Position"] = bounded_text("the Position tag", start, MAX_TAG_TEXT)

    tags["Result"] = result_on(board, read_result(tags["Result"]) if "Result" in tags else None)
    if len(tags) > MAX_TAGS:
        raise NotationError(f"a game may have at most {MAX_TAGS:,} tags")
    return tags


def _move_words(record: Annotated) -> Iterator[str]:
    history = record.board.history
    comments, marks = _comment_words(record, len(history)), record.marks
    for ply, mark in marks.items():
        integer_between("a mark's move", ply, 1, len(history))
        if not (isinstance(mark, str) and syntax.MARK.fullmatch(mark)):
            raise NotationError(f"a mark is one to three of ! and ?, not {quote(str(mark))}")
    is_o_first = (record.board.turn is Player.O) != (len(history) % 2 == 1)
    yield from comments.get(0, ())
    for ply, move in enumerate(history, 1):
        number, is_o = divmod(ply + 1 + is_o_first, 2)
        label = "1... " if is_o and ply == 1 else "" if is_o else f"{number}. "
        yield f"{label}{move}{marks.get(ply, '')}"
        yield from comments.get(ply, ())


def _comment_words(record: Annotated, plies: int) -> dict[int, list[str]]:
    words: dict[int, list[str]] = {}
    count = 0
    for ply, texts in record.comments.items():
        here = words[integer_between("a comment's move", ply, 0, plies)] = []
        for text in as_comments(texts):
            if not isinstance(text, str):
                raise wrong_type("a comment", "text", text)
            count += 1
            require_comment(text, count)
            here.append(f"{{{escape_comment(text)}}}")
    return words


def _wrapped(words: list[str]) -> str:
    """`textwrap` would break lines inside comments, and change them."""
    lines = [words[0]]
    for word in words[1:]:
        if len(lines[-1]) + 1 + len(word) > _WIDTH:
            lines.append(word)
        else:
            lines[-1] += f" {word}"
    return "\n".join(lines)
