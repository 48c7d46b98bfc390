"""What `setoption` can set."""

from __future__ import annotations

from supertris._base.checks import integer_between, quote
from supertris._base.limits import MAX_ENGINE_HASH_MB, MAX_LINES, MAX_THREADS, STRONGEST_LEVEL
from supertris._jobs.engine import DEFAULT_HASH_MB, Engine
from supertris._protocols.clock import DEFAULT_OVERHEAD
from supertris._protocols.notations import NOTATIONS, Notation, read_notation
from supertris._values.rules import Rules

_LONGEST_NUMBER = 30
# The default, the lowest and the highest. A Level of 0 is full strength; a Seed of 0 draws one.
_SPINS = {
    "Level": (0, 0, STRONGEST_LEVEL),
    "Hash": (DEFAULT_HASH_MB, 1, MAX_ENGINE_HASH_MB),
    "Threads": (1, 1, MAX_THREADS),
    "MultiPV": (1, 1, MAX_LINES),
    "Seed": (0, 0, 2**31 - 1),
    "MoveOverhead": (round(1000 * DEFAULT_OVERHEAD), 0, 10_000),
}
_ENGINE_SPINS = ("Level", "Hash", "Threads", "Seed")
_SPELLINGS = {name.lower(): name for name in ("Rules", "Notation", *_SPINS)}


def read_integer(name: str, text: str) -> int:
    digits = text.removeprefix("-")
    if not (digits.isascii() and digits.isdigit() and len(digits) <= _LONGEST_NUMBER):
        raise ValueError(f"{name} must be a whole number, not {quote(text)}")
    return int(text)


class Options:
    """The settings, and an engine that has them. A value that is refused changes nothing."""

    def __init__(self) -> None:
        self.rules = Rules()
        self.notation = Notation()
        self.spins = {name: default for name, (default, _, _) in _SPINS.items()}
        self.engine = _engine_with(self.spins)

    def declarations(self) -> list[str]:
        choices = " ".join(f"var {name}" for name in NOTATIONS)
        return [
            f"option name Rules type string default {self.rules}",
            f"option name Notation type combo default {self.notation.name} {choices}",
            *(
                f"option name {name} type spin default {self.spins[name]} min {low} max {high}"
                for name, (_, low, high) in _SPINS.items()
            ),
        ]

    def renew_engine(self) -> None:
        self.engine = _engine_with(self.spins)

    def set(self, typed_name: str, value: str) -> None:
        name = _SPELLINGS.get(typed_name.lower().replace(" ", ""))
        if name is None:
            raise ValueError(f"there is no option {quote(typed_name)}")
        if name == "Rules":
            self._set_rules_and_notation(Rules.parse(value), self.notation)
        elif name == "Notation":
            self._set_rules_and_notation(self.rules, read_notation(value))
        else:
            number = integer_between(name, read_integer(name, value), *_SPINS[name][1:])
            spins = self.spins | {name: number}
            if name in _ENGINE_SPINS:
                self.engine = _engine_with(spins)
            self.spins = spins

    def _set_rules_and_notation(self, rules: Rules, notation: Notation) -> None:
        if rules.fractal and notation.name == "fen":
            raise ValueError("row FEN cannot hold the nested games of fractal")
        self.rules, self.notation = rules, notation


def _engine_with(spins: dict[str, int]) -> Engine:
    return Engine(
        level=spins["Level"] or None,
        hash_mb=spins["Hash"],
        threads=spins["Threads"],
        seed=spins["Seed"] or None,
    )
