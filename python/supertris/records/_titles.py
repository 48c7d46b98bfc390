"""Telling a title, which is free text, from moves with a mistake in them."""

from __future__ import annotations

from typing import NamedTuple

from supertris._base.limits import MAX_COMMENT_TEXT
from supertris.records import _syntax as syntax
from supertris.records._cursor import Cursor

_LONGEST_HEAD = 1_000  # The start of a line says what it is.


class Prose(NamedTuple):
    text: str
    end: int
    is_above_tags: bool
    is_above_first_move: bool
    is_above_first_reply: bool
    is_above_blank: bool
    is_last: bool

    @property
    def mentions_moves(self) -> bool:
        return syntax.MOVE_LIKE.search(self.text) is not None


def is_prose(line: str) -> bool:
    """Whether a line neither is move text nor sets out as if it were."""
    head = line[:_LONGEST_HEAD].strip()
    if syntax.PLAY_START.match(head) or syntax.WHOLE_GAME.match(head):
        return False
    if syntax.TAG_END.search(head) and not syntax.INLINE_TAG.search(head):  # A damaged tag.
        return False
    if syntax.MOVE_LIKE.search(head) and not syntax.WORD.search(head):
        return False
    for token in syntax.TOKEN.finditer(head):
        if token.lastgroup == "other" or (token.lastgroup == "variation" and not token.start()):
            return True
        if token.lastgroup in ("tag", "comment", "line_comment", "variation"):
            break
    return False


def prose_from(cursor: Cursor, start: int) -> Prose:
    """The lines of prose from here on, and what follows them. It stops once it is too long."""
    lines: list[str] = []
    end, after, following = start, start, ""
    while after - start <= MAX_COMMENT_TEXT and (after < len(cursor.text) or cursor.extend()):
        stop = cursor.line_end(after)
        line = cursor.text[after:stop].strip().strip("\ufeff\x1a")
        if line and lines and not is_prose(line):
            following = line
            break
        if tag := syntax.INLINE_TAG.search(cursor.text, after, stop):
            lines.append(cursor.text[after : tag.start()].strip())
            end, after, following = tag.start(), tag.start(), tag[0]
            break
        if line:
            lines.append(line)
            end = stop
        after = stop + 1
    return Prose(
        "\n".join(lines),
        end,
        is_above_tags=syntax.TAG_LINE.match(following) is not None,
        is_above_first_move=syntax.FIRST_NUMBER.match(following) is not None,
        is_above_first_reply=syntax.FIRST_REPLY.match(following) is not None,
        is_above_blank=after > end + 1,
        is_last=after >= len(cursor.text) and not cursor.extend(),
    )
