"""The loop that a user's script runs, over the same loop on OpenSpiel."""

import random
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from time import perf_counter

import supertris
from bench.processes import FALLBACK, NATIVE, in_fresh_process
from bench.rows import BenchError, Figures, Row, Settings, Target, best_of

_GAMES = 3_000


def _our_games_a_second(seed: int) -> float:
    random.seed(seed)
    began = perf_counter()
    for _ in range(_GAMES):
        board = supertris.Board()
        while not board.is_over():
            board.push(random.choice(board.legal_moves()))
    return _GAMES / (perf_counter() - began)


def _open_spiel_games_a_second(seed: int) -> float:
    pyspiel = import_module("pyspiel")  # It is optional, and has no types.

    game = pyspiel.load_game("ultimate_tic_tac_toe")
    random.seed(seed)
    began = perf_counter()
    for _ in range(_GAMES):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(random.choice(state.legal_actions()))
    return _GAMES / (perf_counter() - began)


def _compare(environment: dict[str, str], settings: Settings) -> Figures:
    if find_spec("pyspiel") is None:
        raise BenchError('OpenSpiel is missing: pip install ".[bench]"')
    return best_of(
        settings,
        ours=lambda: in_fresh_process(environment, _our_games_a_second, settings.seed),
        baseline=lambda: in_fresh_process(environment, _open_spiel_games_a_second, settings.seed),
    )


_row = partial(Row, baseline="OpenSpiel", unit="games/s")

ROWS = [
    _row("loop-native", "a script's loop", target=Target(3), measure=partial(_compare, NATIVE)),
    _row(
        "loop-fallback",
        "a script's loop on the fallback",
        target=Target(1 / 3),
        measure=partial(_compare, FALLBACK),
    ),
]
