"""uttt.org's notation, which ours extends. So reading takes all of ours."""

from __future__ import annotations

from supertris._board import Board
from supertris._values.move import Move
from supertris._values.rules import Rules
from supertris.formats._flat import kept_target


def read_position(text: str, rules: Rules) -> Board:
    return Board(text, rules)


def write_position(board: Board) -> str:
    target = kept_target(board)
    return f"{board.position().rpartition(' ')[0]} {'-' if target is None else target + 1}"


def read_move(text: str) -> Move:
    return Move.parse(text)


def write_move(move: Move) -> str:
    return str(move)
