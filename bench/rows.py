"""What a row of the table is, and how its two sides are timed fairly."""

from collections.abc import Callable
from dataclasses import dataclass


class BenchError(Exception):
    """A row has no figure: something is missing, or the two sides disagree."""


@dataclass(frozen=True)
class Settings:
    seed: int
    rounds: int


@dataclass(frozen=True)
class Figures:
    ours: float
    baseline: float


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


def best_of(
    settings: Settings,
    ours: Callable[[], float],
    baseline: Callable[[], float],
    best: Callable[[tuple[float, ...]], float] = max,
) -> Figures:
    """Alternates the two sides, so that a busy spell slows both, and keeps the best of each."""
    rounds = [(baseline(), ours()) for _ in range(settings.rounds)]
    baselines, our_figures = zip(*rounds, strict=True)
    return Figures(best(our_figures), best(baselines))
