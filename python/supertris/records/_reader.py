"""Reading games from a stream of text, a token at a time.

A bad game is still followed to its end, so the games after it start where they always would.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from supertris._base.checks import quote
from supertris._base.errors import IllegalMoveError, NotationError
from supertris._base.limits import MAX_COMMENT_TEXT, MAX_COMMENTS, MAX_GAME_TEXT
from supertris._values.move import FLAT_BY_TEXT, Move
from supertris._values.player import Player
from supertris._values.rules import Rules
from supertris.formats import _fen as fen
from supertris.formats._flat import plain_text
from supertris.records import _clean as clean
from supertris.records import _syntax as syntax
from supertris.records._cursor import Cursor
from supertris.records._draft import Draft
from supertris.records._escapes import unescape_comment, unescape_tag
from supertris.records._record import Record, RecordError
from supertris.records._tags import TagError, read_result
from supertris.records._titles import Prose, is_prose, prose_from

_MARK_BY_GLYPH = {"$1": "!", "$2": "?", "$3": "!!", "$4": "??", "$5": "!?", "$6": "?!"}
_MAY_START_A_TITLE = frozenset(("move", "number", "result", "mark", "variation", "other"))
_MAY_INTERRUPT = frozenset(("number", "other"))
_WORTH_FORGETTING = 1 << 16
_MOST_AT_ONCE = 50
_BLANK_LINE = 2  # Line ends between two tokens.


def read_games(
    blocks: Iterator[str],
    file: str | None,
    rules: Rules,
    on_error: Callable[[RecordError], object] | None,
) -> Iterator[Record]:
    for item in _Reader(blocks, file, rules).items():
        if isinstance(item, Record):
            yield item
        elif on_error is None:
            raise item
        else:
            on_error(item)


class _UnreadableError(Exception):
    """The stream itself failed, so no later game can be reached."""


def _guarded(blocks: Iterator[str]) -> Iterator[str]:
    try:
        yield from blocks
    except (NotationError, UnicodeDecodeError) as error:
        raise _UnreadableError(error) from None


class _Reader:
    def __init__(self, blocks: Iterator[str], file: str | None, rules: Rules) -> None:
        self._cursor = Cursor(_guarded(blocks))
        self._file = file
        self._game = Draft(1, 0, rules)
        self._ready: list[Record | RecordError] = []
        self._notes: list[str] = []  # Comments below a game. They open the next, if one starts.
        self._start = 0  # Of the token in hand.
        self._line_ends = _BLANK_LINE  # Between it and the one before.
        self._last_line = 1  # Of the last token before the text in hand.
        # Offsets in the stream, up to which a look ahead has failed already.
        self._unclean_until = self._untitled_until = self._unclosed_until = 0

    def items(self) -> Iterator[Record | RecordError]:
        cursor, ready = self._cursor, self._ready
        try:
            while self._read_until_ready():
                yield from ready
                ready.clear()
        except _UnreadableError as error:
            if self._game.has_ended:
                self._next_game()
            yield from ready
            raise self._error(str(error), cursor.line_at(len(cursor.text))) from None
        self._finish()
        yield from ready

    def _read_until_ready(self) -> bool:
        """False at the end of the text."""
        cursor, next_token = self._cursor, syntax.TOKEN.match
        while not self._ready:
            if cursor.pos > _WORTH_FORGETTING and 2 * cursor.pos > len(cursor.text):
                self._forget()
            token = next_token(cursor.text, cursor.pos)
            assert token is not None  # Any text is some token.
            kind = token.lastgroup
            assert kind is not None
            self._line_ends += token[1].count("\n")
            if kind == "end":
                self._forget(token.end())
                if not cursor.extend():
                    return False
                continue
            self._start, cursor.pos = token.span(kind)
            try:
                if not (self._line_ends and kind in _MAY_START_A_TITLE and self._title(kind)):
                    _HANDLERS[kind](self, token[kind])
                if cursor.forgotten + cursor.pos - self._game.start > MAX_GAME_TEXT:
                    self._fail(f"a game may have at most {MAX_GAME_TEXT:,} characters")
            except NotationError as error:
                self._fail(error)
            self._line_ends = 0
        return True

    def _forget(self, up_to: int | None = None) -> None:
        cursor = self._cursor
        if cursor.pos:
            self._last_line = cursor.line_at(cursor.pos)
        cursor.pos = cursor.pos if up_to is None else up_to
        cursor.forget()
        self._start = 0

    # Where games start and end.

    def _next_game(self) -> None:
        game, cursor = self._game, self._cursor
        if not game.has_ended:
            try:
                game.end(None)
            except NotationError as error:
                self._fail(error, line=self._line_before_token())
        if not game.is_bad:
            self._ready.append(game.record())
        self._game = Draft(game.number + 1, cursor.forgotten + self._start, game.default_rules)
        self._claim_notes()

    def _claim_notes(self) -> None:
        """Gives the waiting comments to the game in hand."""
        if self._notes:
            notes, self._notes = self._notes, []
            for note in notes:
                self._game.add_comment(note)

    def _line_before_token(self) -> int:
        if self._start == len(self._cursor.text):
            return self._last_line
        return max(1, self._cursor.line_at(self._start) - self._line_ends)

    def _finish(self) -> None:
        game = self._game
        if game.has_ended or game.has_play or game.tags:
            try:
                self._claim_notes()
            except NotationError as error:
                self._fail(error, line=self._last_line)
            self._next_game()
        elif game.comments:
            text = quote(game.comments[0][0])
            self._fail(f"there are no tags or moves, only the text {text}", line=self._last_line)

    def _play_goes_on(self, word: str, *, may_start_game: bool) -> Draft:
        """The game that a move, a move number or a result belongs to."""
        game = self._game
        is_stray = game.has_ended and not may_start_game
        if game.has_ended and (may_start_game or self._notes or self._line_ends >= _BLANK_LINE):
            self._next_game()
            game = self._game
        self._claim_notes()
        game.has_play, game.has_ended = True, False
        if is_stray:
            self._fail(f"{quote(word)} follows a result, and does not start a game")
        return game

    def _is_set_apart(self) -> bool:
        """Whether moves with no tags and no `1.` may be a new game, and not more of the last."""
        is_bare = len(self._game.tags) <= 1  # An ended game always has its result.
        return self._line_ends >= (1 if is_bare or self._notes else _BLANK_LINE)

    def _title(self, kind: str) -> bool:
        """Takes the lines from here as a comment, if they are free text between two games."""
        game, cursor = self._game, self._cursor
        is_between = game.has_ended or not (game.has_play or game.tags)
        if not (is_between or kind in _MAY_INTERRUPT):
            return False
        if cursor.forgotten + self._start < self._untitled_until:
            return False
        start = cursor.text.rfind("\n", 0, self._start) + 1
        line = cursor.text[start : cursor.line_end(start)]
        if not (is_between or _may_interrupt(line, kind)) or not is_prose(line):
            return False
        prose = prose_from(cursor, start)
        if self._is_title(prose, is_between):
            if game.has_play and not game.has_ended:
                self._next_game()
        elif not (game.has_play and _is_closing_remark(prose)):
            self._untitled_until = cursor.forgotten + prose.end
            return False
        cursor.pos = max(cursor.pos, prose.end)
        self._keep(prose.text)
        return True

    def _is_title(self, prose: Prose, is_between_games: bool) -> bool:
        """The less sure it is that a game starts below, the less it may look like moves."""
        if is_between_games:
            return prose.is_above_tags or not prose.mentions_moves
        if not self._game.has_play:  # It stands below tags.
            return prose.is_above_first_move and not prose.mentions_moves
        if self._game.plies == 1 and prose.is_above_first_reply:
            return False
        is_below_blank = self._line_ends >= _BLANK_LINE
        if is_below_blank and prose.is_above_tags:
            return True
        is_above_game = prose.is_above_tags or prose.is_above_first_move
        is_nearer = is_below_blank or not prose.is_above_blank
        return is_above_game and is_nearer and not prose.mentions_moves

    # A method for each kind of token.

    def _tag(self, _: str) -> None:
        cursor, start = self._cursor, self._start
        if self._game.has_play:
            self._next_game()
        if (
            not (self._game.tags or self._game.comments or self._game.is_bad)
            and self._clean_games()
        ):
            return
        game, line = self._game, cursor.line_at(start)
        tag = next(
            filter(None, (form.match(cursor.text, start) for form in syntax.TAG_FORMS)), None
        )
        if tag is None:
            cursor.pos = cursor.line_end(start)
            found = quote(cursor.text[start : cursor.pos])
            raise NotationError(f'{found} is not a tag: write [Name "value"] on one line')
        cursor.pos = tag.end()
        if self._line_ends >= _BLANK_LINE and game.has_tag(tag[1]):  # That game had only tags.
            self._next_game()
        self._game.add_tag(tag[1], unescape_tag(tag[2]), line)

    def _clean_games(self) -> bool:
        cursor, game = self._cursor, self._game
        end = self._start
        for _ in range(_MOST_AT_ONCE):
            found = clean.read_game(cursor.text, end, game.default_rules)
            if found is None:
                break
            record, end = found
            self._ready.append(record)
            game.number += 1
        if end == self._start:
            return False
        cursor.pos, game.start = end, cursor.forgotten + end
        return True

    def _number(self, word: str) -> None:
        is_first = word[0] == "1" and not word[1].isdigit()
        game = self._game
        is_for_o = is_first and (word.count(".") > 1 or "\u2026" in word)
        if is_first and self._line_ends and game.plies and not game.has_ended:
            # The numbers start again, unless this is O's half of the first move.
            is_apart = self._line_ends >= _BLANK_LINE and not is_for_o
            if game.plies > 1 or is_apart:
                self._next_game()
        game = self._play_goes_on(word, may_start_game=is_first)
        if is_for_o and not game.plies:
            game.is_o_first = True

    def _move(self, word: str) -> None:
        game = self._game
        game = self._play_goes_on(word, may_start_game=game.has_ended and self._is_set_apart())
        if game.is_bad or not self._clean_moves(game):
            self._push(word, lambda: FLAT_BY_TEXT.get(word) or _typed_move(word))

    def _clean_moves(self, game: Draft) -> bool:
        """Plays all the clean text from here at once. If it cannot, nothing has changed."""
        cursor, start = self._cursor, self._start
        if cursor.forgotten + start < self._unclean_until:
            return False
        run = clean.move_run(cursor.text, start)
        if start + len(run) < cursor.pos:
            return False
        played = clean.play_run(game.started_board(), game.plies, run)
        if played is None:
            self._unclean_until = cursor.forgotten + start + len(run)
            return False
        game.plies += played
        cursor.pos = start + len(run)
        return True

    def _push(self, word: str, read: Callable[[], Move]) -> None:
        game = self._game
        if not game.is_bad:
            board = game.started_board()
            try:
                board.push(read())
            except (IllegalMoveError, NotationError) as error:
                self._fail(error, move=word)
        # In a bad game, a stray word must not make the `1.` below it look like a new game.
        if not game.is_bad or word[0].isdigit():
            game.plies += 1

    def _result(self, word: str) -> None:
        game = self._play_goes_on(word, may_start_game=self._line_ends > 0)
        game.end(read_result(word))

    def _mark(self, word: str) -> None:
        game, mark = self._game, _MARK_BY_GLYPH.get(word, word)
        if mark[0] == "$" or game.has_ended or not game.plies or game.plies in game.marks:
            self._keep(word)
        elif not game.is_bad:
            game.marks[game.plies] = mark

    def _comment(self, _: str) -> None:
        cursor = self._cursor
        start = cursor.pos
        if self._is_in_unclosed_text():
            return
        end = cursor.find("}", start, _LONGEST_ESCAPED_COMMENT)
        text = cursor.text[start:end] if end >= 0 else ""
        # If a later game's tags and another `{` come first, this `}` belongs to that one.
        last_opening = text.rfind("{")
        if end < 0 or (last_opening >= 0 and syntax.TAG_LINE.search(text, 1, last_opening)):
            self._unclosed("comment", "}")
        cursor.pos = end + 1
        self._keep(unescape_comment(text))

    def _line_comment(self, _: str) -> None:
        cursor = self._cursor
        start, cursor.pos = cursor.pos, cursor.line_end(cursor.pos)
        if text := cursor.text[start : cursor.pos].strip():
            self._keep(text, may_be_title=self._game.has_play and self._line_ends >= _BLANK_LINE)

    def _variation(self, _: str) -> None:
        """A record has one line of play, so any other is kept as a comment."""
        cursor, start = self._cursor, self._start
        if self._is_in_unclosed_text():
            return
        end = _variation_end(cursor, start)
        if end < 0:
            self._unclosed("variation", ")")
        cursor.pos = end
        self._keep(cursor.text[start:end])

    def _separator(self, _: str) -> None:
        """A semicolon between moves, or the fence of a block pasted from Markdown."""

    def _other(self, word: str) -> None:
        game, cursor = self._game, self._cursor
        if game.has_ended and not self._line_ends:  # As in `1-0 on time`.
            cursor.pos = cursor.line_end(self._start)
            rest = cursor.text[self._start : cursor.pos].strip()
            if syntax.MOVE_LIKE.search(rest) or '"]' in rest:
                raise NotationError(f"{quote(rest)} follows the game's result")
            self._keep(rest)
        elif self._is_bare_number(word):
            self._number(f"{word}.")
        else:
            game = self._play_goes_on(word, may_start_game=True)
            # cutegames writes the moves of a game with a FEN tag as its engines sent them.
            if "FEN" in game.tags and syntax.FEN_MOVE.fullmatch(word):
                self._push(word, lambda: fen.read_move(word.lower()))
            else:
                self._push(word, lambda: _stray_word(word))

    def _is_bare_number(self, word: str) -> bool:
        """Only the very number that is due: any other may be a move that lacks its dash."""
        game, cursor = self._game, self._cursor
        plies = 0 if game.has_ended else game.plies
        is_due = plies % 2 == 0 and word == str(plies // 2 + 1)
        return is_due and syntax.MOVE_NEXT.match(cursor.text, cursor.pos) is not None

    # Comments and errors.

    def _keep(self, comment: str, *, may_be_title: bool = False) -> None:
        if not (may_be_title or self._notes or (self._game.has_ended and self._line_ends)):
            self._game.add_comment(comment)
            return
        self._notes.append(comment)
        is_too_much = len(comment) > MAX_COMMENT_TEXT or len(self._notes) > MAX_COMMENTS
        cursor = self._cursor
        if is_too_much or cursor.forgotten + cursor.pos - self._game.start > MAX_GAME_TEXT:
            if self._game.has_ended:
                self._next_game()  # The limits then count against the game that these would open.
            else:
                self._claim_notes()

    def _is_in_unclosed_text(self) -> bool:
        return self._game.is_bad and self._cursor.forgotten + self._start < self._unclosed_until

    def _unclosed(self, what: str, closer: str) -> None:
        if self._game.has_ended and self._line_ends:
            self._next_game()
        self._game.has_play = self._game.has_play or bool(self._game.tags)
        # What follows may open many more, and each would be searched to the limit.
        self._unclosed_until = self._cursor.forgotten + _next_tags(self._cursor, self._start)
        raise NotationError(
            f"this {what} has no closing {closer}, or is over {MAX_COMMENT_TEXT:,} characters long"
        )

    def _fail(self, cause: object, *, line: int | None = None, move: str | None = None) -> None:
        """Reports a game's first fault."""
        if self._game.is_bad:
            return
        self._game.is_bad = True
        if isinstance(cause, TagError):
            line = self._game.line_of_tag(cause.name)
        self._ready.append(self._error(cause, line or self._cursor.line_at(self._start), move))

    def _error(self, cause: object, line: int, move: str | None = None) -> RecordError:
        game = self._game
        place = [self._file, f"game {game.number}", f"line {line}"]
        if move is not None:
            side = game.started_board().turn
            number = (game.plies + (side is Player.X)) // 2 + 1
            place.append(f"move {number} of {side.name}")
        message = f"{', '.join(filter(None, place))}: {cause}"
        return RecordError(message, self._file, game.number, line, move)


_HANDLERS: dict[str, Callable[[_Reader, str], None]] = {
    kind: getattr(_Reader, f"_{kind}") for kind in syntax.TOKEN.groupindex if kind != "end"
}
_LONGEST_ESCAPED_COMMENT = len(r"\u0000") * MAX_COMMENT_TEXT
_DIGIT = re.compile("[0-9]")


def _typed_move(word: str) -> Move:
    return Move.parse(plain_text(word).replace(" ", ""))


def _stray_word(word: str) -> Move:
    if syntax.LONG_WORD.search(word):
        raise NotationError(
            f"{quote(word)} is not a move: put text in {{braces}}, or below the game's result"
        )
    return Move.parse(word)


def _may_interrupt(line: str, kind: str) -> bool:
    """Below moves with no result, digits without a word are a mistyped move, or else a date."""
    if syntax.DATE.match(line.lstrip()):
        return True
    if kind == "number":  # As in `2. Round`, and unlike `2. ec ce`.
        return bool(syntax.LONG_WORD.search(line)) and not syntax.MOVE_LIKE.search(line)
    return bool(syntax.WORD.search(line)) or not _DIGIT.search(line)


def _is_closing_remark(prose: Prose) -> bool:
    """Words such as `X resigns`, with no more moves below, or only numbers from 1."""
    is_at_end = prose.is_last or prose.is_above_tags or prose.is_above_first_move
    return is_at_end and not prose.mentions_moves and bool(syntax.LONG_WORD.search(prose.text))


def _next_tags(cursor: Cursor, start: int) -> int:
    tags = syntax.TAG_LINE.search(cursor.text, start)
    return tags.start() if tags else len(cursor.text)


def _variation_end(cursor: Cursor, start: int) -> int:
    """Just past the matching `)`; or -1 if the limit, the next game or the end comes first."""
    depth, is_in_comment, searched = 0, False, start
    while searched - start <= MAX_COMMENT_TEXT:
        stop = min(len(cursor.text), start + MAX_COMMENT_TEXT + 1)
        for part in syntax.VARIATION_PART.finditer(cursor.text, searched, stop):
            if part[0] in "{}":
                is_in_comment = part[0] == "{"
            elif not is_in_comment:
                if part[0] not in "()":
                    return -1
                depth += 1 if part[0] == "(" else -1
                if not depth:
                    return part.end()
        searched = stop
        if searched == len(cursor.text) and not cursor.extend():
            break
    return -1
