"""The solver's speed: beside the yardstick, beside release 0.1, and on two threads."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random
from time import perf_counter

import supertris
from bench import yardstick
from bench.games import board_after, move_texts, random_game
from bench.processes import NATIVE, in_fresh_process
from bench.rows import Agreement, BenchError, Figures, Row, Settings, Target, best_of, with_python

# Given the moves to play first, the result for the side to move, and the seconds.
Solver = Callable[[list[str]], tuple[int, float]]

# Seeds, and the random moves to play: the first eight of a series that cost the yardstick from 1 to
# 30 seconds, or the release from 1 to 10. Finding them takes longer than the rows do, so they do
# not follow `--seed`.
_YARDSTICK_GAMES = {1273: 37, 1274: 38, 1275: 39, 1280: 36, 1282: 38, 1290: 38, 1292: 40, 1293: 41}
_RELEASE_GAMES = {
    "classic": {1: 31, 2: 34, 3: 35, 4: 28, 5: 35, 6: 34, 7: 33, 8: 31},
    "sudoku=3": {2: 24, 3: 24, 4: 24, 5: 23, 6: 24, 7: 24, 9: 23, 10: 23},
    "ultra": {1: 33, 2: 40, 3: 40, 4: 38, 5: 42, 12: 40, 17: 38, 20: 38},
}


def _games(lengths: dict[int, int], rules: str = "classic") -> list[list[str]]:
    return [move_texts(random_game(Random(seed), rules, most)) for seed, most in lengths.items()]


def _time_solve(moves: list[str], rules: str, threads: int) -> tuple[int, float]:
    board = board_after(moves, rules)
    # The release has no `threads`.
    solve = supertris.solve if threads == 1 else partial(supertris.solve, threads=threads)
    began = perf_counter()
    solution = solve(board)
    seconds = perf_counter() - began
    if solution is None:
        raise BenchError("solve gave up, though it had no time limit")
    return (0 if solution.winner is None else 1 if solution.winner is board.turn else -1), seconds


def our_solver(
    environment: dict[str, str] = NATIVE, rules: str = "classic", threads: int = 1
) -> Solver:
    return lambda moves: in_fresh_process(environment, _time_solve, moves, rules, threads)


def compare(games: list[list[str]], settings: Settings, ours: Solver, baseline: Solver) -> Figures:
    """Positions a minute, by the total time."""
    agreement = Agreement()

    def speed(solver: Solver) -> float:
        total = 0.0
        for moves in games:
            result, seconds = solver(moves)
            agreement.check(f"solve after {' '.join(moves)}", result)
            total += seconds
        return 60 * len(games) / total

    two_sides = replace(settings, beside=None)
    return best_of(two_sides, ours=partial(speed, ours), baseline=partial(speed, baseline))


def _over_yardstick(settings: Settings) -> Figures:
    once = replace(settings, rounds=1)  # The yardstick is slow.
    games = _games(_YARDSTICK_GAMES)
    return compare(games, once, our_solver(), lambda moves: yardstick.run("solve", *moves))


def _over_release(rules: str, settings: Settings) -> Figures:
    release = settings.beside
    if release is None:
        raise BenchError("this row needs --beside, with a Python that has supertris 0.1")
    games, ours = _games(_RELEASE_GAMES[rules], rules), our_solver(rules=rules)
    return compare(games, settings, ours, lambda moves: with_python(release, partial(ours, moves)))


def _on_two_threads(settings: Settings) -> Figures:
    games = _games(_RELEASE_GAMES["classic"])
    return compare(games, settings, our_solver(threads=2), our_solver())


_row = partial(Row, unit="positions/min")

ROWS = [
    _row(
        "solve",
        "classic positions that cost the yardstick seconds each",
        baseline="yardstick",
        target=Target(20),
        measure=_over_yardstick,
    ),
    *(
        _row(
            name,
            f"{rules} positions that cost release 0.1 seconds each",
            baseline="release 0.1",
            target=Target(times),
            measure=partial(_over_release, rules),
        )
        for name, rules, times in (
            ("solve-classic", "classic", 2),
            ("solve-sudoku", "sudoku=3", 50),
            ("solve-ultra", "ultra", 50),
        )
    ),
    _row(
        "solve-threads",
        "the positions of solve-classic on two threads",
        baseline="one thread",
        target=Target(1.6),
        measure=_on_two_threads,
    ),
]
