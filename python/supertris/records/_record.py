"""`Record`, and the error for a game that cannot be read."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from supertris._base.errors import NotationError
from supertris._board import Board, as_board
from supertris.records._tags import Tags, plain_result, read_result, result_on
from supertris.records._writer import as_comments, game_text


class Record:
    """A game with what was said about it. It holds the board that it is given, not a copy.

    `comments` and `marks` go by the number of moves played: 1 is the first move, and
    `comments[0]` comes before it.
    """

    __slots__ = ("board", "comments", "marks", "tags")
    board: Board
    tags: dict[str, str]
    comments: dict[int, list[str]]
    marks: dict[int, str]

    def __init__(
        self,
        board: Board,
        tags: Mapping[str, str] | None = None,
        *,
        comments: Mapping[int, str | Sequence[str]] | None = None,
        marks: Mapping[int, str] | None = None,
        result: str | None = None,
    ) -> None:
        self.board = as_board(board)
        self.tags = Tags()
        self.tags.update(tags or {})
        self.comments = {ply: as_comments(texts) for ply, texts in (comments or {}).items()}
        self.marks = dict(marks or {})
        if result is not None:
            self.result = result

    @property
    def result(self) -> str:
        """`1-0`, `0-1`, `1/2-1/2` or `*`: the `Result` tag or, without one, the board's outcome."""
        stated = self.tags.get("Result")
        return plain_result(result_on(self.board, None) if stated is None else read_result(stated))

    @result.setter
    def result(self, result: str) -> None:
        self.tags["Result"] = read_result(result)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Record):
            return NotImplemented
        return self._contents() == other._contents()

    __hash__ = None  # type: ignore[assignment]

    def _contents(self) -> tuple[object, ...]:
        return self.board, self.board.history, self.tags, self.comments, self.marks

    def __reduce__(self) -> tuple[object, ...]:
        return Record, (self.board, dict(self.tags)), (self.comments, self.marks)

    def __setstate__(self, state: tuple[dict[int, list[str]], dict[int, str]]) -> None:
        self.comments, self.marks = state

    def __str__(self) -> str:
        return game_text(self)

    def __repr__(self) -> str:
        return f"<Record: {len(self.board.history)} moves, {self.tags}>"


def trusted_record(
    board: Board, tags: Tags, comments: dict[int, list[str]], marks: dict[int, str]
) -> Record:
    """A record of parts that are checked already, and are nobody else's."""
    record = Record.__new__(Record)
    record.board, record.tags, record.comments, record.marks = board, tags, comments, marks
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
