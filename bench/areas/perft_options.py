"""Perft under the other rules, with a table and on two threads."""

from functools import partial
from random import Random

import supertris
from bench import yardstick
from bench.games import random_game
from bench.memory import peak_bytes
from bench.processes import NATIVE, in_fresh_process
from bench.rows import Agreement, Figures, Row, Settings, Target, best_of, timed_steadily
from supertris import Board

Job = tuple[str, str, int]  # A position, its rules and the depth.

_START = Board().position()
_YARDSTICK_DEPTH = 9
_OPENING_MOVES = range(0, 31, 2)
_LEAST_LEAVES = 100_000_000
_DEEPEST = 14
_HASH_MB = 256
# Small enough for the count to fill it.
_FILLED_HASH_MB = 16
_UNNAMED_DEPTH = 15
_UNNAMED_HASH_MB = 1024
# With a table, the move generator's rows must not count without naming the squares.
_KERNEL_ONLY = {**NATIVE, "SUPERTRIS_PERFT_KERNEL_ONLY": "1"}


class _Timer:
    """Times one list of jobs by several methods, which must agree on the counts."""

    def __init__(self, jobs: list[Job]) -> None:
        self._jobs = jobs
        self._agreement = Agreement()

    def speed(self, threads: int = 1, hash_mb: int = 0) -> float:
        """Millions of leaves a second, over the total time."""
        counts, seconds = in_fresh_process(_KERNEL_ONLY, _time, self._jobs, threads, hash_mb)
        self._agreement.check("the same counts", counts)
        return sum(counts) / seconds / 1e6


def _time(jobs: list[Job], threads: int, hash_mb: int) -> tuple[list[int], float]:
    boards = [(Board(position, rules), depth) for position, rules, depth in jobs]
    perft = partial(supertris.perft, threads=threads, hash_mb=hash_mb)
    return timed_steadily(lambda: [perft(*job) for job in boards])


def _yardstick_speed() -> float:
    count, seconds = yardstick.run("perft", _YARDSTICK_DEPTH)
    return count / seconds / 1e6


def _opening_jobs(rules: str, seed: int) -> list[Job]:
    """Each position is counted to the first depth that has enough leaves."""
    random = Random(seed)
    jobs = []
    for length in _OPENING_MOVES:
        board = random_game(random, rules, length)
        deep_enough = (d for d in range(_DEEPEST) if supertris.perft(board, d) >= _LEAST_LEAVES)
        jobs.append((board.position(), rules, next(deep_enough, _DEEPEST)))
    return jobs


def _under(rules: str, settings: Settings) -> Figures:
    timer = _Timer(in_fresh_process(NATIVE, _opening_jobs, rules, settings.seed))
    return best_of(settings, ours=timer.speed, baseline=_yardstick_speed)


def _table_from_start(settings: Settings) -> Figures:
    timer = _Timer([(_START, "classic", 11)])
    timer.speed()  # For the count without a table to agree with.
    return best_of(settings, ours=partial(timer.speed, hash_mb=_HASH_MB), baseline=_yardstick_speed)


def _unnamed(settings: Settings) -> Figures:
    agreement = Agreement()

    def speed(count: int, seconds: float) -> float:
        agreement.check(f"perft {_UNNAMED_DEPTH}", count)
        return count / seconds / 1e12

    def ours() -> float:
        jobs = [(_START, "classic", _UNNAMED_DEPTH)]
        [count], seconds = in_fresh_process(NATIVE, _time, jobs, 1, _UNNAMED_HASH_MB)
        return speed(count, seconds)

    def baseline() -> float:
        return speed(*yardstick.run("classic", _UNNAMED_DEPTH, program="layouts"))

    return best_of(settings, ours=ours, baseline=baseline)


def _two_threads(settings: Settings) -> Figures:
    timer = _Timer([(_START, "classic", 11)] * 2)
    return best_of(settings, ours=partial(timer.speed, threads=2), baseline=timer.speed)


def _table_memory(depth: int, environment: dict[str, str], settings: Settings) -> Figures:
    count = f"supertris.perft(supertris.Board(), {depth}, threads=2, hash_mb={_FILLED_HASH_MB})"
    return best_of(
        settings,
        ours=lambda: peak_bytes(f"import supertris; {count}", environment) / 2**20,
        baseline=lambda: peak_bytes("import supertris") / 2**20,
        best=min,
    )


_row = partial(Row, unit="M leaves/s")

ROWS = [
    *(
        _row(
            f"perft-{rules}",
            f"{rules} perft after 0 to 30 random moves",
            baseline="yardstick, classic",
            target=Target(12),
            measure=partial(_under, rules),
        )
        for rules in ("sudoku", "freedom", "ultra", "fractal")
    ),
    _row(
        "perft-hash",
        f"perft 11 from the start with hash_mb={_HASH_MB}",
        baseline="yardstick",
        target=Target(400),
        measure=_table_from_start,
    ),
    _row(
        "perft-threads",
        "perft 11 from the start on two threads",
        baseline="one thread",
        target=Target(1.7),
        measure=_two_threads,
    ),
    Row(
        "perft-unnamed",
        f"perft {_UNNAMED_DEPTH} from the start with hash_mb={_UNNAMED_HASH_MB}",
        baseline="layouts",
        unit="trillion leaves/s",
        target=Target(3),
        measure=_unnamed,
    ),
    *(
        Row(
            name,
            f"peak memory of perft {depth} with hash_mb={_FILLED_HASH_MB}",
            baseline="bare import",
            unit="MB",
            target=Target(_FILLED_HASH_MB + 20, at_most=True, excess=True),
            measure=partial(_table_memory, depth, environment),
        )
        for name, depth, environment in [
            ("memory-hash", 13, _KERNEL_ONLY),
            ("memory-unnamed", 14, NATIVE),
        ]
    ),
]
