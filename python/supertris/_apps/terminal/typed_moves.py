"""The short ways to type a move."""

import re
from typing import cast

from supertris import Board, Grid, Move

_DIGITS = re.compile(r"\d[\d\s,.\u2010-\u2015\u2212-]*", re.ASCII)
_LONGEST_PATH = 257


def is_move(text: str) -> bool:
    return _DIGITS.fullmatch(text) is not None


def game_in_play(board: Board) -> tuple[int, ...]:
    grid = board.root
    for step in board.target:
        grid = cast("Grid", grid[step])
    return board.target if grid.is_game else board.target[:-1]


def read_move(board: Board, text: str) -> Move:
    """A whole path, a board and cell of the game in play, or a cell of the forced board.

    The move may be illegal: `push` then says why.
    """
    steps = tuple(int(char) - 1 for char in text if char.isdigit())
    if -1 in steps:
        raise ValueError("boards and cells are numbered from 1 to 9")
    game = game_in_play(board)
    if len(steps) == 1:
        if board.target == game:
            raise ValueError("this is a free move, so name the board too, as in 5-3")
        return Move(board.target + steps)
    if len(game + steps) > _LONGEST_PATH:
        return Move(steps)
    whole, short = Move(steps), Move(game + steps)
    means_whole = len(steps) > 2 and steps[: len(game)] == game and not board.is_legal(short)
    return whole if means_whole or board.is_legal(whole) else short
