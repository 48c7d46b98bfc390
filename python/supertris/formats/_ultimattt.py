"""The notation of nelhage/ultimattt: `SIDE;SQUARES;BOARDS`."""

from __future__ import annotations

from supertris._base.checks import quote
from supertris._base.errors import NotationError
from supertris._board import Board
from supertris._values.move import Move
from supertris._values.rules import Rules
from supertris.formats import _flat

_TARGET = "@"
_LETTERS = "abcdefghi"


def read_position(text: str, rules: Rules) -> Board:
    fields = [field.strip() for field in text.split(";")]
    if len(fields) != 3 or any(len(field.split()) != 1 for field in fields):
        raise NotationError("an ultimattt position is SIDE;SQUARES;BOARDS")
    side, squares, boards = fields
    if len(squares) != 9 or squares.strip("xo#.@") or squares.count(_TARGET) > 1:
        raise NotationError(
            "an ultimattt position's squares are nine of X, O, # and ., "
            f"one of which may be @, not {quote(squares.upper())}"
        )
    if "(" in boards:
        raise NotationError("ultimattt cannot hold a nested game")
    target = squares.index(_TARGET) if _TARGET in squares else None
    boards = _flat.with_winners(boards.split("/"), squares)
    board = Board(f"{boards} {side} {_flat.target_text(target)}", rules)
    _flat.require_squares("ultimattt", board, squares.replace(_TARGET, _flat.OPEN), target)
    return board


def write_position(board: Board) -> str:
    squares, target = list(_flat.squares_of(board)), _flat.kept_target(board)
    if target is not None:
        if squares[target] != _flat.OPEN:
            raise NotationError("ultimattt cannot hold a won board as the target")
        squares[target] = _TARGET
    return f"{board.turn};{''.join(squares)};{'/'.join(_flat.boards_of(board))}".upper()


def read_move(text: str) -> Move:
    if len(text) != 2 or text.strip(_LETTERS):
        raise NotationError(f"{quote(text)} is not an ultimattt move: those go from aa to ii")
    return Move(map(_LETTERS.index, text))


def write_move(move: Move) -> str:
    return "".join(_LETTERS[step] for step in move.path)
