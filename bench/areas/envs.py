"""The PettingZoo environment's steps a second, over those of PettingZoo's own tic-tac-toe."""

import random
from functools import partial
from importlib import import_module
from time import perf_counter

from bench.processes import NATIVE, in_fresh_process
from bench.rows import BenchError, Figures, Row, Settings, Target, best_of

_OURS = "supertris.envs.supertris_v0"
_TICTACTOE = "pettingzoo.classic.tictactoe.tictactoe"  # What `tictactoe_v3` names.
_MOVES = 20_000


def _steps_a_second(module: str, constructor: str, seed: int) -> float:
    """Only live steps count, and only they are timed: its short games do not slow the baseline."""
    try:
        env = getattr(import_module(module), constructor)()
    except ImportError as error:
        raise BenchError(f'{error}; run: pip install ".[bench]"') from None
    choose, moves, seconds = random.Random(seed).choice, 0, 0.0
    while moves < _MOVES:
        env.reset()
        observation, _, terminated, _, _ = env.last()
        while not terminated:
            action = choose(observation["action_mask"].nonzero()[0].tolist())
            began = perf_counter()
            env.step(action)
            observation, _, terminated, _, _ = env.last()
            seconds += perf_counter() - began
            moves += 1
    return moves / seconds


def _compare(constructor: str, settings: Settings) -> Figures:
    def measure(module: str) -> float:
        return in_fresh_process(NATIVE, _steps_a_second, module, constructor, settings.seed)

    return best_of(settings, ours=partial(measure, _OURS), baseline=partial(measure, _TICTACTOE))


ROWS = [
    Row(
        name,
        f"supertris_v0.{constructor}(): step and last",
        baseline=f"tictactoe_v3.{constructor}()",
        unit="steps/s",
        target=Target(1),
        measure=partial(_compare, constructor),
    )
    for name, constructor in (("pettingzoo", "env"), ("pettingzoo-raw", "raw_env"))
]
