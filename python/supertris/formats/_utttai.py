"""The state of ar-nowaczynski/utttai as 93 digits: cells, squares, side, target and result."""

from __future__ import annotations

from supertris._base.checks import quote
from supertris._base.errors import NotationError
from supertris._board import Board
from supertris._values.move import FLAT_MOVES, Move
from supertris._values.rules import Rules
from supertris.formats import _flat

_STATES = f"{_flat.OPEN}xo{_flat.TIED}"
_FROM_DIGITS = str.maketrans("0123", _STATES)
_TO_DIGITS = str.maketrans(_STATES, "0123")
_FREE = 9
_FIELDS = (
    ("a cell", slice(0, 81), "012"),
    ("a square", slice(81, 90), "0123"),
    ("the side to move", slice(90, 91), "12"),
    ("the target", slice(91, 92), "0123456789"),
    ("the result", slice(92, 93), "0123"),
)


def read_position(text: str, rules: Rules) -> Board:
    digits = text.replace(" ", "")
    if len(digits) != 93:
        raise NotationError(f"a utttai position has 93 digits, not {len(digits):,}")
    for name, place, allowed in _FIELDS:
        if stray := digits[place].lstrip(allowed):
            raise NotationError(
                f"in a utttai position {name} is from {allowed[0]} to {allowed[-1]}, "
                f"not {stray[0]!r}"
            )
    cells, squares, side, _, result = (
        digits[place].translate(_FROM_DIGITS) for _, place, _ in _FIELDS
    )
    target = None if int(digits[91]) == _FREE else int(digits[91])
    board = _flat.board_of(cells, side, target, rules, squares)
    _flat.require_squares("utttai", board, squares, target)
    found = _flat.state_of(board.outcome())
    if result != found:
        raise NotationError(
            f"this utttai position says that the game is {_flat.in_words(result)}, "
            f"but under {rules} rules it is {_flat.in_words(found)}"
        )
    return board


def write_position(board: Board) -> str:
    target = _flat.kept_target(board)
    return (
        f"{_flat.cells_of(board)}{_flat.squares_of(board)}{board.turn}"
        f"{_FREE if target is None else target}{_flat.state_of(board.outcome())}"
    ).translate(_TO_DIGITS)


def read_move(text: str) -> Move:
    if not (text.isascii() and text.isdigit() and int(text) < 81):
        raise NotationError(f"{quote(text)} is not a utttai move: those go from 0 to 80")
    return FLAT_MOVES[int(text)]


def write_move(move: Move) -> str:
    return str(move.index)
