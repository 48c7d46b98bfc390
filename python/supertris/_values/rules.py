"""The options that a game is played under, and their text."""

from __future__ import annotations

from supertris._base.checks import (
    as_flag,
    bounded_text,
    integer_between,
    is_flag,
    quote,
    wrong_type,
)
from supertris._base.errors import NotationError
from supertris._base.frozen import Frozen
from supertris._base.limits import MAX_LEVEL, MAX_RULES_TEXT, MAX_SUDOKU

_WORDS = ("classic", "fractal", "freedom", "majority", "sudoku", "ultra")
_DEFAULT_LIMIT = {"sudoku": 4, "fractal": MAX_LEVEL}
_HIGHEST_LIMIT = {"sudoku": MAX_SUDOKU, "fractal": MAX_LEVEL}


class Rules(Frozen):
    """A combination of options. `sudoku=True` means 4 and `fractal=True` means 255."""

    __slots__ = _fields = ("majority", "freedom", "sudoku", "fractal")
    majority: bool
    freedom: bool
    sudoku: int | None
    fractal: int | None

    def __init__(
        self,
        majority: bool = False,
        freedom: bool = False,
        sudoku: int | bool | None = None,
        fractal: int | bool | None = None,
    ) -> None:
        self._freeze(
            as_flag("majority", majority),
            as_flag("freedom", freedom),
            _as_limit("sudoku", sudoku),
            _as_limit("fractal", fractal),
        )

    @classmethod
    def parse(cls, text: str) -> Rules:
        """Reads words joined by `+`, such as `fractal+sudoku=5`."""
        flags: set[str] = set()
        limits: dict[str, int] = {}
        for term in bounded_text("rules", text, MAX_RULES_TEXT).lower().split("+"):
            word, equals, number = (part.strip() for part in term.partition("="))
            if word not in _WORDS:
                raise _unknown_word(word)
            if word in _DEFAULT_LIMIT:
                limit = _read_limit(word, number) if equals else _DEFAULT_LIMIT[word]
                if limits.setdefault(word, limit) != limit:
                    raise NotationError(f"{word} has two limits: {limits[word]} and {limit}")
            elif equals:
                raise NotationError(f"{word} takes no number")
            else:
                flags.add(word)
        if "ultra" in flags:
            flags.add("freedom")
            limits.setdefault("sudoku", _DEFAULT_LIMIT["sudoku"])
        return cls(
            "majority" in flags, "freedom" in flags, limits.get("sudoku"), limits.get("fractal")
        )

    def __str__(self) -> str:
        words = []
        if self.fractal:
            words.append("fractal" if self.fractal == MAX_LEVEL else f"fractal={self.fractal}")
        if self.freedom:
            words.append("freedom")
        if self.majority:
            words.append("majority")
        if self.sudoku:
            words.append(f"sudoku={self.sudoku}")
        return "+".join(words) or "classic"


def _as_limit(option: str, value: object) -> int | None:
    if value is None or is_flag(value):
        return _DEFAULT_LIMIT[option] if value else None
    return integer_between(option, value, 1, _HIGHEST_LIMIT[option])


def _read_limit(option: str, number: str) -> int:
    highest = _HIGHEST_LIMIT[option]
    if not (number.isascii() and number.isdigit() and 1 <= int(number) <= highest):
        raise NotationError(f"{option} takes a number from 1 to {highest}, not {quote(number)}")
    return int(number)


def _unknown_word(word: str) -> NotationError:
    from difflib import get_close_matches

    choices = f"the rules are {', '.join(_WORDS)}, joined by +"
    if not word:
        return NotationError(f"a rule is missing; {choices}")
    first = word.split(maxsplit=1)[0]
    is_badly_joined = first in _WORDS or sum(known in word for known in _WORDS) > 1
    near = [] if is_badly_joined else get_close_matches(word, _WORDS, n=1)
    hint = f"did you mean {near[0]!r}?" if near else choices
    return NotationError(f"unknown rule {quote(word)}; {hint}")


# Scripts make a board a game, nearly always from the same few texts.
_parsed: dict[str, Rules] = {}
_MOST_REMEMBERED = 256


def as_rules(rules: Rules | str) -> Rules:
    if isinstance(rules, Rules):
        return rules
    if not isinstance(rules, str):
        raise wrong_type("rules", "Rules or text", rules)
    parsed = _parsed.get(rules)
    if parsed is None:
        parsed = Rules.parse(rules)
        if len(_parsed) < _MOST_REMEMBERED:
            _parsed[rules] = parsed
    return parsed
