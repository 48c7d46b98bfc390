"""What a row of the table is, and how its two sides are timed fairly."""

import sys
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial
from time import perf_counter
from typing import TypeVar

_Measured = TypeVar("_Measured")

# The Python whose supertris is being measured.
PYTHON = ContextVar("PYTHON", default=sys.executable)

# One busy spell could halve the speed of a job that takes a fraction of a second.
_LEAST_SECONDS = 2.0


class BenchError(Exception):
    """A row has no figure: something is missing, or the two sides disagree."""


class Agreement:
    """Holds every side and round to the first result of each job."""

    def __init__(self) -> None:
        self._first: dict[str, object] = {}

    def check(self, job: str, result: object) -> None:
        first = self._first.setdefault(job, result)
        if result != first:
            raise BenchError(f"{job} gave both {first} and {result}")


@dataclass(frozen=True)
class Settings:
    seed: int
    rounds: int
    beside: str | None = None  # The Python of another build, to be timed in turn with ours.


@dataclass(frozen=True)
class Figures:
    ours: float
    baseline: float
    beside: float | None = None


@dataclass(frozen=True)
class Target:
    """A bound on ours over the baseline or, with `excess`, on ours less the baseline."""

    bound: float
    at_most: bool = False
    excess: bool = False

    def score(self, figures: Figures) -> float:
        return figures.ours - figures.baseline if self.excess else figures.ours / figures.baseline

    def is_met(self, figures: Figures) -> bool:
        score = self.score(figures)
        return score <= self.bound if self.at_most else score >= self.bound


@dataclass(frozen=True)
class Row:
    name: str
    what: str
    baseline: str
    unit: str
    target: Target
    measure: Callable[[Settings], Figures]


def timed_steadily(job: Callable[[], _Measured]) -> tuple[_Measured, float]:
    """The job's result, and its mean time over enough repeats."""
    began = perf_counter()
    repeats = 0
    while (seconds := perf_counter() - began) < _LEAST_SECONDS:
        result = job()
        repeats += 1
    return result, seconds / repeats


def best_of(
    settings: Settings,
    ours: Callable[[], float],
    baseline: Callable[[], float],
    best: Callable[[tuple[float, ...]], float] = max,
) -> Figures:
    """Alternates the sides, so that a busy spell slows them all, and keeps the best of each."""
    sides = [baseline, ours]
    if settings.beside:
        sides.append(partial(with_python, settings.beside, ours))
    rounds = [[side() for side in sides] for _ in range(settings.rounds)]
    best_baseline, best_ours, *best_beside = map(best, zip(*rounds, strict=True))
    return Figures(best_ours, best_baseline, *best_beside)


def with_python(python: str, measure: Callable[[], _Measured]) -> _Measured:
    token = PYTHON.set(python)
    try:
        return measure()
    finally:
        PYTHON.reset(token)
