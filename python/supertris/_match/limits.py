"""How much a player may think."""

from __future__ import annotations

from dataclasses import dataclass
from math import isfinite

from supertris._base.checks import integer_between, quote
from supertris._base.limits import MAX_DEPTH, MAX_NODES
from supertris._protocols.ugi_options import read_integer

_SHORTEST_SECONDS = 0.001  # UGI counts milliseconds.
_LONGEST_SECONDS = 1_000_000


@dataclass(frozen=True)
class Clock:
    seconds: float
    increment: float


@dataclass(frozen=True)
class Limit:
    """A player must move as soon as any one of these is reached."""

    time: float | None = None
    nodes: int | None = None
    depth: int | None = None
    clock: Clock | None = None

    def __bool__(self) -> bool:
        return self != Limit()

    def __str__(self) -> str:
        clock = self.clock and f"{self.clock.seconds:g}+{self.clock.increment:g}"
        values = {"time": self.time, "nodes": self.nodes, "depth": self.depth, "clock": clock}
        return ",".join(f"{name}={value}" for name, value in values.items() if value)


LIMIT_NAMES = ("time", "nodes", "depth", "clock")


def read_limit(texts: dict[str, str]) -> Limit:
    """Reads the texts that are under `LIMIT_NAMES`, any of which may be missing."""

    def count(name: str, highest: int) -> int | None:
        if name not in texts:
            return None
        return integer_between(name, read_integer(name, texts[name]), 1, highest)

    clock = None
    if "clock" in texts:
        seconds, plus, increment = texts["clock"].partition("+")
        clock = Clock(
            read_seconds("clock", seconds),
            read_seconds("a clock's increment", increment, 0) if plus else 0.0,
        )
    time = read_seconds("time", texts["time"]) if "time" in texts else None
    return Limit(time, count("nodes", MAX_NODES), count("depth", MAX_DEPTH), clock)


def read_seconds(name: str, text: str, lowest: float = _SHORTEST_SECONDS) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = -1
    if not (isfinite(seconds) and lowest <= seconds <= _LONGEST_SECONDS):
        raise ValueError(
            f"{name} must be from {lowest} to {_LONGEST_SECONDS:,} seconds, not {quote(text)}"
        )
    return seconds
