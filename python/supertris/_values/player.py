"""The two players."""

from __future__ import annotations

from enum import Enum

from supertris._base.checks import quote, wrong_type
from supertris._base.errors import NotationError


class Player(str, Enum):
    """X or O. `Player("x")` reads one from its text, in either case."""

    X = "x"
    O = "o"  # noqa: E741

    @property
    def opponent(self) -> Player:
        """The other player."""
        return Player.O if self is Player.X else Player.X

    def __str__(self) -> str:
        return self.value

    def __repr__(self) -> str:
        return f"Player.{self.name}"

    @classmethod
    def _missing_(cls, value: object) -> Player:
        if not isinstance(value, str):
            raise wrong_type("a player", "a Player, 'x' or 'o'", value)
        word = value.strip().lower()
        if word not in ("x", "o"):
            raise NotationError(f"a player is x or o, not {quote(value)}")
        return cls(word)


# The backends number the sides 0 and 1, and use 2 for "nobody".
PLAYERS = (Player.X, Player.O)
WINNERS = (Player.X, Player.O, None)
