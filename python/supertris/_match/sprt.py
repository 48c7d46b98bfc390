"""The sequential probability ratio test, which ends a match as soon as its result is clear.

This is the generalised test on pairs of games that chess engines are tested with. Each hypothesis
fixes only the mean score. The five results of a pair get the most likely distribution with that
mean, so neither the rate of draws nor the openings' bias has to be known.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import log, log1p
from numbers import Real

from supertris._base.checks import is_flag, wrong_type

_ERROR_RATE = 0.05  # Of each kind.
LLR_BOUND = log((1 - _ERROR_RATE) / _ERROR_RATE)
_MAX_ELO = 1000
_PAIR_SCORES = (0, 0.25, 0.5, 0.75, 1)
# Added to each count, so that a result that has not come up yet is not taken to be impossible.
_PRIOR_COUNT = 0.001
_BISECTIONS = 45


@dataclass(frozen=True)
class Sprt:
    """H0 is that the first player is `elo0` stronger, and H1 that it is `elo1` stronger."""

    elo0: float
    elo1: float

    def llr(self, pairs: Sequence[float]) -> float:
        """The log-likelihood ratio of H1 to H0, from the count of each result of a pair."""
        counts = [count + _PRIOR_COUNT for count in pairs]
        return _log_likelihood(counts, self.elo1) - _log_likelihood(counts, self.elo0)


def as_sprt(bounds: object) -> Sprt:
    elos = list(bounds) if isinstance(bounds, Iterable) and not isinstance(bounds, bytes) else []
    if len(elos) != 2 or not all(isinstance(elo, Real) and not is_flag(elo) for elo in elos):
        raise wrong_type("sprt", "a pair of Elo bounds, such as (0, 10)", bounds)
    if not -_MAX_ELO <= elos[0] < elos[1] <= _MAX_ELO:
        raise ValueError(
            f"sprt's bounds must be from -{_MAX_ELO} to {_MAX_ELO} Elo, with the lower one first"
        )
    return Sprt(float(elos[0]), float(elos[1]))


def _log_likelihood(counts: list[float], elo: float) -> float:
    """The greatest that a distribution with this Elo has, less a constant.

    With a Lagrange multiplier m, that distribution gives a result at a distance d from the mean a
    chance proportional to count / (1 + m d). Bisection finds the m at which the mean is right.
    """
    mean = 1 / (1 + 10 ** (-elo / 400))
    results = [(count, score - mean) for count, score in zip(counts, _PAIR_SCORES, strict=True)]
    low, high = -1 / (1 - mean), 1 / mean  # Between these, every chance is positive.
    for _ in range(_BISECTIONS):
        multiplier = (low + high) / 2
        if sum(count * d / (1 + multiplier * d) for count, d in results) > 0:
            low = multiplier
        else:
            high = multiplier
    return -sum(count * log1p(multiplier * d) for count, d in results)
