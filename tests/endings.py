"""Endings that plain minimax can finish: the reference for the search and the solver."""

import random
from functools import cache
from typing import NamedTuple

import pytest

import supertris as st
from support import EMPTY_GAME, RULE_COMBINATIONS

_GAMES = 4
_MOST_POSITIONS = 300

_X, _O = "xxx......", "ooo......"
# Whoever takes the centre of this game wins it.
_AROUND_THE_CENTRE = f"{_X}/{_O}/{_O}/{_X}/(", f")/{_O}/{_O}/{_X}/{_X}"

# The rules, and the level at which play starts.
SETTINGS = [
    *((rules, 0) for rules in RULE_COMBINATIONS),
    (st.Rules(fractal=1), 1),
    (st.Rules(majority=True, freedom=True, fractal=3), 3),
    (st.Rules(fractal=255), 255),
]
every_setting = pytest.mark.parametrize(("rules", "level"), SETTINGS, ids=str)


class Ending(NamedTuple):
    board: st.Board
    results: dict  # 1, 0 or -1 for the side that plays each legal move.

    @property
    def result(self):
        return max(self.results.values())


class _TooLongError(Exception):
    pass


def result_for(player, winner):
    return 0 if winner is None else 1 if winner is player else -1


def _results(board, allowance):
    """Minimax by its definition, through the public moves alone."""
    results, mover = {}, board.turn
    for move in board.legal_moves():
        if next(allowance, None) is None:
            raise _TooLongError
        board.push(move)
        if board.is_over():
            results[move] = result_for(mover, board.outcome().winner)
        else:
            results[move] = -max(_results(board, allowance).values())
        board.pop()
    return results


def long_game(rules, seed, start=None):
    """A random game whose players put off its end, so that little is left to play by then."""
    board, shuffle = st.Board(start, rules), random.Random(seed).shuffle
    while not board.is_over():
        moves = board.legal_moves()
        shuffle(moves)
        board.push(moves.pop())
        while board.is_over() and moves:
            board.pop()
            board.push(moves.pop())
    return board


def _endings_of(game):
    found = []
    while game.history:
        game.pop()
        try:
            results = _results(game.copy(history=False), iter(range(_MOST_POSITIONS)))
        except _TooLongError:
            break
        found.append(Ending(game.copy(), results))
    return found[::-1]


@cache
def endings(rules, level=0):
    """The last positions of a few games, in the order of play.

    The games start in an empty game at `level`, which decides every game above it.
    """
    before, after = _AROUND_THE_CENTRE
    start = f"{before * level}{EMPTY_GAME}{after * level} x {'-'.join('5' * level) or '-'}"
    games = (long_game(rules, seed, start) for seed in range(_GAMES))
    return [ending for game in games for ending in _endings_of(game)]
