"""uttt.org's notation, which ours extends. So reading takes all of ours."""

from __future__ import annotations

from supertris._board import Board
from supertris._values.move import Move
from supertris._values.rules import Rules
from supertris.formats._flat import kept_target, refuse_two_lines, target_text


def read_position(text: str, rules: Rules) -> Board:
    return Board(text, rules)


def write_position(board: Board) -> str:
    refuse_two_lines("utn", board)
    return f"{board.position().rpartition(' ')[0]} {target_text(kept_target(board))}"


def read_move(text: str) -> Move:
    return Move.parse(text)


def write_move(move: Move) -> str:
    return str(move)
