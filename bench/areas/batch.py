"""A batch's moves a second over the yardstick's playouts, and its memory."""

from functools import partial
from time import perf_counter

import numpy as np
from numpy.typing import NDArray

import supertris
from bench import yardstick
from bench.memory import peak_bytes
from bench.processes import NATIVE, in_fresh_process
from bench.rows import Figures, Row, Settings, Target, best_of

_SIZE = 4096
_STEPS = 200  # Over three games' worth, so that games end and restart out of step.
_REPLAYS = 5
_YARDSTICK_GAMES = 300_000

_HELD_GAMES = 1_000_000
_HOLD_GAMES = """
import numpy, supertris
batch = supertris.Batch({size}, "sudoku=1")
for action in (0, 1, 9):  # This ends every game, which touches all of the batch's memory.
    done = batch.step(numpy.full({size}, action, numpy.uint8))[1]
assert done.all()
"""


def _random_play(seed: int) -> tuple[list[NDArray[np.intp]], float]:
    """The actions of each step, and the mean length of the first games."""
    random, batch = np.random.default_rng(seed), supertris.Batch(_SIZE)
    actions, endings = [], []
    for _ in range(_STEPS):
        scores = random.random((_SIZE, 81), np.float32) + batch.legal_mask()
        actions.append(scores.argmax(axis=1))
        endings.append(batch.step(actions[-1])[1])
    return actions, float(np.argmax(endings, axis=0).mean() + 1)


def _moves_a_second(seed: int, observes: bool) -> float:
    """Choosing the actions is not timed."""
    actions, _ = _random_play(seed)
    batch = supertris.Batch(_SIZE)
    began = perf_counter()
    for _ in range(_REPLAYS):
        batch.reset()
        for step in actions:
            if observes:
                batch.observation()
            batch.legal_mask()
            batch.step(step)
    return _REPLAYS * _STEPS * _SIZE / (perf_counter() - began)


def _compare(observes: bool, settings: Settings) -> Figures:
    # The yardstick counts games, and its games are as long as any other random ones.
    _, game_length = _random_play(settings.seed)
    return best_of(
        settings,
        ours=lambda: in_fresh_process(NATIVE, _moves_a_second, settings.seed, observes),
        baseline=lambda: (
            game_length * _YARDSTICK_GAMES / yardstick.run("playouts", _YARDSTICK_GAMES)[1]
        ),
    )


def _memory(_: Settings) -> Figures:
    few, many = (peak_bytes(_HOLD_GAMES.format(size=size)) for size in (1, _HELD_GAMES))
    return Figures(ours=(many - few) / _HELD_GAMES, baseline=256)


_speed_row = partial(Row, baseline="yardstick playouts", unit="moves/s")

ROWS = [
    _speed_row(
        "batch-step",
        "Batch(4096): legal_mask and step",
        target=Target(0.25),
        measure=partial(_compare, False),
    ),
    _speed_row(
        "batch-observe",
        "Batch(4096): observation, legal_mask and step",
        target=Target(0.25),
        measure=partial(_compare, True),
    ),
    Row(
        "memory-batch",
        "peak memory of a batch of a million games",
        baseline="the budget",
        unit="bytes/game",
        target=Target(1, at_most=True),
        measure=_memory,
    ),
]
