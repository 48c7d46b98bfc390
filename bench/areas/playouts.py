"""Random games from the start, in moves a second over the yardstick's classic ones."""

from functools import partial
from math import sqrt
from time import perf_counter

import supertris
from bench import yardstick
from bench.memory import peak_bytes
from bench.processes import AVX512, NATIVE, SCALAR, in_fresh_process
from bench.rows import BenchError, Figures, Row, Settings, Target, best_of

_YARDSTICK_GAMES = 500_000
_GAMES = 5_000_000
_FRACTAL_GAMES = 2_000_000


def _time_ours(rules: str, games: int, seed: int, threads: int) -> tuple[int, int, float]:
    """X's wins, the moves and the seconds."""
    board = supertris.Board(rules=rules)
    began = perf_counter()
    result = supertris.playouts(board, games, seed=seed, threads=threads)
    return result.x_wins, result.plies, perf_counter() - began


def _our_speed(
    settings: Settings, rules: str, games: int, environment: dict[str, str], threads: int = 1
) -> float:
    _, plies, seconds = in_fresh_process(
        environment, _time_ours, rules, games, settings.seed, threads
    )
    return plies / seconds / 1e6


def _over_yardstick(
    rules: str, settings: Settings, games: int = _GAMES, environment: dict[str, str] = NATIVE
) -> Figures:
    # The yardstick reports no moves, so its games are given the mean length of as many of ours.
    our_wins, plies, _ = in_fresh_process(
        environment, _time_ours, "classic", _YARDSTICK_GAMES, settings.seed, 1
    )

    def baseline() -> float:
        x_wins, seconds = yardstick.run("playouts", _YARDSTICK_GAMES)
        if abs(x_wins - our_wins) > 5 * sqrt(_YARDSTICK_GAMES / 2):  # Five standard errors.
            raise BenchError(f"X won {our_wins} of our games, but {x_wins} of the yardstick's")
        return plies / seconds / 1e6

    ours = partial(_our_speed, settings, rules, games, environment)
    return best_of(settings, ours=ours, baseline=baseline)


def _two_threads(settings: Settings) -> Figures:
    speed = partial(_our_speed, settings, "classic", 2 * _GAMES, NATIVE)
    return best_of(settings, ours=partial(speed, 2), baseline=partial(speed, 1))


def _memory(settings: Settings) -> Figures:
    def megabytes(games: int) -> float:
        return peak_bytes(f"import supertris as st; st.playouts(st.Board(), {games})") / 1e6

    return best_of(
        settings, ours=partial(megabytes, 10**7), baseline=partial(megabytes, 10**3), best=min
    )


_row = partial(Row, baseline="yardstick", unit="M moves/s")

ROWS = [
    _row(
        "playouts-classic",
        "classic playouts",
        target=Target(9),
        measure=partial(_over_yardstick, "classic"),
    ),
    _row(
        "playouts-scalar",
        "classic playouts with SUPERTRIS_ISA=scalar",
        target=Target(1.5),
        measure=partial(_over_yardstick, "classic", environment=SCALAR),
    ),
    *(
        _row(
            f"playouts-{rules}",
            f"playouts under {rules}",
            target=Target(5),
            measure=partial(_over_yardstick, rules),
        )
        for rules in ("majority", "freedom", "sudoku", "ultra", "playable", "wild")
    ),
    _row(
        "playouts-fractal",
        "playouts under fractal",
        target=Target(3),
        measure=partial(_over_yardstick, "fractal", games=_FRACTAL_GAMES),
    ),
    _row(
        "playouts-threads",
        "classic playouts on two threads",
        baseline="one thread",
        target=Target(1.7),
        measure=_two_threads,
    ),
    Row(
        "memory-playouts",
        "peak memory of ten million playouts",
        baseline="a thousand",
        unit="MB",
        target=Target(1, at_most=True, excess=True),
        measure=_memory,
    ),
]

if supertris.ISA == "avx512":
    ROWS.append(
        _row(
            "playouts-avx512",
            "classic playouts with AVX-512",
            target=Target(9),
            measure=partial(_over_yardstick, "classic", environment=AVX512),
        )
    )
