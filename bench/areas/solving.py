"""The solver's speed: beside the yardstick, beside release 0.1, and on two threads."""

from functools import cache, partial
from itertools import count, islice
from random import Random
from time import perf_counter

import supertris
from bench import yardstick
from bench.games import board_after, move_texts, random_game
from bench.processes import NATIVE, in_fresh_process
from bench.rows import BenchError, Figures, Row, Settings, Target, best_of, with_python

_Solved = tuple[list[str], int, float]  # Moves, the result for the side to move, and the seconds.

# Seeds, and the random moves to play: the first eight of a series that cost the yardstick from 1 to
# 30 seconds. Finding them takes longer than the row does, so they do not follow `--seed`.
_YARDSTICK_GAMES = {1273: 37, 1274: 38, 1275: 39, 1280: 36, 1282: 38, 1290: 38, 1292: 40, 1293: 41}

_COSTLY_POSITIONS = 8
_FEWEST_SECONDS, _MOST_SECONDS = 1, 20


def _result(board: supertris.Board, solution: supertris.Solution) -> int:
    return 0 if solution.winner is None else 1 if solution.winner is board.turn else -1


def _time_solve(moves: list[str], rules: str = "classic", threads: int = 1) -> tuple[int, float]:
    """As the yardstick answers: the result for the side to move, and the seconds."""
    board = board_after(moves, rules)
    began = perf_counter()
    solution = supertris.solve(board, threads=threads)
    seconds = perf_counter() - began
    if solution is None:
        raise BenchError("solve gave up, though it had no time limit")
    return _result(board, solution), seconds


def _our_rate(
    solved: list[_Solved], environment: dict[str, str], rules: str = "classic", threads: int = 1
) -> float:
    """Positions a minute, by the total time."""
    total = 0.0
    for moves, expected, _ in solved:
        result, seconds = in_fresh_process(environment, _time_solve, moves, rules, threads)
        if result != expected:
            raise BenchError(f"solve after {' '.join(moves)} gave both {expected} and {result}")
        total += seconds
    return 60 * len(solved) / total


def _their_rate(solved: list[_Solved]) -> float:
    return 60 * len(solved) / sum(seconds for _, _, seconds in solved)


def compare_solvers(games: list[list[str]], environment: dict[str, str]) -> Figures:
    """The yardstick is slow, so there is one round."""
    solved = [(moves, *yardstick.run("solve", *moves)) for moves in games]
    return Figures(_our_rate(solved, environment), _their_rate(solved))


def _over_yardstick(_settings: Settings) -> Figures:
    games = [random_game(Random(seed), most_moves=most) for seed, most in _YARDSTICK_GAMES.items()]
    return compare_solvers([move_texts(game) for game in games], NATIVE)


def _last_costly_position(board: supertris.Board) -> _Solved | None:
    """Takes back moves until the proof is costly. `None` if it is then too costly."""
    while board.history:
        board.pop()
        began = perf_counter()
        solution = supertris.solve(board, time=_MOST_SECONDS)
        seconds = perf_counter() - began
        if solution is None:
            break
        if seconds >= _FEWEST_SECONDS:
            return move_texts(board), _result(board, solution), seconds
    return None


def _costly_positions(rules: str, seed: int) -> list[_Solved]:
    chance = Random(seed)
    found = (_last_costly_position(random_game(chance, rules)) for _ in count())
    return list(islice(filter(None, found), _COSTLY_POSITIONS))


@cache
def _solved_by_release(rules: str, settings: Settings) -> list[_Solved]:
    if settings.beside is None:
        raise BenchError("this row needs --beside, with a Python that has supertris 0.1")
    find = partial(in_fresh_process, NATIVE, _costly_positions, rules, settings.seed)
    return with_python(settings.beside, find)


def _over_release(rules: str, settings: Settings) -> Figures:
    """The release is timed as it finds the positions, so there is one round."""
    solved = _solved_by_release(rules, settings)
    return Figures(_our_rate(solved, NATIVE, rules), _their_rate(solved))


def _on_two_threads(settings: Settings) -> Figures:
    one_thread = partial(_our_rate, _solved_by_release("classic", settings), NATIVE)
    alone = Settings(settings.seed, settings.rounds)  # The release has no `threads`.
    return best_of(alone, ours=partial(one_thread, threads=2), baseline=one_thread)


_COSTLY = f"positions that cost release 0.1 from {_FEWEST_SECONDS} to {_MOST_SECONDS} s"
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
            f"solve-{name}",
            f"{rules} {_COSTLY}",
            baseline="0.1",
            target=Target(times),
            measure=partial(_over_release, rules),
        )
        for name, rules, times in (
            ("classic", "classic", 2),
            ("sudoku", "sudoku=3", 50),
            ("ultra", "ultra", 50),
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
