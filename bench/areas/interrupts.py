"""How soon Ctrl-C stops each kind of long job."""

import signal
from collections.abc import Callable
from functools import partial
from threading import Timer
from time import perf_counter

import supertris
from bench.processes import FALLBACK, NATIVE, in_fresh_process
from bench.rows import BenchError, Row, Target, best_of

_LIMIT_MS = 500
_RUNNING_SECONDS = 0.5

_JOBS: dict[str, Callable[[supertris.Board], object]] = {
    "perft": partial(supertris.perft, depth=20),
    "perft with a table": partial(supertris.perft, depth=20, threads=2, hash_mb=256),
    "count_positions": partial(supertris.count_positions, depth=14, threads=2),
    "playouts": partial(supertris.playouts, games=10**11, threads=2),
    "search": partial(supertris.search, time=3600, threads=2),
    "solve": supertris.solve,
}


def _stopping_ms(job: str, rules: str) -> float:
    """From when the signal is due, so that a job which holds up the timer pays for that too."""
    # A background job inherits the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    board = supertris.Board(rules=rules)
    timer = Timer(_RUNNING_SECONDS, signal.raise_signal, [signal.SIGINT])
    due = perf_counter() + _RUNNING_SECONDS
    timer.start()
    try:
        _JOBS[job](board)
    except KeyboardInterrupt:
        return 1e3 * (perf_counter() - due)
    finally:
        timer.cancel()
    raise BenchError(f"{job} under {rules} ended by itself")


def _slowest_stop_ms() -> float:
    return max(
        in_fresh_process(backend, _stopping_ms, job, rules)
        for backend in (NATIVE, FALLBACK)
        for rules in ("classic", "fractal+freedom+sudoku=6")
        for job in _JOBS
    )


ROWS = [
    Row(
        "ctrl-c",
        "the slowest stop of a count, playouts, a search or a proof",
        baseline="the limit",
        unit="ms",
        target=Target(1, at_most=True),
        measure=partial(best_of, ours=_slowest_stop_ms, baseline=lambda: _LIMIT_MS, best=min),
    )
]
