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

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Option:
    """A row of `OPTIONS`: a flag or, if it has a `highest`, a limit from 1 to that."""

    __slots__ = ("highest", "shift", "summary", "usual", "word")

    def __init__(
        self, word: str, shift: int, summary: str, usual: int = 0, highest: int = 0
    ) -> None:
        self.word = word
        self.shift = shift  # Of its field in the rules' code. Keys hold that, so it never moves.
        self.summary = summary
        self.usual = usual  # What the word means without a number.
        self.highest = highest

    def checked(self, value: object) -> int | None:
        if not self.highest:
            return as_flag(self.word, value)
        if value is None or is_flag(value):
            return self.usual if value else None
        return integer_between(self.word, value, 1, self.highest)

    def read_limit(self, number: str) -> int:
        if not (number.isascii() and number.isdigit() and 1 <= int(number) <= self.highest):
            raise NotationError(
                f"{self.word} takes a number from 1 to {self.highest}, not {quote(number)}"
            )
        return int(number)

    def text(self, value: int) -> str:
        """A flag has no number, and nor has a limit that stands for no limit."""
        is_bare = not self.highest or value == self.usual == self.highest
        return self.word if is_bare else f"{self.word}={value}"


# In the order of the arguments of `Rules`. Parsing, the commands' help, the server's schema and the
# page's dialog all come from this table. cpp/src/board/options.hpp has its twin.
OPTIONS = (
    Option("majority", 0, "With no three in a row, whoever has won more boards wins."),
    Option("freedom", 1, "When you win a board, your opponent may play anywhere."),
    Option("sudoku", 8, "Pass the limit of marks in a row or column, and you lose.", 4, MAX_SUDOKU),
    Option(
        "fractal",
        16,
        "A tied board becomes a whole game, played for its square.",
        MAX_LEVEL,
        MAX_LEVEL,
    ),
    Option("playable", 2, "A won board stays its winner's, but is played in until it is full."),
    Option("wild", 3, "A tied board counts for both players in three in a row."),
)
_BY_WORD = {option.word: option for option in sorted(OPTIONS, key=lambda option: option.word)}
_WORDS = ("classic", *_BY_WORD, "ultra")
_POSITIONAL = 4


class Rules(Frozen):
    """A combination of options. `sudoku=True` means 4 and `fractal=True` means 255.

    >>> print(st.Rules(fractal=True, sudoku=5))
    fractal+sudoku=5
    """

    _fields = tuple(option.word for option in OPTIONS)
    __slots__ = (*_fields, "_code")
    majority: bool
    freedom: bool
    sudoku: int | None
    fractal: int | None
    playable: bool
    wild: bool
    _code: int  # All the options in one number, which is how they cross into C++.

    def __init__(
        self,
        majority: bool = False,
        freedom: bool = False,
        sudoku: int | bool | None = None,
        fractal: int | bool | None = None,
        *,
        playable: bool = False,
        wild: bool = False,
    ) -> None:
        given = (majority, freedom, sudoku, fractal, playable, wild)
        self._freeze(*map(Option.checked, OPTIONS, given))
        object.__setattr__(self, "_code", sum(value << row.shift for row, value in self._on()))

    @classmethod
    def parse(cls, text: str) -> Rules:
        """Reads words joined by `+`, such as `fractal+sudoku=5`."""
        given: dict[str, Any] = {}
        for term in bounded_text("rules", text, MAX_RULES_TEXT).lower().split("+"):
            word, equals, number = (part.strip() for part in term.partition("="))
            if word not in _WORDS:
                raise _unknown_word(word)
            option = _BY_WORD.get(word)
            if option and option.highest:
                limit = option.read_limit(number) if equals else option.usual
                if given.setdefault(word, limit) != limit:
                    raise NotationError(f"{word} has two limits: {given[word]} and {limit}")
            elif equals:
                raise NotationError(f"{word} takes no number")
            elif word != "classic":
                given[word] = True
        if given.pop("ultra", False):
            given = {"freedom": True, "sudoku": True, **given}
        return cls(**given)

    def _on(self) -> list[tuple[Option, int]]:
        return [(row, value) for word, row in _BY_WORD.items() if (value := getattr(self, word))]

    def _is_within(self, *known: str) -> bool:
        """A fast path names the options that it knows, and leaves other rules to the plain path."""
        return all(option.word in known for option, _ in self._on())

    def __str__(self) -> str:
        return "+".join([option.text(value) for option, value in self._on()]) or "classic"

    # The keyword-only options show only when they are on, so other rules keep their stored forms.
    def __repr__(self) -> str:
        shown = [*self._fields[:_POSITIONAL], *self._keywords()]
        arguments = ", ".join(f"{name}={getattr(self, name)!r}" for name in shown)
        return f"{type(self).__name__}({arguments})"

    def __reduce__(self) -> tuple[object, ...]:
        if self._keywords():
            return self.parse, (str(self),)
        return type(self), self._values()[:_POSITIONAL]

    def _keywords(self) -> list[str]:
        return [name for name in self._fields[_POSITIONAL:] if getattr(self, name)]


CLASSIC = Rules()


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


# Scripts make a new board for every game, from the same few texts, so each is parsed only once.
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
