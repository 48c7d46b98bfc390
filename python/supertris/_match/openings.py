"""The openings of a match."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import cycle
from random import Random

from supertris._board import Board

DEFAULT_OPENING_MOVES = 2
_TRIES = 100


def openings(starts: Sequence[Board], moves: int, seed: int) -> Iterator[Board]:
    """Yields each start in turn after random moves, which avoid repeats while they can."""
    random = Random(seed)
    seen: set[int] = set()
    for start in cycle(starts):
        for _ in range(_TRIES if moves else 1):
            board = _random_opening(start, moves, random)
            if board.key not in seen:
                break
        else:
            seen.clear()
        seen.add(board.key)
        yield board


def _random_opening(start: Board, moves: int, random: Random) -> Board:
    """The opening is cut short if its next move would end the game."""
    board = start.copy()
    for _ in range(moves):
        board.push(random.choice(board.legal_moves()))
        if board.is_over():
            board.pop()
            break
    return board
