"""What a bot calls in its inner loop, in units of one `push` and `pop` or of one `step`."""

from dataclasses import replace
from functools import partial
from random import Random
from timeit import Timer

import numpy as np

import supertris
from bench.games import random_game
from bench.rows import Figures, Row, Settings, Target, best_of

_BATCH_GAMES = 4096
_STEPS = 20


def _middle_game(seed: int) -> supertris.Board:
    random = Random(seed)
    while (board := random_game(random, most_moves=30)).is_over() or not board.target:
        pass
    return board


def _here(settings: Settings) -> Settings:
    """These rows are timed in this process, which cannot hold another build."""
    return replace(settings, beside=None)


def _nanoseconds(statement: str, calls: int, **names: object) -> float:
    timer = Timer(statement, globals={"st": supertris, **names})
    return 1e9 * min(timer.repeat(5, calls)) / calls


def _over_a_move(statement: str, calls: int, settings: Settings) -> Figures:
    board = _middle_game(settings.seed)
    move = board.legal_moves()[0]
    return best_of(
        _here(settings),
        ours=lambda: _nanoseconds(statement, calls, board=board),
        baseline=lambda: _nanoseconds(
            "board.push(move); board.pop()", 50_000, board=board, move=move
        ),
        best=min,
    )


def _gathering(settings: Settings) -> Figures:
    random = np.random.default_rng(settings.seed)
    batch = supertris.Batch.from_boards([_middle_game(settings.seed)] * _BATCH_GAMES)
    start, actions = batch.copy(), []
    for _ in range(_STEPS):
        actions.append((random.random((_BATCH_GAMES, 81)) + batch.legal_mask()).argmax(axis=1))
        batch.step(actions[-1])
    indices = random.integers(_BATCH_GAMES, size=_BATCH_GAMES)

    def one_step() -> float:
        timer = Timer(
            "for each in actions: batch.step(each)",
            "batch = start.copy()",
            globals={"start": start, "actions": actions},
        )
        return 1e9 * min(timer.repeat(5, 1)) / _STEPS

    return best_of(
        _here(settings),
        ours=lambda: _nanoseconds("batch[indices]", _STEPS, batch=batch, indices=indices),
        baseline=one_step,
        best=min,
    )


_CALLS = {
    "turn": ("board.turn", 1),
    "target": ("board.target", 1),
    "ply": ("board.ply", 1),
    "cells": ("board.cells()", 2),
    "squares": ("board.squares()", 2),
    "bitboards": ("board.bitboards()", 2),
    "key": ("board.key", 2),
    "copy": ("board.copy(history=False)", 4),
    "canonical-key": ("board.canonical_key", 12),
    "observation": ("board.observation()", 12),
    "root": ("[cell for square in board.root for cell in square]", 250),
    "one-playout": ("st.playouts(board, 1)", 30),
    "random-game": ("st.random_game(board)", 30),
}

ROWS = [
    *(
        Row(
            f"read-{name}",
            statement,
            baseline="push and pop",
            unit="ns",
            target=Target(bound, at_most=True),
            measure=partial(_over_a_move, statement, 50_000 // bound),
        )
        for name, (statement, bound) in _CALLS.items()
    ),
    Row("batch-gather", "batch[indices]", "one step", "ns", Target(2, at_most=True), _gathering),
]
