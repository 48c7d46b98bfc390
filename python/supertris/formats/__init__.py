"""Other programs' positions and moves."""

from __future__ import annotations

from supertris._base.checks import bounded_text, quote, wrong_type
from supertris._base.errors import NotationError
from supertris._base.limits import MAX_MOVE_TEXT, MAX_POSITION_TEXT
from supertris._board import Board, as_board
from supertris._values.move import Move
from supertris._values.rules import Rules, as_rules
from supertris.formats import _fen, _ultimattt, _utn, _utttai
from supertris.formats._flat import plain_text
from supertris.formats._open_spiel import from_open_spiel, to_open_spiel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    class Dialect(Protocol):
        """Each dialect is a module. It reads text that `plain_text` has tidied."""

        def read_position(self, text: str, rules: Rules) -> Board: ...
        def write_position(self, board: Board) -> str: ...
        def read_move(self, text: str) -> Move: ...
        def write_move(self, move: Move) -> str: ...


__all__ = [
    "DIALECTS",
    "from_open_spiel",
    "read_move",
    "read_position",
    "to_open_spiel",
    "write_move",
    "write_position",
]

_BY_NAME: dict[str, Dialect] = {
    "utn": _utn,
    "fen": _fen,
    "utttai": _utttai,
    "ultimattt": _ultimattt,
}
DIALECTS = tuple(_BY_NAME)


def read_position(
    text: str, dialect: str | None = None, *, rules: Rules | str = "classic"
) -> Board:
    """The board at a position. With no `dialect`, the text's shape says which it is."""
    plain = plain_text(bounded_text("a position", text, MAX_POSITION_TEXT))
    return _named(_dialect_of(plain) if dialect is None else dialect).read_position(
        plain, as_rules(rules)
    )


def write_position(board: Board, dialect: str) -> str:
    """A board's position. Raises `NotationError` if the dialect cannot hold it."""
    writer = _named(dialect)
    if "(" in as_board(board).position():
        raise NotationError(f"{dialect} cannot hold a nested game")
    return writer.write_position(board)


def read_move(text: str, dialect: str) -> Move:
    """The move that a dialect's text names."""
    return _named(dialect).read_move(plain_text(bounded_text("a move", text, MAX_MOVE_TEXT)))


def write_move(move: Move | str, dialect: str) -> str:
    """A move in a dialect. Raises `NotationError` if it lies in a nested game."""
    writer = _named(dialect)
    if isinstance(move, str):
        move = Move.parse(move)
    if not isinstance(move, Move):
        raise wrong_type("move", "a Move or its text", move)
    if len(move.path) > 2:
        raise NotationError(f"{dialect} cannot hold a move in a nested game")
    return writer.write_move(move)


def _named(dialect: str) -> Dialect:
    if not isinstance(dialect, str):
        raise wrong_type("dialect", "text", dialect)
    found = _BY_NAME.get(dialect.strip().lower())
    if found is None:
        raise NotationError(
            f"unknown dialect {quote(dialect)}; the dialects are {', '.join(DIALECTS)}"
        )
    return found


def _dialect_of(text: str) -> str:
    """Goes by loose signs, so that a damaged position gets its own dialect's complaint."""
    first, *others = text.split(" ", 4)
    if ";" in first or (first in ("x", "o") and ";" in text):
        return "ultimattt"
    if first.isdigit():
        return "utttai"
    if "." in first or "(" in first:
        return "utn"
    has_gaps = "/" in first and any(digit in first for digit in "123456789")
    return "fen" if has_gaps or len(others) == 3 or text == _fen.START else "utn"
