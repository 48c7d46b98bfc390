"""Cutting a stream of text into tokens. It holds only as much of the text as it needs just now."""

from __future__ import annotations

import re
from collections.abc import Iterator

from supertris._base.checks import quote
from supertris._base.errors import NotationError
from supertris._base.limits import MAX_COMMENT_TEXT, MAX_GAME_TEXT, MAX_VARIATIONS
from supertris.records import _syntax as syntax
from supertris.records._escapes import unescape_comment, unescape_tag
from supertris.records._notations import Notation
from supertris.records._writer import require_comment, require_variation

BLANK_LINE = 2  # Line ends between two tokens.
_WORTH_FORGETTING = 1 << 16
_MOVES = ("m", "nm")  # The outlines that start like moves.
_LOOK_BEHIND = 2
_LONG_GAME = 4096
_LOOK_AHEAD = 1_000  # The start of a line says what it is.
_LONGEST_ESCAPED_COMMENT = len(r"\u0000") * MAX_COMMENT_TEXT


class Scanner:
    """The token in hand runs from `start` to `pos` in `text`, and has `gap` line ends before it.

    Of a tag, a comment or parentheses, `advance` takes only the first character. The method of that
    name takes the rest.
    """

    def __init__(self, blocks: Iterator[str], notation: Notation) -> None:
        self._blocks = blocks
        self._notation = notation
        self.text = ""
        self.start = self.pos = self.gap = 0
        self.forgotten = 0  # The characters of the stream before `text`.
        self.depth = 0  # Of variations.
        self.damage: ValueError | None = None  # Why the stream ended early.
        self._line, self._counted = 1, 0  # The line's number at that offset.
        self._last_separator = 0  # The last line on which a `;` stood between moves.
        # What has been searched already. Searching it again could take quadratic time.
        self._no_brace_until = self._unclosed_until = self._judged_until = 0
        self._judged: dict[int, tuple[bool, int]] = {}

    def advance(self) -> tuple[str, str]:
        """Takes the next token, and gives its kind and its text."""
        pattern = syntax.token_pattern(self._notation.name, self.depth > 0)
        self.gap = 0 if self.pos or self.forgotten else BLANK_LINE
        while True:
            if not self.depth:
                self._forget()
            token = pattern.match(self.text, self.pos)
            assert token is not None  # Any text is some token.
            kind = token.lastgroup or ""
            self.gap += token[1].count("\n")
            self.start, self.pos = token.span(kind)
            if kind != "end" or not self.extend():
                return kind, token[kind]

    def line(self) -> int:
        """The number of the line that the token in hand starts on."""
        self._line += self.text.count("\n", self._counted, self.start)
        self._line -= self.text.count("\n", self.start, self._counted)  # If it has gone back.
        self._counted = self.start
        return self._line

    def ahead(self, start: int) -> str:
        """Enough of the line from `start` to tell what it is."""
        return self.text[start : start + _LOOK_AHEAD].partition("\n")[0]

    def is_next(self, pattern: re.Pattern[str]) -> bool:
        self.fill()
        return pattern.match(self.text, self.pos) is not None

    def fill(self) -> None:
        """Makes sure that a block does not end just after the token in hand."""
        if len(self.text) < self.pos + _LONG_GAME:
            self.extend()

    def up_to(self, end: re.Pattern[str], start: int) -> str:
        """Takes the text from `start` to where `end` next matches."""
        found = end.search(self.text, self.pos)
        self.pos = found.start() if found else len(self.text)
        return self.text[start : self.pos].strip().strip(syntax.INVISIBLE)

    def tag(self) -> tuple[str, str]:
        for form in syntax.TAG_FORMS:
            if tag := form.match(self.text, self.start):
                self.pos = tag.end()
                return tag[1], unescape_tag(tag[2])
        found = quote(self.up_to(syntax.LINE_END, self.start))
        raise NotationError(f'{found} is not a tag: write [Name "value"] on one line')

    def comment(self) -> str:
        start, limit = self.pos, self.pos + _LONGEST_ESCAPED_COMMENT + 1
        searched = max(start, self._no_brace_until)
        while (end := self.text.find("}", searched, limit)) < 0:
            searched = max(searched, min(limit, len(self.text)))
            if searched >= limit or not self.extend():
                break
        if end >= 0:
            # If a later game and another `{` come first, this `}` belongs to that one.
            game = syntax.NEXT_GAME.search(self.text, start, end)
            if not (game and self.text.find("{", game.end(), end) >= 0):
                self.pos = end + 1
                return unescape_comment(self.text[start:end])
        self._no_brace_until = max(searched, end)
        raise _unclosed("comment", "}")

    def line_comment(self, *, is_semicolon: bool) -> str:
        """The rest of the line; or nothing, if a `;` only stands between moves."""
        is_separator = is_semicolon and not self.gap and self._is_separator()
        return "" if is_separator else self.up_to(syntax.LINE_END, self.pos)

    def _is_separator(self) -> bool:
        part, _, rest = self.ahead(self.pos).partition(";")
        is_moves = syntax.looks_like_moves(part, self._notation)
        if is_moves and not self.text[self.start - 1].isspace():
            self._last_separator = self.line()
            return True
        letters, further = (syntax.outline(text, self._notation) for text in (part, rest))
        is_one_of_many = self._last_separator == self.line() or further.startswith(_MOVES)
        if letters.startswith(_MOVES) and (is_one_of_many or (is_moves and letters[0] == "n")):
            raise NotationError(
                "this ; is ambiguous, since moves follow it: remove it if they were played, or "
                "put them in {braces} if they are a comment"
            )
        return False

    def parentheses(self, *, is_remark: bool) -> str | None:
        """The comment that they are; or `None` for a variation, whose tokens then follow."""
        start, gap, depth = self.start, self.gap, self.depth
        if start >= self._judged_until:
            self._judged.clear()
        try:
            is_variation, end = self._judge(start, not is_remark)
        except NotationError:
            self.pos = self._closing(start) or self.pos
            raise
        finally:
            self.start, self.gap, self.depth = start, gap, depth
        is_variation = is_variation and not is_remark  # Judging the outer ones judged these too.
        self.depth += is_variation
        self.pos = start + 1 if is_variation else end
        return None if is_variation else self.text[start:end]

    def is_in_unclosed_parentheses(self) -> bool:
        return self.start < self._unclosed_until

    def _judge(self, start: int, may_be_variation: bool = True) -> tuple[bool, int]:
        """Whether the parentheses at `start` are a variation, and where they end."""
        if start not in self._judged:
            self.depth += 1
            require_variation(0, self.depth - 1)  # The innermost may be a comment.
            require_comment("", len(self._judged) - MAX_VARIATIONS)
            is_variation = may_be_variation and self._holds_only_a_game()
            self.depth -= 1
            self._judged_until = max(self._judged_until, self.pos)
            end = self.pos if is_variation else self._closing(start)
            if end is None:
                self.pos = start + 1
                raise _unclosed("variation", ")")
            self._judged[start] = is_variation, end
        return self._judged[start]

    def _holds_only_a_game(self) -> bool:
        """Reads up to the closing parenthesis, or to the first word that no game could hold."""
        has_moves = has_ended = False
        while (token := self.advance())[0] != "close":
            kind, word = token
            if kind == "comment":
                self.comment()
            elif kind in ("line_comment", "semicolon"):
                self.line_comment(is_semicolon=kind == "semicolon")
            elif has_ended or (has_moves and self.gap and word == "1."):  # It is the next game's.
                return False
            elif kind == "open":
                self.pos = self._judge(self.start)[1]
            elif kind == "result":
                has_ended = True
            elif kind not in ("number", "mark", "annotation"):
                if self._notation.move(word):
                    has_moves = True
                elif not (kind == "digits" and self.is_next(syntax.UNMISTAKABLE_MOVE)):
                    return False
        return has_moves

    def _closing(self, start: int) -> int | None:
        """Just past the matching `)`, unless the limit, the next game or the end comes first."""
        is_doubtful = start < self._unclosed_until
        limit = start + (_LOOK_AHEAD if is_doubtful else MAX_COMMENT_TEXT) + 1
        depth, is_in_comment, searched = 0, False, start
        while searched < limit and (searched < len(self.text) or self.extend()):
            first, searched = searched, min(len(self.text), limit)
            for part in syntax.BRACKET_OR_GAME.finditer(self.text, first, searched):
                if part[0] in "{}":
                    is_in_comment = part[0] == "{"
                elif part[0] not in "()":
                    searched = limit = part.start()
                    break
                elif not is_in_comment:
                    depth += 1 if part[0] == "(" else -1
                    if not depth:
                        return part.end()
        self._unclosed_until = max(self._unclosed_until, searched)
        return None

    def _forget(self) -> None:
        """Lets go of the text that has been read, once that is most of it."""
        if self.pos > _WORTH_FORGETTING and 2 * self.pos > len(self.text):
            self.start = cut = self.pos - _LOOK_BEHIND
            self.line()
            self.text, self.forgotten = self.text[cut:], self.forgotten + cut
            self.pos = _LOOK_BEHIND
            self._counted = self._no_brace_until = self._unclosed_until = self._judged_until = 0

    def extend(self) -> bool:
        """Reads more text. False at the end of the stream, or in a variation that is too long."""
        if self.depth and len(self.text) > 2 * MAX_GAME_TEXT:
            return False
        block = None
        try:
            block = next(self._blocks, None)
        except (NotationError, UnicodeDecodeError) as error:
            self.damage = error
        self.text += block or ""
        return block is not None


def _unclosed(what: str, closer: str) -> NotationError:
    return NotationError(
        f"this {what} has no closing {closer}, or is over {MAX_COMMENT_TEXT:,} characters long"
    )
