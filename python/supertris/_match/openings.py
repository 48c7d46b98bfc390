"""Seeded random openings."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from supertris._board import Board

_TRIES = 100


def openings(start: Board, moves: int, seed: int) -> Iterator[Board]:
    """Yields `start` after `moves` random moves. None repeats until new ones are hard to find."""
    random = Random(seed)
    seen: set[int] = set()
    while True:
        for _ in range(_TRIES):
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
