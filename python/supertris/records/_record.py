"""`Record`, and the error for a game that cannot be read."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, SupportsIndex

from supertris._base.checks import as_integer, integer_between, wrong_type
from supertris._base.errors import NotationError
from supertris._board import Board, as_board
from supertris._values.move import Move
from supertris.records._line import Line
from supertris.records._tags import Tags, plain_result, read_result, result_on
from supertris.records._writer import as_texts, game_text

_PICKLE_VERSION = 2  # The first had no number: it is a pair of the comments and the marks.


class Record:
    """A game with what was said about it. It holds the board that it is given, not a copy.

    `comments`, `marks` and `annotations` go by the number of moves played: 1 is the first move,
    and `comments[0]` comes before it. `variations` go by the number played before the branch, so
    `variations[0]` holds other first moves. A variation is a `Record` whose board has the whole
    history, and its own notes count from the start of the game too.
    """

    __slots__ = (
        "_board", "_branch", "_comments_above", "_line",
        "annotations", "comments", "marks", "tags", "variations",
    )  # fmt: skip
    tags: dict[str, str]
    comments: dict[int, list[str]]
    marks: dict[int, str]
    annotations: dict[int, list[str]]
    variations: dict[int, list[Record]]
    _board: Board | None  # A variation's is made from its line when it is first asked for.
    _line: Line | None  # The moves as they were when last seen. The board may have changed since.
    _branch: int  # In a variation, the number of moves before its own.
    _comments_above: int | None  # How many of the replaced move's comments precede it, if not all.

    def __init__(
        self,
        board: Board,
        tags: Mapping[str, str] | None = None,
        *,
        comments: Mapping[int, str | Sequence[str]] | None = None,
        marks: Mapping[int, str] | None = None,
        annotations: Mapping[int, str | Sequence[str]] | None = None,
        result: str | None = None,
    ) -> None:
        self._start(as_board(board), Tags())
        self.tags.update(tags or {})
        self.comments = {ply: as_texts(texts) for ply, texts in (comments or {}).items()}
        self.marks = dict(marks or {})
        self.annotations = {ply: as_texts(texts) for ply, texts in (annotations or {}).items()}
        if result is not None:
            self.result = result

    def _start(self, board: Board | None, tags: Tags) -> None:
        self._board, self.tags, self._branch = board, tags, 0
        self._line = self._comments_above = None
        self.comments, self.marks, self.annotations, self.variations = {}, {}, {}, {}

    @property
    def board(self) -> Board:
        """The final board, with its history."""
        if self._board is None:
            self._board = self._current_line().board()
        return self._board

    @board.setter
    def board(self, board: Board) -> None:
        self._board = as_board(board)

    @property
    def result(self) -> str:
        """`1-0`, `0-1`, `1/2-1/2` or `*`: the `Result` tag or, without one, the board's outcome."""
        if (stated := self.tags.get("Result")) is not None:
            return plain_result(read_result(stated))
        played = self._current_line() if self._board is None else self._board
        return plain_result(result_on(played, None))

    @result.setter
    def result(self, result: str) -> None:
        self.tags["Result"] = read_result(result)

    def add_variation(self, ply: int, moves: Iterable[Move | str | SupportsIndex] | str) -> Record:
        """Adds other moves in place of those after the first `ply`, and returns their record.

        `moves` may be one text, as in `"5-3 3-5"`. An illegal one raises `IllegalMoveError`.
        """
        line = self._current_line()
        plies = line.branch + len(line.moves)
        if as_integer("ply", ply) == plies:
            raise ValueError(f"a variation replaces a move, and none follows ply {plies}")
        ply = integer_between("ply", ply, self._branch, plies - 1)
        if not isinstance(moves, Iterable) or isinstance(moves, bytes):
            raise wrong_type("moves", "a sequence of moves, or their text", moves)
        board = line.board(ply)
        for move in moves.split() if isinstance(moves, str) else moves:
            board.push(move)
        if not (own := board.history[ply:]):
            raise ValueError("a variation needs at least one move")
        return self._add_line(line.branched(ply, own, board.outcome()))

    def _add_line(self, line: Line) -> Record:
        variation = blank_record(None, Tags())
        variation._line, variation._branch = line, line.branch
        self.variations.setdefault(line.branch, []).append(variation)
        return variation

    def _current_line(self) -> Line:
        board, line = self._board, self._line
        if board is not None:
            rules, start, history = board.rules, board._first_position(), board.history
            if line is None or (line.rules, line.start, line.history()) != (rules, start, history):
                line = self._line = Line(rules, start, history, board.outcome())
        assert line is not None
        return line

    def _branches(self) -> Iterator[tuple[int, Record, Sequence[Move]]]:
        """Each variation with its ply and its own moves, without making its board.

        It has no moves if a change to either board has left it no branch of this game.
        """
        if not self.variations:
            return
        shared_plies = cache(self._current_line().shared_plies)
        for ply, variations in self.variations.items():
            for variation in variations:
                if not isinstance(variation, Record):
                    raise wrong_type("a variation", "a Record", variation)
                line = variation._current_line()
                if line.parent is not None and line.branch == ply:
                    yield ply, variation, line.moves if shared_plies(line.parent) >= ply else ()
                else:
                    yield ply, variation, line.history()[ply:] if shared_plies(line) >= ply else ()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Record):
            return NotImplemented
        ours, theirs = self.board, other.board
        return (ours, ours.history, self._notes()) == (theirs, theirs.history, other._notes())

    __hash__ = None  # type: ignore[assignment]

    def _notes(self) -> tuple[object, ...]:
        branches = sorted(self._branches(), key=lambda branch: branch[0])
        variations = [(ply, moves or each.board, each._notes()) for ply, each, moves in branches]
        return self.tags, self.comments, self.marks, self.annotations, variations

    def __reduce__(self) -> tuple[object, ...]:
        import copyreg

        notes = self.comments, self.marks, self.annotations, self.variations
        place = self._line, self._branch, self._comments_above
        state = _PICKLE_VERSION, self._board, dict(self.tags), *notes, *place
        return copyreg._reconstructor, (Record, object, None), state  # type: ignore[attr-defined]

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        if len(state) == 2:
            self.comments, self.marks = state
            return
        if state[0] != _PICKLE_VERSION:
            raise ValueError(f"this record was pickled in format {state[0]}; upgrade supertris")
        self._start(state[1], Tags())
        self.tags.update(state[2])
        self.comments, self.marks, self.annotations, self.variations = state[3:7]
        self._line, self._branch, self._comments_above = state[7:]

    def __str__(self) -> str:
        return game_text(self)

    def __repr__(self) -> str:
        return f"<Record: {len(self._current_line().history())} moves, {self.tags}>"


def blank_record(board: Board | None, tags: Tags) -> Record:
    """A record of parts that are checked already, and are nobody else's."""
    record = Record.__new__(Record)
    record._start(board, tags)
    return record


class RecordError(NotationError):
    """A game cannot be read. `game` and `line` count from 1; `file` and `move` may be `None`."""

    def __init__(
        self,
        message: str,
        file: str | None = None,
        game: int = 1,
        line: int = 1,
        move: str | None = None,
    ) -> None:
        super().__init__(message)
        self.file = file
        self.game = game
        self.line = line
        self.move = move
