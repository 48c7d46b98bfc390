"""Writing games. What could not be read back the same is refused."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Protocol

from supertris._base.checks import bounded_text, integer_between, quote, wrong_type
from supertris._base.errors import NotationError
from supertris._base.limits import (
    MAX_COMMENT_TEXT,
    MAX_COMMENTS,
    MAX_GAME_TEXT,
    MAX_TAG_TEXT,
    MAX_TAGS,
    MAX_VARIATION_DEPTH,
    MAX_VARIATIONS,
)
from supertris._board import Board, as_board
from supertris._values.move import Move
from supertris._values.player import Player
from supertris._values.rules import Rules, as_rules
from supertris.records import _syntax as syntax
from supertris.records._escapes import escape_comment, escape_tag
from supertris.records._line import Line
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
_COMMENT = re.compile(r"\{[^{}]*\}|(?:^|(?<=\]))[ \t]*(?:[;#%]|//).*", re.MULTILINE)
_USUAL_START = Board().position()


class Annotated(Protocol):
    """What the writer reads of a `Record`."""

    tags: dict[str, str]
    comments: dict[int, list[str]]
    marks: dict[int, str]
    annotations: dict[int, list[str]]
    _comments_above: int | None

    @property
    def board(self) -> Board: ...
    @property
    def variations(self) -> Mapping[int, Sequence[object]]: ...
    def _current_line(self) -> Line: ...
    def _branches(self) -> Iterator[tuple[int, Annotated, Sequence[Move]]]: ...


def as_texts(texts: str | Sequence[str]) -> list[str]:
    return [texts] if isinstance(texts, str) else list(texts)


def require_comment(text: str, number: int) -> None:
    if len(text) > MAX_COMMENT_TEXT:
        raise NotationError(f"a comment may have at most {MAX_COMMENT_TEXT:,} characters")
    if number > MAX_COMMENTS:
        raise NotationError(f"a game may have at most {MAX_COMMENTS:,} comments and annotations")


def require_variation(number: int, depth: int) -> None:
    if depth > MAX_VARIATION_DEPTH:
        raise NotationError(f"variations may be nested at most {MAX_VARIATION_DEPTH} deep")
    if number > MAX_VARIATIONS:
        raise NotationError(f"a game may have at most {MAX_VARIATIONS:,} variations")


def closing_of(tail: str) -> str:
    """A result for a text that ends in tags, which would else be taken for the next game's."""
    last_line = (
        _COMMENT.sub("", tail.replace("\r", "\n")).rstrip().rpartition("\n")[2].lstrip("\ufeff \t")
    )
    is_tag = last_line.startswith("[") and (last_line.endswith("]") or "]" not in last_line)
    return f"{UNFINISHED}\n" if is_tag else ""


def game_text(record: Annotated) -> str:
    tags = _complete_tags(record)
    header = "".join(f'[{name} "{escape_tag(value)}"]\n' for name, value in tags.items())
    text = f"{header}\n{_wrapped([*_MoveText(record).words, tags['Result']])}\n"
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


class _MoveText:
    """The words of a game's moves, notes and variations, counted against the limits."""

    def __init__(self, record: Annotated) -> None:
        history = record.board.history
        self._is_o_first = (record.board.turn is Player.O) != (len(history) % 2 == 1)
        self._notes = self._variations = 0
        self.words: list[str] = []
        self._add_line(record, 0, history, 0)

    def _add_line(self, record: Annotated, branch: int, moves: Sequence[Move], depth: int) -> None:
        words, last = self.words, branch + len(moves)
        comments = self._checked("a comment", record.comments, branch, last)
        suffixes = self._suffixes(record, branch, last)
        variations: dict[int, list[tuple[Annotated, Sequence[Move]]]] = {}
        for ply in filter(record.variations.get, record.variations):
            integer_between("a variation's ply", ply, branch, last - 1)
        for ply, variation, own in record._branches():
            variations.setdefault(ply + 1, []).append((variation, own))

        words += suffixes.get(branch, "").split()
        words += map(_braced, comments.get(branch, ()))
        for ply, move in enumerate(moves, branch + 1):
            number, is_o = divmod(ply + 1 + self._is_o_first, 2)
            label = f"{number}. " if not is_o else f"{number}... " if ply == branch + 1 else ""
            words.append(f"{label}{move}{suffixes.get(ply, '')}")
            if ply in comments or ply in variations:
                texts, written = comments.get(ply, []), 0
                for variation, own in variations.get(ply, ()):
                    above = variation._comments_above
                    above = max(written, len(texts) if above is None else above)
                    words += map(_braced, texts[written:above])
                    written = above
                    self._add_variation(variation, ply - 1, own, depth + 1)
                words += map(_braced, texts[written:])

    def _add_variation(
        self, variation: Annotated, branch: int, moves: Sequence[Move], depth: int
    ) -> None:
        self._variations += 1
        require_variation(self._variations, depth)
        if not moves:
            raise NotationError(f"a variation at ply {branch} does not branch from the game there")
        if any(name != "Result" for name in variation.tags):
            raise NotationError("a variation can have no tag but Result")
        first = len(self.words)
        self._add_line(variation, branch, moves, depth)
        if variation.tags:
            stated = read_result(variation.tags["Result"])
            self.words.append(result_on(variation._current_line(), stated))
        self.words[first] = f"({self.words[first]}"
        self.words[-1] += ")"

    def _suffixes(self, record: Annotated, branch: int, last: int) -> dict[int, str]:
        """Each move's mark and annotations, in PGN's order: `5-3+!? $14`."""
        suffixes = dict(record.marks)
        for ply, mark in suffixes.items():
            integer_between("a mark's move", ply, branch + 1, last)
            if not (isinstance(mark, str) and syntax.MARK.fullmatch(mark)):
                raise NotationError(f"a mark is one to three of ! and ?, not {quote(str(mark))}")
        for ply, texts in self._checked("an annotation", record.annotations, branch, last).items():
            for text in texts:
                if not syntax.ANNOTATION.fullmatch(text) or (ply == branch and text[0] != "$"):
                    raise NotationError(
                        "an annotation is $ and a number or, after a move, a sign such as +-, "
                        f"not {quote(text)}"
                    )
            check = texts[0] if texts[:1] in (["+"], ["#"]) else ""
            # After a space, a `#` would start a comment.
            rest = "".join(text if text == "#" else f" {text}" for text in texts[len(check) :])
            suffixes[ply] = f"{check}{suffixes.get(ply, '')}{rest}"
        return suffixes

    def _checked(
        self, name: str, notes: dict[int, list[str]], branch: int, last: int
    ) -> dict[int, list[str]]:
        checked = {}
        for ply, texts in notes.items():
            here = checked[integer_between(f"{name}'s move", ply, branch, last)] = as_texts(texts)
            for text in here:
                if not isinstance(text, str):
                    raise wrong_type(name, "text", text)
                self._notes += 1
                require_comment(text, self._notes)
        return checked


def _braced(comment: str) -> str:
    return f"{{{escape_comment(comment)}}}"


def _wrapped(words: list[str]) -> str:
    """`textwrap` would break lines inside comments, and change them."""
    lines = [words[0]]
    for word in words[1:]:
        if len(lines[-1]) + 1 + len(word) > _WIDTH:
            lines.append(word)
        else:
            lines[-1] += f" {word}"
    return "\n".join(lines)
