"""A simple, fixed evaluation of one game. The native backend has a network instead."""

from __future__ import annotations

from functools import cache
from math import tanh

from supertris._backend.pure.game import MEMBERS, NOBODY, Game
from supertris._values.lines import LINE_MASKS, LINES

# The worth of a line in a board with 0, 1 or 2 of a player's marks and none of the opponent's.
_LINE_WORTH = (0.0, 0.05, 0.3)
# The chance of winning a board in which nobody leads, and the most that a lead adds to it.
_EVEN_CHANCE, _LEAD_CHANCE = 0.45, 0.4


def evaluate(game: Game) -> float:
    """X's lead in the game, from -1 to 1, by how many lines of squares each side can expect."""
    if game.result is not None:
        return {0: 1.0, 1: -1.0, NOBODY: 0.0}[game.result[0]]
    # Each player's chance of winning each square.
    x = [float(game.won[0] >> square & 1) for square in range(9)]
    o = [float(game.won[1] >> square & 1) for square in range(9)]
    for square in MEMBERS[game.open]:
        lead = _LEAD_CHANCE * _board_lead(game.marks[0][square], game.marks[1][square])
        x[square], o[square] = _EVEN_CHANCE + lead, _EVEN_CHANCE - lead
    lines = sum([x[a] * x[b] * x[c] - o[a] * o[b] * o[c] for a, b, c in LINES])
    return tanh(lines / 2)


@cache
def _board_lead(x_marks: int, o_marks: int) -> float:
    """X's lead in an open board, from -1 to 1."""
    lead = 0.0
    for line in LINE_MASKS:
        x_count, o_count = (x_marks & line).bit_count(), (o_marks & line).bit_count()
        if not (x_count and o_count):
            lead += _LINE_WORTH[x_count] - _LINE_WORTH[o_count]
    return tanh(lead)
