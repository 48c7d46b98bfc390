"""The two ways to write positions and moves over UGI."""

from __future__ import annotations

from supertris._base.checks import quote
from supertris._board import Board
from supertris._values.move import Move
from supertris._values.rules import Rules


class Notation:
    """Our own notation, which can write any position under any rules."""

    name = "supertris"

    def read_position(self, text: str, rules: Rules) -> Board:
        return Board(text, rules)

    def write_position(self, board: Board) -> str:
        return board.position()

    def read_move(self, text: str) -> Move:
        return Move.parse(text)

    def write_move(self, move: Move) -> str:
        return str(move)


class RowFen(Notation):
    name = "fen"

    def __init__(self) -> None:
        import supertris.formats as formats  # Only now, so that `ugi` starts quickly.

        self._formats = formats

    def read_position(self, text: str, rules: Rules) -> Board:
        return self._formats.read_position(text, self.name, rules=rules)

    def write_position(self, board: Board) -> str:
        return self._formats.write_position(board, self.name)

    def read_move(self, text: str) -> Move:
        return self._formats.read_move(text, self.name)

    def write_move(self, move: Move) -> str:
        return self._formats.write_move(move, self.name)


NOTATIONS = {"supertris": Notation, "utn": Notation, "fen": RowFen}


def read_notation(name: str) -> Notation:
    if name.lower() not in NOTATIONS:
        raise ValueError(f"Notation must be supertris, utn or fen, not {quote(name)}")
    return NOTATIONS[name.lower()]()
