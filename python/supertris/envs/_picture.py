"""A flat game as an array of pixels, in the colours of `Board.svg()`. It needs only NumPy."""

from __future__ import annotations

from functools import cache

import numpy as np
from numpy.typing import NDArray

from supertris import Board, Grid, Player
from supertris._render import painter

Pixels = NDArray[np.uint8]

_CELL = 40
_BOARD = 3 * _CELL
_GAP = 10
_SIDE = 3 * _BOARD + 4 * _GAP  # A multiple of 16, which video encoders want.
_FRAME = 4


def _rgb(colour: str) -> tuple[int, ...]:
    return tuple(bytes.fromhex(colour[1:]))


_PAPER, _WHITE, _RULE = map(_rgb, (painter.PAPER, painter.WHITE, painter.RULE))
_ALLOWED, _LAST_MOVE = map(_rgb, (painter.ACTIVE, painter.LAST_MOVE))
_COLOURS = {player: _rgb(colour) for player, colour in painter.COLOURS.items()}


def draw(board: Board) -> Pixels:
    picture = np.full((_SIDE, _SIDE, 3), _PAPER, np.uint8)
    allowed = {move.path[0] for move in board.legal_moves()}
    last = board.history[-1].path if board.history else None
    for square, grid in enumerate(board.root):
        assert isinstance(grid, Grid)
        top, left = (_GAP + step * (_BOARD + _GAP) for step in divmod(square, 3))
        if square in allowed:
            _square(picture, top - _FRAME, left - _FRAME, _BOARD + 2 * _FRAME)[:] = _ALLOWED
        last_cell = last[1] if last and last[0] == square else None
        _draw_board(_square(picture, top, left, _BOARD), grid, last_cell)
    return picture


def _draw_board(area: Pixels, grid: Grid, last_cell: int | None) -> None:
    area[:] = _RULE
    for index, mark in enumerate(grid):
        row, col = divmod(index, 3)
        cell = _square(area, row * _CELL + 1, col * _CELL + 1, _CELL - 2)
        cell[:] = _LAST_MOVE if index == last_cell else _WHITE
        if isinstance(mark, Player):
            _stamp(cell, mark)
    if grid.takes_marks and not grid.is_open:
        _stamp(area, grid.winner, opacity=0.25)  # Its cells must stay legible.
    elif not grid.is_open:
        area[:] = 255 - (255 - area) // 3  # Faded, under the result.
        _stamp(area, grid.winner)


def _square(pixels: Pixels, top: int, left: int, side: int) -> Pixels:
    return pixels[top : top + side, left : left + side]


def _stamp(area: Pixels, player: Player | None, opacity: float = 1) -> None:
    ink = opacity * _ink(player, len(area))
    area[:] = (area * (1 - ink) + ink * _COLOURS[player]).round()


@cache
def _ink(player: Player | None, side: int) -> NDArray[np.float64]:
    """How much of each pixel an X, an O or, for a tie, an `=` covers."""
    y, x = np.abs(np.mgrid[:side, :side] - (side - 1) / 2) / side  # Each is symmetric both ways.
    if player is Player.X:
        along = np.minimum((x + y) / 2, 0.25)
        distance = np.hypot(x - along, y - along)
    elif player is Player.O:
        distance = np.abs(np.hypot(x, y) - 0.28)
    else:
        distance = np.hypot(np.maximum(x - 0.25, 0), y - 0.12)
    return np.asarray(np.clip((0.055 - distance) * side + 0.5, 0, 1)[..., None])
