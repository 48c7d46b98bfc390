"""The row FEN of mcthouacbb/uttt and toanth/motors: `9/9/9/5x3/9/9/9/9/9 O 0 f6`."""

from __future__ import annotations

from typing import cast

from supertris._base.checks import quote
from supertris._base.errors import NotationError
from supertris._board import Board
from supertris._values.grid import Grid
from supertris._values.lines import first_line
from supertris._values.move import FLAT_MOVES, Move
from supertris._values.rules import Rules
from supertris.formats._flat import OPEN, board_of, cells_of, refuse_two_lines, squares_of

START = "startpos"
_NO_MOVE = ("0000", "-")
_BY_ROW = sorted(FLAT_MOVES, key=lambda move: (move.row, move.col))
_GAPS = str.maketrans({str(width): "." * width for width in range(1, 10)})


def read_position(text: str, rules: Rules) -> Board:
    if text == START:
        return Board(rules=rules)
    fields = text.split()
    if len(fields) != 4:
        raise NotationError(
            "a fen position has 4 fields (rows, side to move, move counter, last move), "
            f"not {len(fields)}"
        )
    rows, side, counter, last_text = fields
    cells = _read_rows(rows)
    if not (counter.isascii() and counter.isdigit()):
        raise NotationError(f"a fen position's move counter is a number, not {quote(counter)}")
    free = board_of(cells, side, None, rules)
    if last_text in _NO_MOVE:
        return free
    last = read_move(last_text)
    if cells[last.index] != free.turn.opponent:
        raise NotationError(
            f"this fen position's last move is {last_text}, "
            f"but {free.turn.opponent.name} has no mark there"
        )
    return board_of(cells, side, _target_after(last, free), rules)


def write_position(board: Board) -> str:
    refuse_two_lines("fen", board)
    cells = cells_of(board)
    by_row = "".join(cells[move.index] for move in _BY_ROW)
    rows = "/".join(by_row[first : first + 9] for first in range(0, 81, 9))
    for width in range(9, 0, -1):
        rows = rows.replace("." * width, str(width))
    last = _last_move(board)
    return f"{rows} {board.turn.name} 0 {_NO_MOVE[0] if last is None else write_move(last)}"


def read_move(text: str) -> Move:
    if not (len(text) == 2 and "a" <= text[0] <= "i" and "1" <= text[1] <= "9"):
        raise NotationError(f"{quote(text)} is not a fen move: those go from a1 to i9")
    return Move.at(9 - int(text[1]), ord(text[0]) - ord("a"))


def write_move(move: Move) -> str:
    return f"{'abcdefghi'[move.col]}{9 - move.row}"


def _read_rows(text: str) -> str:
    rows = text.split("/")
    if len(rows) != 9:
        raise NotationError(f"a fen position has 9 rows, not {len(rows)}")
    for number, row in enumerate(rows, 1):
        if stray := row.lstrip("xo123456789"):
            raise NotationError(
                f"row {number} of this fen position holds {stray[0]!r}, not x, o or 1 to 9"
            )
        if (width := len(row.translate(_GAPS))) != 9:
            raise NotationError(f"row {number} of this fen position needs 9 cells, not {width}")
    by_row = "".join(rows).translate(_GAPS)
    return "".join(by_row[9 * move.row + move.col] for move in FLAT_MOVES)


def _target_after(last: Move, board: Board) -> int | None:
    played_in, named = last.path
    mover, grid = board.turn.opponent, cast("Grid", board.root[played_in])
    before = sum(1 << cell for cell, mark in enumerate(grid) if mark is mover and cell != named)
    is_freed = board.rules.freedom and grid.winner is mover and first_line(before) is None
    return None if is_freed or not cast("Grid", board.root[named]).takes_marks else named


def _last_move(board: Board) -> Move | None:
    """The real one if it is known, or else any that explains the target."""
    if board.history:
        return board.history[-1]
    if not board.target:
        return None
    cells, squares, (target,) = cells_of(board), squares_of(board), board.target
    candidates = [
        move
        for move in FLAT_MOVES[target::9]
        if cells[move.index] == board.turn.opponent and _target_after(move, board) == target
    ]
    if not candidates:
        raise NotationError(
            f"fen cannot hold this position: it gives the target by the last move, and no mark of "
            f"{board.turn.opponent.name} leads to board {target + 1}"
        )
    return min(candidates, key=lambda move: squares[move.path[0]] != OPEN)
