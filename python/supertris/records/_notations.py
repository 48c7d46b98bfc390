"""The ways to write a move in a record."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from supertris._base.checks import quote, wrong_type
from supertris._base.errors import NotationError
from supertris._base.limits import MAX_MOVE_TEXT
from supertris._values.move import Move
from supertris.formats import _fen, _ultimattt, _utttai
from supertris.formats._flat import plain_text

POINTS = ("nw", "n", "ne", "w", "c", "e", "sw", "s", "se")
_POINT = f"(?:{'|'.join(POINTS)})"

# Each notation's pattern for a word that `plain_text` has tidied, and the move that such a word is.
_FORMS: dict[str, tuple[str, Callable[[str], Move]]] = {
    "utn": (
        r"[1-9](?: ?- ?[1-9])+|[1-9]{2,}",
        lambda word: Move.parse("-".join(filter(str.isdigit, word))),
    ),
    "fen": (r"[a-i][1-9]", _fen.read_move),
    "compass": (rf"{_POINT}(?:/{_POINT})+", lambda word: Move(map(POINTS.index, word.split("/")))),
    "codingame": (
        r"\(? ?[0-8][ ,]+[0-8] ?\)?",
        lambda word: Move.at(*map(int, filter(str.isdigit, word))),  # type: ignore[arg-type]
    ),
    "utttai": (r"[0-7]?[0-9]|80", _utttai.read_move),
    "ultimattt": (r"[a-i]{2}", _ultimattt.read_move),
}
NOTATIONS = tuple(_FORMS)
# The others can be mistaken for each other or for words.
_READ_UNAIDED = ("utn", "fen", "compass")
HOW_TO_NAME = "--notation (notation= in Python)"


class Notation(NamedTuple):
    """The notation that was named or, with no name, those that need none."""

    name: str | None

    @property
    def reads_our_moves(self) -> bool:
        return self.name in (None, "utn")

    def move(self, word: str) -> Move | None:
        return _move(word, self.name) if len(word) <= MAX_MOVE_TEXT else None

    def refusal(self, word: str) -> NotationError:
        """Why a word is no move, and what would make it one."""
        plain = plain_text(word[:MAX_MOVE_TEXT])
        others = [name for name, (pattern, _) in _FORMS.items() if re.fullmatch(pattern, plain)]
        if re.fullmatch("[0-8]", plain):
            others.insert(0, "codingame")
        if re.search(r"[^\W\d_]{3}", word):
            advice = "put text in {braces}, or below the game's result"
        elif self.name is not None:
            return NotationError(f"{quote(word)} is not a move in {self.name} notation")
        elif others and others != ["utn"]:
            advice = f"if the moves are in {' or '.join(others)} notation, give {HOW_TO_NAME}"
        else:
            advice = "write digits from 1 to 9 joined by dashes, as in 5-3"
        return NotationError(f"{quote(word)} is not a move: {advice}")


@lru_cache(maxsize=1024)
def _move(word: str, notation: str | None) -> Move | None:
    plain = plain_text(word)
    for name in _READ_UNAIDED if notation is None else (notation,):
        pattern, read = _FORMS[name]
        if re.fullmatch(pattern, plain):
            with suppress(ValueError):  # It may be nested too deeply.
                return read(plain)
    return None


def as_notation(name: str | None) -> Notation:
    if name is None:
        return Notation(None)
    if not isinstance(name, str):
        raise wrong_type("notation", "text", name)
    plain = name.strip().lower()
    if plain not in (*NOTATIONS, "supertris"):
        known = ", ".join(NOTATIONS)
        raise NotationError(f"unknown notation {quote(name)}; the notations are {known}")
    return Notation("utn" if plain == "supertris" else plain)
