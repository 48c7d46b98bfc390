"""A game while it is being read."""

from __future__ import annotations

from typing import NamedTuple

from supertris._base.checks import quote
from supertris._base.errors import IllegalMoveError, NotationError
from supertris._base.limits import MAX_TAG_TEXT, MAX_TAGS
from supertris._board import Board
from supertris._values.move import Move
from supertris._values.player import Player
from supertris._values.rules import Rules, as_rules
from supertris.records._line import Line
from supertris.records._notations import HOW_TO_NAME, Notation, as_notation
from supertris.records._record import Record, blank_record
from supertris.records._tags import KNOWN_NAMES, Tags, settle_result, start_of
from supertris.records._writer import require_comment, require_variation

_MARK_BY_NUMBER = {"$1": "!", "$2": "?", "$3": "!!", "$4": "??", "$5": "!?", "$6": "?!"}


class Defaults(NamedTuple):
    """What a text does not say for itself."""

    notation: Notation
    rules: Rules  # For a game with no tags.
    tagged_rules: Rules  # For a game with tags, but no `Rules` tag.

    @classmethod
    def of(cls, rules: Rules | str, notation: str | None = None) -> Defaults:
        return cls(as_notation(notation), as_rules(rules), as_rules(rules))


class Draft:
    """Its methods raise `NotationError`. Once it `is_bad`, only its extent is still followed.

    One board plays the game and all its variations, each of which is taken back where it ends.
    """

    def __init__(self, number: int, defaults: Defaults, board: Board | None = None) -> None:
        self.number = number
        self.tags: dict[str, str] = {}
        self.record = blank_record(None, Tags())  # Of the variation in hand, or else of the game.
        self.plies = 0
        self.has_play = self.has_ended = self.is_bad = self.is_o_first = False
        self.first_number: int | None = None
        self.is_last_move_digits = False
        self._defaults = defaults
        self._board = board
        self._outer: list[tuple[Record, Move]] = []  # With the move that the variation replaces.
        self.tag_lines: dict[str, int] = {}  # By the name in lower case.
        self._notes = self._variations = 0

    def board(self) -> Board:
        """The board, which is made once the tags are complete."""
        if self._board is None:
            rules = self._defaults.tagged_rules if self.tags else self._defaults.rules
            self._board = start_of(self.tags, rules, is_o_first=self.is_o_first)
        return self._board

    def is_started(self) -> bool:
        return self._board is not None

    def move_number(self) -> int:
        return (self.plies + (self.board().turn is Player.X)) // 2 + 1

    def is_due(self, number: int) -> bool:
        """Whether a move number fits here, counting pairs of moves or single ones."""
        passed = number - (self.first_number or 1)
        return passed in (self.plies // 2, (self.plies + 1) // 2, self.plies)

    def add_tag(self, name: str, value: str, line: int) -> None:
        folded = name.lower()
        if folded in self.tag_lines:
            if Tags(self.tags)[name] != value:
                raise NotationError(f"the tag {quote(name)} is given twice")
            return
        if len(value) > MAX_TAG_TEXT:
            raise NotationError(f"a tag may have at most {MAX_TAG_TEXT:,} characters")
        if len(self.tags) >= MAX_TAGS:
            raise NotationError(f"a game may have at most {MAX_TAGS:,} tags")
        self.tag_lines[folded] = line
        self.tags[KNOWN_NAMES.get(folded, name)] = value

    def add_move(self, word: str) -> None:
        board, notation = self.board(), self._defaults.notation
        if (move := notation.move(word)) is None:
            raise notation.refusal(word)
        self.is_last_move_digits = word.isdigit()
        try:
            board.push(move)
        except IllegalMoveError as error:
            cause = str(error) if word == str(move) else f"{quote(word)} means {move}, and {error}"
            if self.is_last_move_digits and notation.name is None:
                cause += f"; if the moves are in utttai notation, give {HOW_TO_NAME}"
            raise NotationError(cause) from None
        self.plies += 1

    def add_comment(self, text: str) -> None:
        if self.is_bad:
            return
        self._count(text)
        comments = self.record.comments.setdefault(self.plies, [])
        for variation in reversed(self.record.variations.get(self.plies - 1, ())):
            if variation._comments_above is not None:
                break
            variation._comments_above = len(comments)
        comments.append(text)

    def add_mark(self, word: str) -> None:
        """A mark or an annotation. One that no move can take is kept as a comment."""
        record, mark = self.record, _MARK_BY_NUMBER.get(word, word)
        has_move = self.plies > record._branch
        if mark[0] in "!?" and has_move and self.plies not in record.marks:
            record.marks[self.plies] = mark
        elif word[0] == "$" or (has_move and word[0] not in "!?"):
            self._count(word)
            record.annotations.setdefault(self.plies, []).append(word)
        else:
            self.add_comment(word)

    def _count(self, note: str) -> None:
        self._notes += 1
        require_comment(note, self._notes)

    def open_variation(self) -> None:
        self._variations += 1
        require_variation(self._variations, len(self._outer) + 1)
        if self.plies == self.record._branch:
            raise NotationError("a variation must follow the move that it replaces")
        outer, board = self.record, self.board()
        if outer._line is None:
            outer._line = Line(board.rules, board._first_position())
        self._outer.append((outer, board.pop()))
        self.plies -= 1
        self.record = outer._add_line(outer._line.branched(self.plies))

    def check_number(self, number: int, *, is_for_o: bool) -> None:
        """A variation whose first number names the other player's move is out of place."""
        if self.plies == self.record._branch:
            side, due = self.board().turn, self.move_number() + (self.first_number or 1) - 1
            if is_for_o if side is Player.X else (not is_for_o and number == due + 1):
                raise NotationError(
                    f"this variation follows a move of {side.name}, but is numbered as one of "
                    f"{side.opponent.name}: put it after the move that it replaces"
                )

    def close_variation(self) -> None:
        board, line = self.board(), self.record._line
        assert line is not None
        line.ending = board.outcome()
        line.moves = tuple(reversed([board.pop() for _ in range(self.plies - line.branch)]))
        self.record, replaced = self._outer.pop()
        board.push(replaced)
        self.plies = line.branch + 1

    def end(self, result: str | None) -> None:
        self.has_ended = True
        if self.is_bad:
            return
        record, board = self.record, self.board()
        if record.comments and not (self.tags or self.plies):
            text = quote(record.comments[0][0])
            raise NotationError(f"there are no tags or moves, only the text {text}")
        tags = dict(self.tags)
        settle_result(tags, result, board)
        record._board, record.tags = board, Tags(tags)
        if record._line is not None:
            record._line.moves, record._line.ending = board.history, board.outcome()
