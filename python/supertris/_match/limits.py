"""How much a player may think."""

from __future__ import annotations

from dataclasses import dataclass

from supertris._base.checks import as_seconds, integer_between, quote, wrong_type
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


def as_limit(time: object, nodes: object, depth: object, clock: object) -> Limit:
    """Checks the limits, any of which may be `None`. `clock` is seconds and an increment."""
    if clock is not None:
        if not (isinstance(clock, tuple | list) and len(clock) == 2):
            raise wrong_type("clock", "seconds and an increment, such as (10, 0.1)", clock)
        clock = Clock(as_duration("clock", clock[0]), as_duration("an increment", clock[1], 0))
    return Limit(
        None if time is None else as_duration("time", time),
        None if nodes is None else integer_between("nodes", nodes, 1, MAX_NODES),
        None if depth is None else integer_between("depth", depth, 1, MAX_DEPTH),
        clock,
    )


def as_duration(name: str, value: object, lowest: float = _SHORTEST_SECONDS) -> float:
    seconds = as_seconds(name, value)
    if not lowest <= seconds <= _LONGEST_SECONDS:
        raise _out_of_range(name, lowest, f"{seconds:g}")
    return seconds


def read_limit(texts: dict[str, str]) -> Limit:
    """Reads the texts that are under `LIMIT_NAMES`, any of which may be missing."""
    time = read_seconds("time", texts["time"]) if "time" in texts else None
    nodes, depth = (
        read_integer(name, texts[name]) if name in texts else None for name in ("nodes", "depth")
    )
    clock = None
    if "clock" in texts:
        seconds, plus, increment = texts["clock"].partition("+")
        clock = (
            read_seconds("clock", seconds),
            read_seconds("a clock's increment", increment, 0) if plus else 0.0,
        )
    return as_limit(time, nodes, depth, clock)


def read_seconds(name: str, text: str, lowest: float = _SHORTEST_SECONDS) -> float:
    try:
        return as_duration(name, float(text), lowest)
    except ValueError:
        raise _out_of_range(name, lowest, quote(text)) from None


def _out_of_range(name: str, lowest: float, given: str) -> ValueError:
    return ValueError(f"{name} must be from {lowest} to {_LONGEST_SECONDS:,} seconds, not {given}")
