"""A simple guess at who is winning, from -1 to 1. The native backend has a network."""

from __future__ import annotations

from math import tanh

from supertris._backend.pure.game import MEMBERS, Game
from supertris._backend.pure.tree import FREE, Tree
from supertris._values.lines import LINE_MASKS, LINES

# Only a proof may score 1.
MOST_UNPROVED = 0.999

# What a line of a board is worth, by the marks in it, while the opponent has none there.
_LINE_WORTH = (0.0, 0.05, 0.3)
_FREE_MOVE = 0.15
_SQUARE_BY_MAJORITY = 0.25
_FULL_LINE = 0.08
# About how much of a nested game's lead shows in its parent's.
_NESTED_SHARE = 0.2


class _BoardLeads(dict[int, float]):
    """X's lead on an open board, by `X's marks << 9 | O's`, worked out when first needed."""

    def __missing__(self, key: int) -> float:
        lead = 0.0
        for line in LINE_MASKS:
            x_marks, o_marks = (key >> 9 & line).bit_count(), (key & line).bit_count()
            if not (x_marks and o_marks):
                lead += _LINE_WORTH[x_marks] - _LINE_WORTH[o_marks]
        lead = self[key] = tanh(lead)
        return lead


_BOARD_LEADS = _BoardLeads()


def estimate(tree: Tree, top_level: int) -> float:
    """For the side to move, in an open position. Games above `top_level` are not looked at."""
    game = tree.games[tree.active]
    tempo = (_FREE_MOVE if tree.forced == FREE else 0.0) * (1 - 2 * tree.side)
    lead = tanh(_lead_in(tree, game, -1, 0.0) + tempo)
    while len(game.path) > top_level:
        square, game = game.path[-1], tree.games[game.parent]
        lead = tanh(_lead_in(tree, game, square, lead))
    # The deeper a game lies, the less it says about the root.
    return (1 - 2 * tree.side) * lead * MOST_UNPROVED / (1 + top_level)


def leverage(level: int) -> float:
    """About how far `estimate` moves with the lead in a searched game at this level."""
    return _NESTED_SHARE / level if level else 1.0


def _lead_in(tree: Tree, game: Game, nested_square: int, nested_lead: float) -> float:
    """X's lead in one game, given its lead in the nested game in play."""
    x_marks, o_marks = game.marks
    x_chances = [float(game.won[0] >> square & 1) for square in range(9)]
    o_chances = [float(game.won[1] >> square & 1) for square in range(9)]
    # Under freedom a won board gives the opponent a free move, so a lead is dearer to cash.
    reach = 0.3 if tree.freedom else 0.4
    for square in MEMBERS[game.open]:
        ahead = _BOARD_LEADS[x_marks[square] << 9 | o_marks[square]]
        if square == nested_square:
            ahead = nested_lead
        x_chances[square], o_chances[square] = 0.45 + reach * ahead, 0.45 - reach * ahead

    lead = 0.0
    for a, b, c in LINES:
        lead += x_chances[a] * x_chances[b] * x_chances[c]
        lead -= o_chances[a] * o_chances[b] * o_chances[c]
    if tree.majority or game.path:
        lead += _SQUARE_BY_MAJORITY * (sum(x_chances) - sum(o_chances)) / 2
    if tree.sudoku:
        lead += _FULL_LINE * (_full_lines(o_marks, tree.sudoku) - _full_lines(x_marks, tree.sudoku))
    return lead / 2


def _full_lines(marks: list[int], limit: int) -> int:
    """The rows and columns in which one more of these marks would lose."""
    full = 0
    for third in range(3):
        band = marks[3 * third] | marks[3 * third + 1] << 9 | marks[3 * third + 2] << 18
        stack = marks[third] | marks[third + 3] << 9 | marks[third + 6] << 18
        for step in range(3):
            full += (band >> 3 * step & 0o007007007).bit_count() >= limit
            full += (stack >> step & 0o111111111).bit_count() >= limit
    return full
