"""Reading games from tokens: where each starts and ends, and whose the text between them is.

A bad game is still followed to its end, so that it is skipped whole.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from enum import Enum, auto
from itertools import groupby, takewhile
from typing import NamedTuple

from supertris._base.checks import quote
from supertris._base.errors import NotationError
from supertris._base.limits import MAX_COMMENTS, MAX_GAME_TEXT
from supertris.records import _clean as clean
from supertris.records import _syntax as syntax
from supertris.records._draft import Defaults, Draft
from supertris.records._record import Record, RecordError
from supertris.records._scanner import BLANK_LINE, Scanner
from supertris.records._syntax import Doubt
from supertris.records._tags import TagError, read_result, result_on

_NEVER_TEXT = frozenset(("tag", "comment", "line_comment", "semicolon"))
_MOST_AT_ONCE = 50
_MISPLACED_TEXT = (
    "is not a move, and cannot be taken for text here: put text in {braces}, and moves on a line "
    "with no other words"
)


class _Below(Enum):
    """What stands below some notes."""

    TAGS = auto()
    FIRST_NUMBER = auto()
    MOVES = auto()
    END = auto()  # A result, or the end of the text.


class _Note(NamedTuple):
    """A comment or a line of text that waits until what follows shows whose it is."""

    text: str
    line: int
    is_below_blank: bool
    is_braced: bool = False
    doubt: Doubt | None = None  # Only a line of text has any.


class Reader:
    def __init__(self, blocks: Iterator[str], defaults: Defaults, file: str | None) -> None:
        self._scanner = Scanner(blocks, defaults.notation)
        self._defaults = defaults
        self._file = file
        self._game = Draft(1, defaults)
        self._ready: list[Record | RecordError] = []
        self._notes: list[_Note] = []
        self._game_start = 0  # As an offset in the stream.

    def __iter__(self) -> Iterator[Record | RecordError]:
        scanner, ready = self._scanner, self._ready
        while (token := scanner.advance())[0] != "end":
            try:
                self._take(*token)
                if scanner.forgotten + scanner.pos - self._game_start > MAX_GAME_TEXT:
                    self._refuse(f"a game may have at most {MAX_GAME_TEXT:,} characters")
            except NotationError as error:
                self._fail(error)
            if ready:
                yield from ready
                ready.clear()
        self._arrive(_Below.END, starts_game=False)
        game = self._game
        is_begun = game.has_play or game.tags or game.record.comments
        if game.has_ended or (is_begun and not scanner.damage):
            self._next_game()
        yield from ready
        if scanner.damage:
            raise self._error(scanner.damage, scanner.line())

    def _take(self, kind: str, word: str) -> None:
        scanner, game = self._scanner, self._game
        # `[Elo 1500]` is a tag among tags, but `[Club night]` above the moves is a title.
        if kind == "unquoted_tag" and game.tags and not game.has_play:
            kind = kind if scanner.is_next(syntax.FIRST_NUMBER) else "tag"
        may_be_text = (scanner.gap or game.has_ended) and not scanner.depth
        if not (may_be_text and kind not in _NEVER_TEXT and self._text()):
            _HANDLERS.get(kind, Reader._move)(self, kind, word)

    # Where games start and end.

    def _arrive(self, below: _Below, *, starts_game: bool) -> Draft:
        """Gives the waiting notes to the game above or the one below. Returns the one in hand."""
        notes, self._notes = self._notes, []
        if starts_game and notes:
            kept = self._notes_above(notes, below)
            self._attach(notes[:kept], below)
            if (notes := notes[kept:]) and not (self._game.has_ended or notes[0].is_below_blank):
                # A title that mentions a move might be the last moves above: that game is refused.
                self._attach([note for note in notes if note.doubt], _Below.END)
        if starts_game:
            self._next_game()
        if notes:
            self._attach(notes, below)
        return self._game

    def _notes_above(self, notes: list[_Note], below: _Below) -> int:
        """How many belong to the game above: those that a blank line parts from the one below."""
        game = self._game
        if not game.has_play:
            return len(notes)
        if game.has_ended and not game.tags and below is _Below.TAGS:  # Two files, joined.
            notes = list(takewhile(lambda note: note.doubt is None, notes))
        blanks = [*(note.is_below_blank for note in notes), self._scanner.gap >= BLANK_LINE]
        if True in blanks:
            return blanks.index(True)
        braced = [*(note.is_braced and below is _Below.TAGS for note in notes), False]
        return braced.index(False)

    def _attach(self, notes: list[_Note], below: _Below) -> None:
        for is_text, group in groupby(notes, lambda note: note.doubt is not None):
            run = list(group)
            for note in run:
                if is_text and not self._may_stand(note, below):
                    cause = f"{quote(note.text)} {_MISPLACED_TEXT}"
                    self._fail(cause, line=note.line, move=note.text.split()[0])
            texts = [note.text for note in run]
            try:
                for text in ["\n".join(texts)] if is_text else texts:
                    self._game.add_comment(text)
            except NotationError as error:
                self._fail(error, line=run[0].line)

    def _may_stand(self, note: _Note, below: _Below) -> bool:
        """Text stands above or below a game's moves. The more like moves, the surer its place."""
        game, is_above_game = self._game, below in (_Below.TAGS, _Below.FIRST_NUMBER)
        if game.has_ended:
            return is_above_game or note.doubt is not Doubt.MUCH
        if game.has_play:
            return below is not _Below.MOVES and not note.doubt
        if game.tags:
            return below is _Below.FIRST_NUMBER or (below is _Below.TAGS and not note.doubt)
        return is_above_game or not note.doubt

    def _next_game(self) -> None:
        game, scanner = self._game, self._scanner
        if not game.has_ended:
            try:
                game.end(None)
            except NotationError as error:
                self._fail(error, line=max(1, scanner.line() - scanner.gap))
        if not game.is_bad:
            self._ready.append(game.record)
        self._game = Draft(game.number + 1, self._defaults)
        self._game_start = scanner.forgotten + scanner.start

    def _play(self, word: str, below: _Below, *, may_start_game: bool) -> Draft:
        """The game that a move, a move number or a result belongs to."""
        game = self._game
        is_stray = game.has_ended and not may_start_game
        if game.has_ended or self._notes:
            is_new = may_start_game or self._is_set_apart()
            game = self._arrive(below, starts_game=game.has_ended and is_new)
        game.has_play, game.has_ended = True, False
        if is_stray:
            self._fail(f"{quote(word)} follows a result, and does not start a game")
        return game

    def _is_set_apart(self) -> bool:
        """Whether a blank line or a title stands above the token in hand."""
        return self._scanner.gap >= BLANK_LINE or bool(self._notes)

    # A method for each kind of token.

    def _text(self) -> bool:
        """Takes the rest of the line, if it is text or a damaged tag."""
        scanner, game = self._scanner, self._game
        start = scanner.text.rfind("\n", 0, scanner.start) + 1 if scanner.gap else scanner.start
        line = scanner.ahead(scanner.start).strip()
        in_game = not game.has_ended and (game.has_play or bool(game.tags))
        doubt = syntax.doubt_about(line, self._defaults.notation, in_game=in_game)
        if doubt is None:
            return False
        if syntax.DAMAGED_TAG.fullmatch(line):
            self._tag("tag", line)
        else:
            self._keep(scanner.up_to(syntax.TEXT_END, start), doubt=doubt)
        return True

    def _tag(self, _: str, __: str) -> None:
        scanner, game = self._scanner, self._game
        name, value, fault = "", "", None
        try:
            name, value = scanner.tag()
        except NotationError as error:
            fault = error
        is_repeated = name.lower() in game.tag_lines
        is_apart = scanner.gap >= BLANK_LINE or any(note.is_below_blank for note in self._notes)
        # What passed for the moves of a bad game may be a damaged line among its tags.
        is_unsure = game.is_bad and game.tags and not (game.has_ended or game.first_number)
        is_new = game.has_play and (not is_unsure or is_apart or is_repeated)
        game = self._arrive(_Below.TAGS, starts_game=is_new or (is_apart and is_repeated))
        if fault is not None:
            raise fault
        if game.tags or game.record.comments or game.is_bad or not self._clean_games():
            game.add_tag(name, value, scanner.line())
            while not game.is_bad and (tag := clean.NEXT_TAG.match(scanner.text, scanner.pos)):
                scanner.start, scanner.pos = tag.start() + 1, tag.end()
                game.add_tag(tag[1], tag[2], scanner.line())

    def _clean_games(self) -> bool:
        """Takes whole games from the tag in hand, if they are as programs write them."""
        scanner, game = self._scanner, self._game
        scanner.fill()
        end = scanner.start
        for _ in range(_MOST_AT_ONCE if self._defaults.notation.reads_our_moves else 0):
            if not (found := clean.read_game(scanner.text, end, self._defaults.tagged_rules)):
                break
            record, end = found
            self._ready.append(record)
            game.number += 1
        if end == scanner.start:
            return False
        scanner.pos, self._game_start = end, scanner.forgotten + end
        return True

    def _number(self, _: str, word: str) -> None:
        scanner, game = self._scanner, self._game
        number = int(re.sub("[^0-9]", "", word))
        is_for_o = word.count(".") > 1 or "\u2026" in word
        if not scanner.depth:
            is_first = number == 1
            if is_first and scanner.gap and self._numbers_start_again(is_for_o):
                self._arrive(_Below.FIRST_NUMBER, starts_game=True)
            below = _Below.FIRST_NUMBER if is_first else _Below.MOVES
            game = self._play(word, below, may_start_game=is_first)
            if not game.plies and game.first_number is None:
                game.is_o_first = is_first and is_for_o
                if is_first or scanner.ahead(scanner.pos)[:1].isspace():
                    game.first_number = number
        elif not game.is_bad:
            game.check_number(number, is_for_o=is_for_o)
        may_be_move = self._defaults.notation.move(str(number)) and not game.is_due(number)
        if may_be_move and (game.is_last_move_digits or scanner.is_next(syntax.DIGITS)):
            raise NotationError(
                f"{quote(word)} is ambiguous: it is not the move number that is due, and a move "
                "must have nothing but a space or a comma after it"
            )

    def _numbers_start_again(self, is_for_o: bool) -> bool:
        """Whether a line that starts with `1.` ends a game that has no result."""
        game = self._game
        if game.has_ended or (game.is_bad and game.tags):
            return False
        has_text = any(note.doubt is not None for note in self._notes)
        is_apart = self._scanner.gap >= BLANK_LINE or has_text
        return game.plies > 1 or (game.plies == 1 and is_apart and not is_for_o)

    def _move(self, kind: str, word: str) -> None:
        """A move, or any word that stands where one should."""
        scanner, game = self._scanner, self._game
        if kind == "digits" and self._is_bare_number(word):
            self._number(kind, word)
            return
        is_new = self._is_set_apart() or (scanner.gap > 0 and not game.tags)
        game = self._play(word, _Below.MOVES, may_start_game=is_new)
        if kind == "move" and not game.is_bad and self._defaults.notation.reads_our_moves:
            played, end = clean.play_run(game.board(), scanner.text, scanner.start)
            if played:
                game.plies, game.is_last_move_digits, scanner.pos = game.plies + played, False, end
                return
        try:
            if not game.is_bad:
                game.add_move(word)
        except NotationError as error:
            self._fail(error, move=word)
        # In a bad game, a stray word must not make the `1.` below it look like a new game.
        if game.is_bad and kind != "word" and not scanner.depth:
            game.plies += 1

    def _is_bare_number(self, word: str) -> bool:
        """Only the very number that is due, before what is surely a move. Others may be moves."""
        plies = 0 if self._game.has_ended else self._game.plies
        is_due = plies % 2 == 0 and word == str(plies // 2 + 1)
        return is_due and self._scanner.is_next(syntax.UNMISTAKABLE_MOVE)

    def _result(self, _: str, word: str) -> None:
        if not self._scanner.depth:
            game = self._play(word, _Below.END, may_start_game=self._is_set_apart())
            game.end(read_result(word))
        elif not self._game.is_bad:
            self._game.record.tags["Result"] = result_on(self._game.board(), read_result(word))

    def _mark(self, _: str, word: str) -> None:
        if self._game.has_ended or self._notes:  # It follows no move.
            self._keep(word)
        elif not self._game.is_bad:
            self._game.add_mark(word)

    def _comment(self, kind: str, _: str) -> None:
        scanner = self._scanner
        try:
            if kind == "comment":
                self._keep(scanner.comment(), is_braced=True)
            elif text := scanner.line_comment(is_semicolon=kind == "semicolon"):
                self._keep(text)
        except NotationError as error:
            self._refuse(error)

    def _open(self, _: str, word: str) -> None:
        scanner, game = self._scanner, self._game
        if game.is_bad and scanner.is_in_unclosed_parentheses() and not scanner.depth:
            return
        # In a game that is not written in digits, `(12)` or `(0.55)` is a time or a score.
        is_figure = not game.is_last_move_digits and scanner.is_next(syntax.LONE_NUMBER)
        try:
            text = scanner.parentheses(is_remark=is_figure or game.is_bad or game.has_ended)
        except NotationError as error:
            self._refuse(error)
            return
        if text is not None:
            self._keep(text, is_braced=True)
        elif not self._play(word, _Below.MOVES, may_start_game=False).is_bad:
            game.open_variation()

    def _close(self, _: str, __: str) -> None:
        self._scanner.depth -= 1
        if not self._game.is_bad:
            self._game.close_variation()

    # Comments and errors.

    def _keep(self, text: str, *, is_braced: bool = False, doubt: Doubt | None = None) -> None:
        scanner, game = self._scanner, self._game
        is_below_blank = scanner.gap >= BLANK_LINE
        is_own_line = scanner.gap > 0 and (game.has_ended or doubt is not None)
        may_be_title = is_own_line or (is_below_blank and game.has_play and not is_braced)
        if self._notes or (may_be_title and not scanner.depth):
            self._notes.append(_Note(text, scanner.line(), is_below_blank, is_braced, doubt))
            if len(self._notes) > MAX_COMMENTS:
                self._refuse(f"there may be at most {MAX_COMMENTS:,} lines of text in a row")
        elif doubt is Doubt.MUCH:
            raise NotationError(f"{quote(text)} follows the game's result")
        else:
            game.add_comment(text)

    def _refuse(self, cause: object) -> None:
        """Fails the game in hand or, on a line below its result, the next."""
        if self._game.has_ended and (self._scanner.gap or self._notes):
            self._next_game()
        self._notes.clear()
        self._game.has_play = self._game.has_play or bool(self._game.tags)
        self._fail(cause)

    def _fail(self, cause: object, *, line: int | None = None, move: str | None = None) -> None:
        """Reports a game's first fault."""
        if self._game.is_bad:
            return
        self._game.is_bad = True
        scanner = self._scanner
        if isinstance(cause, TagError):
            line, move = self._game.tag_lines[cause.name.lower()], None
        elif not scanner.text.endswith("\n") and not scanner.extend() and scanner.damage:
            cause = f"{cause}; the text ends early: {scanner.damage}"
        self._ready.append(self._error(cause, line or scanner.line(), move))

    def _error(self, cause: object, line: int, move: str | None = None) -> RecordError:
        game = self._game
        place = [self._file, f"game {game.number}", f"line {line}"]
        if move is not None and game.is_started():
            variation = " in a variation" if self._scanner.depth else ""
            place.append(f"move {game.move_number()} of {game.board().turn.name}{variation}")
        message = f"{', '.join(filter(None, place))}: {cause}"
        return RecordError(message, self._file, game.number, line, move)


_HANDLERS = {
    "tag": Reader._tag,
    "number": Reader._number,
    "result": Reader._result,
    "open": Reader._open,
    "close": Reader._close,
    **dict.fromkeys(("mark", "annotation"), Reader._mark),
    **dict.fromkeys(("comment", "line_comment", "semicolon"), Reader._comment),
}
