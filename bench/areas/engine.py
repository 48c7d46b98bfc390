"""The engine's clock, memory and start-up. Strength takes a match."""

import os
import subprocess
from collections.abc import Callable
from functools import partial
from random import Random
from time import perf_counter

import supertris
from bench.games import random_game
from bench.memory import peak_bytes
from bench.processes import NATIVE, in_fresh_process
from bench.rows import PYTHON, BenchError, Figures, Row, Settings, Target, best_of

_CLOCK_RULES = ("classic", "majority", "ultra", "fractal", "fractal+freedom+sudoku=6")
_CLOCK_LIMITS_MS = (1, 5, 20, 100)
_CLOCK_AFTER_MOVES = 4

_TABLE_MB = 32
_LONG_JOBS = (
    "st.Engine(hash_mb={table}).search(st.Board(), time=2)",
    "st.Engine(hash_mb={table}).search(st.Board(rules='fractal+freedom+sudoku=6'), time=2)",
    "st.solve(st.Board(), time=2, hash_mb={table})",
)

_FIRST_ANSWER_MS = 500


def _time_searches(rules: str, seed: int, limit_ms: int) -> list[float]:
    """The milliseconds that the caller waits: for `search`, then for an engine's first moves."""
    board = random_game(Random(seed), rules, _CLOCK_AFTER_MOVES)
    engine = supertris.Engine(seed=seed)
    searches: list[Callable[..., supertris.SearchResult]] = [supertris.search, *[engine.search] * 4]
    waits = []
    for search in searches:
        began = perf_counter()
        result = search(board, time=limit_ms / 1e3)
        waits.append(1e3 * (perf_counter() - began))
        board.push(result.pv[0])
    return waits


def _clock(settings: Settings) -> Figures:
    """The case that overran most, by its best round, since any wait for a core counts too."""

    def case(rules: str, limit_ms: int) -> Figures:
        def longest_wait() -> float:
            return max(in_fresh_process(NATIVE, _time_searches, rules, settings.seed, limit_ms))

        return best_of(settings, ours=longest_wait, baseline=lambda: limit_ms, best=min)

    cases = [case(rules, limit_ms) for rules in _CLOCK_RULES for limit_ms in _CLOCK_LIMITS_MS]
    return max(cases, key=lambda figures: figures.ours - figures.baseline)


def _memory(_settings: Settings) -> Figures:
    """The whole process, with the interpreter."""
    jobs = [f"import supertris as st; {job.format(table=_TABLE_MB)}" for job in _LONG_JOBS]
    return Figures(max(map(peak_bytes, jobs)) / 1e6, (_TABLE_MB << 20) / 1e6)


def _first_answer_ms() -> float:
    offered = [f"{move.row} {move.col}\n" for move in supertris.Board().legal_moves()]
    turn = "".join(["-1 -1\n", f"{len(offered)}\n", *offered])
    began = perf_counter()
    with subprocess.Popen(
        [PYTHON.get(), "-m", "supertris", "codingame"],
        env=os.environ | NATIVE,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as bot:
        assert bot.stdin is not None
        assert bot.stdout is not None
        print(turn, end="", file=bot.stdin, flush=True)
        answer = bot.stdout.readline()
        milliseconds = 1e3 * (perf_counter() - began)
    if answer not in offered:
        raise BenchError(f"the bot answered {answer!r}, which is no move")
    return milliseconds


ROWS = [
    Row(
        "engine-clock",
        "the search that overruns its time most, first searches included",
        baseline="its limit",
        unit="ms",
        target=Target(5, at_most=True, excess=True),
        measure=_clock,
    ),
    Row(
        "engine-codingame",
        "the first CodinGame answer, with start-up",
        baseline="the limit",
        unit="ms",
        target=Target(1, at_most=True),
        measure=partial(
            best_of, ours=_first_answer_ms, baseline=lambda: _FIRST_ANSWER_MS, best=min
        ),
    ),
    Row(
        "memory-engine",
        "peak memory of long searches and proofs",
        baseline="the table",
        unit="MB",
        target=Target(50, at_most=True, excess=True),
        measure=_memory,
    ),
]
