"""The npm package under Node, over the native module on AVX2; and the size of its downloads."""

import gzip
import json
import random
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import perf_counter

import supertris
from bench.processes import NATIVE, in_fresh_process, output_of
from bench.rows import Agreement, BenchError, Figures, Row, Settings, Target, best_of

_PACKAGE = Path(__file__).parents[2] / "build" / "wasm" / "package"
_SCRIPT = Path(__file__).with_suffix(".mjs")


def _loop(games: int) -> int:
    for _ in range(games):
        board = supertris.Board()
        while not board.is_over():
            board.push(random.choice(board.legal_moves()))
    return games


# The twins of the script's jobs. Each returns its amount of work, on which both must agree.
_JOBS: dict[str, Callable[[int], int]] = {
    "perft": lambda depth: supertris.perft(supertris.Board(), depth),
    "search": lambda nodes: supertris.search(supertris.Board(), nodes=nodes, seed=1).nodes,
    "loop": _loop,
}


def _time_natively(job: str, size: int) -> tuple[int, float]:
    _JOBS[job](1)
    began = perf_counter()
    return _JOBS[job](size), perf_counter() - began


def _package_scripts() -> list[Path]:
    if not (_PACKAGE / "package.json").exists():
        raise BenchError("the npm package is not built: run scripts/wasm")
    return list(_PACKAGE.glob("*.js"))


def _compare(job: str, size: int, unit: float, settings: Settings) -> Figures:
    _package_scripts()
    agreement = Agreement()

    def speed(work: int, seconds: float) -> float:
        agreement.check(f"{job} {size}", work)
        return work / seconds / unit

    return best_of(
        settings,
        ours=lambda: speed(*json.loads(output_of(["node", str(_SCRIPT), job, str(size)]))),
        baseline=lambda: speed(*in_fresh_process(NATIVE, _time_natively, job, size)),
    )


def _download(left_out: tuple[str, ...], budget_kb: int, _settings: Settings) -> Figures:
    files = [file for file in _package_scripts() if not file.name.startswith(left_out)]
    size = sum(len(gzip.compress(file.read_bytes(), compresslevel=6)) for file in files)
    return Figures(size / 1000, budget_kb)


_speed_row = partial(Row, baseline="native")
_size_row = partial(Row, baseline="the budget", unit="KB", target=Target(1, at_most=True))

ROWS = [
    _speed_row(
        "wasm-perft",
        "under Node, classic perft from the start, depth 10",
        unit="M leaves/s",
        target=Target(0.3),
        measure=partial(_compare, "perft", 10, 1e6),
    ),
    _speed_row(
        "wasm-engine",
        "under Node, a search of 3,000,000 nodes from the start",
        unit="k nodes/s",
        target=Target(0.55),
        measure=partial(_compare, "search", 3_000_000, 1e3),
    ),
    _speed_row(
        "wasm-loop",
        "under Node, a script's loop of 20,000 random games",
        unit="games/s",
        target=Target(1),
        measure=partial(_compare, "loop", 20_000, 1),
    ),
    _size_row(
        "wasm-size-rules",
        "a page's download for the rules, through supertris/play, gzipped",
        measure=partial(_download, ("index", "engine"), 150),
    ),
    _size_row(
        "wasm-size-engine",
        "the whole package, with counting, the engine and the solver, gzipped",
        measure=partial(_download, (), 1_500),
    ),
]
