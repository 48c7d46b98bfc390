"""Confidence intervals."""

from math import sqrt

Z_95 = 1.959964


def wilson_interval(hits: float, trials: float) -> tuple[float, float]:
    """Unlike the normal approximation, it stays honest for shares near 0 and 1."""
    centre = hits + Z_95**2 / 2
    spread = Z_95 * sqrt(hits * (trials - hits) / trials + Z_95**2 / 4)
    scale = trials + Z_95**2
    return (
        0.0 if hits == 0 else (centre - spread) / scale,
        1.0 if hits == trials else (centre + spread) / scale,
    )
