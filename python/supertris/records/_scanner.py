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
_LOOK_BEHIND = 2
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
        self.start = self.pos = self.gap = self.forgotten = 0
        self.depth = 0  # Of variations.
        self.damage: ValueError | None = None  # Why the stream ended early.
        self._line, self._counted = 1, 0
        self._held_from = 0
        # These spare a search from being made again, which could take quadratic time. Their
        # offsets count from the start of the stream.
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
        if self.start >= self._counted:
            self._line += self.text.count("\n", self._counted, self.start)
        else:
            self._line -= self.text.count("\n", self.start, self._counted)
        self._counted = self.start
        return self._line

    def ahead(self, start: int) -> str:
        """Enough of the line from `start` to tell what it is."""
        return self.text[start : start + _LOOK_AHEAD].partition("\n")[0]

    def is_next(self, pattern: re.Pattern[str]) -> bool:
        return pattern.match(self.text, self.pos) is not None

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
        searched = max(start, self._no_brace_until - self.forgotten)
        while (end := self.text.find("}", searched, limit)) < 0:
            searched = max(searched, min(limit, len(self.text)))
            if searched >= limit or not self.extend():
                break
        if end >= 0:
            # If a later game's tags and another `{` come first, this `}` belongs to that one.
            tags = syntax.TAG_LINE.search(self.text, start, end)
            if not (tags and self.text.find("{", tags.end(), end) >= 0):
                self.pos = end + 1
                return unescape_comment(self.text[start:end])
        self._no_brace_until = self.forgotten + max(searched, end)
        raise _unclosed("comment", "}")

    def line_comment(self, kind: str) -> str:
        """The rest of the line; or nothing, if a semicolon only stands between moves."""
        if kind == "semicolon" and not self.gap:
            part, more, _ = self.ahead(self.pos).partition(";")
            if syntax.looks_like_moves(part, self._notation):
                if not self.text[self.start - 1].isspace():
                    return ""
                letters = syntax.outline(part, self._notation)
                if "m" in letters and (more or letters[0] == "n"):
                    raise NotationError(
                        "this ; is ambiguous, since moves follow it: remove it if they were "
                        "played, or put them in {braces} if they are a comment"
                    )
        return self.up_to(syntax.LINE_END, self.pos)

    def parentheses(self, *, may_be_variation: bool) -> str | None:
        """The comment that they are; or `None` for a variation, whose tokens then follow."""
        start, gap, depth = self.start, self.gap, self.depth
        if self.forgotten + start >= self._judged_until:
            self._judged.clear()
        try:
            is_variation, end = self._judge(start, may_be_variation)
        except NotationError:
            self.pos = self._closing(start) or self.pos
            raise
        finally:
            self.start, self.gap, self.depth = start, gap, depth
        self.depth += is_variation
        self.pos = start + 1 if is_variation else end
        return None if is_variation else self.text[start:end]

    def is_in_unclosed_parentheses(self) -> bool:
        return self.forgotten + self.start < self._unclosed_until

    def _judge(self, start: int, may_be_variation: bool = True) -> tuple[bool, int]:
        """Whether the parentheses at `start` are a variation, and where they end."""
        key = self.forgotten + start
        if key not in self._judged:
            self.depth += 1
            require_variation(0, self.depth - 1)  # The innermost may be a comment.
            require_comment("", len(self._judged) - MAX_VARIATIONS)
            is_variation = may_be_variation and self._holds_only_a_game()
            self.depth -= 1
            self._judged_until = max(self._judged_until, self.forgotten + self.pos)
            end = self.pos if is_variation else self._closing(start)
            if end is None:
                self.pos = start + 1
                raise _unclosed("variation", ")")
            self._judged[key] = is_variation, end - start
        is_variation, length = self._judged[key]
        return is_variation, start + length

    def _holds_only_a_game(self) -> bool:
        """Reads up to the closing parenthesis, or to the first word that no game could hold."""
        has_moves = has_ended = False
        while (token := self.advance())[0] != "close":
            kind, word = token
            if kind == "comment":
                self.comment()
            elif kind in ("line_comment", "semicolon"):
                self.line_comment(kind)
            elif has_ended or (has_moves and self.gap and word == "1."):  # It is the next game's.
                return False
            elif kind == "open":
                self.pos = self._judge(self.start)[1]
            elif kind == "result":
                has_ended = True
            elif kind not in ("number", "mark", "annotation"):
                if self._notation.move(word):
                    has_moves = True
                elif not (kind == "digits" and self.is_next(syntax.DASHED_NEXT)):
                    return False
        return has_moves

    def _closing(self, start: int) -> int | None:
        """Just past the matching `)`, unless the limit, the next game or the end comes first."""
        is_doubtful = self.forgotten + start < self._unclosed_until
        limit = start + (_LOOK_AHEAD if is_doubtful else MAX_COMMENT_TEXT) + 1
        depth, is_in_comment, searched = 0, False, start
        while searched < limit and (searched < len(self.text) or self.extend()):
            first, searched = searched, min(len(self.text), limit)
            for part in syntax.PARENTHESIS_PART.finditer(self.text, first, searched):
                if part[0] in "{}":
                    is_in_comment = part[0] == "{"
                elif not is_in_comment and part[0] in "()":
                    depth += 1 if part[0] == "(" else -1
                    if not depth:
                        return part.end()
                elif not is_in_comment:
                    searched = limit = part.start()
                    break
        self._unclosed_until = max(self._unclosed_until, self.forgotten + searched)
        return None

    def _forget(self) -> None:
        """Lets go of the text that has been read, once that is most of it."""
        if self.pos > _WORTH_FORGETTING and 2 * self.pos > len(self.text):
            self.start = cut = self.pos - _LOOK_BEHIND
            self.line()
            self.text, self.forgotten = self.text[cut:], self.forgotten + cut
            self.pos, self._counted = _LOOK_BEHIND, 0
        self._held_from = self.pos

    def extend(self) -> bool:
        """Reads more text. False at the end of the stream, or a whole game's length ahead."""
        if self.depth and len(self.text) - self._held_from > MAX_GAME_TEXT:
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
