"""A game while it is being read."""

from __future__ import annotations

from supertris._base.checks import quote
from supertris._base.errors import NotationError
from supertris._base.limits import MAX_TAG_TEXT, MAX_TAGS
from supertris._board import Board
from supertris._values.rules import Rules
from supertris.records._record import Record, trusted_record
from supertris.records._tags import KNOWN_NAMES, Tags, settle_result, start_of
from supertris.records._writer import require_comment


class Draft:
    """Its methods raise `NotationError`. Once it `is_bad`, only its extent is still followed."""

    def __init__(self, number: int, start: int, default_rules: Rules) -> None:
        self.default_rules = default_rules
        self.number = number
        self.start = start
        self.tags: dict[str, str] = {}
        self.comments: dict[int, list[str]] = {}
        self.marks: dict[int, str] = {}
        self._board: Board | None = None
        self.plies = 0
        self.has_play = self.has_ended = self.is_bad = self.is_o_first = False
        self._tag_lines: dict[str, int] = {}  # By the name in lower case.
        self._comment_count = 0

    def has_tag(self, name: str) -> bool:
        return name.lower() in self._tag_lines

    def line_of_tag(self, name: str) -> int:
        return self._tag_lines[name.lower()]

    def add_tag(self, name: str, value: str, line: int) -> None:
        folded = name.lower()
        if folded in self._tag_lines:
            if Tags(self.tags)[name] != value:
                raise NotationError(f"the tag {quote(name)} is given twice")
            return
        if len(value) > MAX_TAG_TEXT:
            raise NotationError(f"a tag may have at most {MAX_TAG_TEXT:,} characters")
        if len(self.tags) >= MAX_TAGS:
            raise NotationError(f"a game may have at most {MAX_TAGS:,} tags")
        self._tag_lines[folded] = line
        self.tags[KNOWN_NAMES.get(folded, name)] = value

    def add_comment(self, text: str) -> None:
        if self.is_bad:
            return
        self._comment_count += 1
        require_comment(text, self._comment_count)
        self.comments.setdefault(self.plies, []).append(text)

    def started_board(self) -> Board:
        """The board, which is made once the tags are complete."""
        if self._board is None:
            self._board = start_of(self.tags, self.default_rules, is_o_first=self.is_o_first)
        return self._board

    def end(self, result: str | None) -> None:
        self.has_ended = True
        if not self.is_bad:
            settle_result(self.tags, result, self.started_board())

    def record(self) -> Record:
        return trusted_record(self.started_board(), Tags(self.tags), self.comments, self.marks)
