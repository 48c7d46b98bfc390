"""Classic perft on one thread, over the yardstick's on the same positions and depths."""

from functools import partial
from random import Random

import supertris
from bench import yardstick
from bench.games import board_after, move_texts, random_game
from bench.processes import AVX512, NATIVE, SCALAR, in_fresh_process
from bench.rows import Agreement, Figures, Row, Settings, Target, best_of, timed_steadily

Job = tuple[list[str], int]  # The moves to play first, and the depth.

_MIDGAME_MOVES = range(20, 41)
_POSITIONS_PER_LENGTH = 2
# Enough that neither a call's overhead nor the yardstick's 0.1 ms clock matters.
_LEAST_LEAVES = 50_000_000
_DEEPEST = 14
_LATE_MOVES = 50
_LATE_POSITIONS = 40


def compare(
    jobs: list[Job], settings: Settings, environment: dict[str, str] = NATIVE, bulk: bool = True
) -> Figures:
    """Millions of leaves a second, over the total time of the jobs."""
    agreement = Agreement()

    def speed(results: list[tuple[int, float]]) -> float:
        counts = [count for count, _ in results]
        for (moves, depth), count in zip(jobs, counts, strict=True):
            agreement.check(f"perft {depth} after {' '.join(moves) or 'no moves'}", count)
        return sum(counts) / sum(seconds for _, seconds in results) / 1e6

    return best_of(
        settings,
        ours=lambda: speed(in_fresh_process(environment, _time_ours, jobs, bulk)),
        baseline=lambda: speed([yardstick.run("perft", depth, *moves) for moves, depth in jobs]),
    )


def _time_ours(jobs: list[Job], bulk: bool) -> list[tuple[int, float]]:
    """Each job's count, and an equal share of the mean time that they take together."""
    boards = [(board_after(moves), depth) for moves, depth in jobs]
    counts, seconds = timed_steadily(lambda: [supertris.perft(*job, bulk=bulk) for job in boards])
    return [(count, seconds / len(jobs)) for count in counts]


def _midgame_jobs(seed: int) -> list[Job]:
    """Each position is counted to the first depth that has enough leaves."""
    random = Random(seed)
    return [
        _midgame_job(random, length)
        for length in _MIDGAME_MOVES
        for _ in range(_POSITIONS_PER_LENGTH)
    ]


def _midgame_job(random: Random, length: int) -> Job:
    while True:  # Few games are over, or nearly, this early.
        board = random_game(random, most_moves=length)
        for depth in range(2, _DEEPEST + 1):
            if supertris.perft(board, depth) >= _LEAST_LEAVES:
                return move_texts(board), depth


def _midgame(settings: Settings) -> Figures:
    return compare(in_fresh_process(NATIVE, _midgame_jobs, settings.seed), settings)


def _late_jobs(seed: int) -> list[Job]:
    """Each position is counted to the first depth that has enough leaves, or as deep as it goes."""
    random = Random(seed)
    jobs: list[Job] = []
    while len(jobs) < _LATE_POSITIONS:
        board = random_game(random, most_moves=_LATE_MOVES)
        depth = count = 0
        while depth < _DEEPEST and count < _LEAST_LEAVES:
            if not (count := supertris.perft(board, depth + 1)):
                break
            depth += 1
        if depth:
            jobs.append((move_texts(board), depth))
    return jobs


def _late(settings: Settings) -> Figures:
    return compare(in_fresh_process(NATIVE, _late_jobs, settings.seed), settings)


_row = partial(Row, baseline="yardstick", unit="M leaves/s")

ROWS = [
    _row(
        "perft-start",
        "classic perft from the start, depth 10",
        target=Target(100),
        measure=partial(compare, [([], 10)]),
    ),
    _row(
        "perft-midgame",
        "classic perft after 20 to 40 random moves",
        target=Target(50),
        measure=_midgame,
    ),
    _row(
        "perft-late",
        f"classic perft after {_LATE_MOVES} random moves, to depths up to {_DEEPEST}",
        target=Target(6),
        measure=_late,
    ),
    _row(
        "perft-scalar",
        "from the start with SUPERTRIS_ISA=scalar, depth 9",
        target=Target(3.5),
        measure=partial(compare, [([], 9)], environment=SCALAR),
    ),
    _row(
        "perft-no-bulk",
        "from the start with bulk=False, depth 8",
        target=Target(0.2),
        measure=partial(compare, [([], 8)], bulk=False),
    ),
]

if supertris.ISA == "avx512":
    ROWS.append(
        _row(
            "perft-avx512",
            "from the start with AVX-512, depth 10",
            target=Target(100),
            measure=partial(compare, [([], 10)], environment=AVX512),
        )
    )
