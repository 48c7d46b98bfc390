"""What a match is to be, and the games that follow from that."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from os import PathLike
from random import Random

from supertris._base.memory import require_memory
from supertris._board import Board
from supertris._match.entrant import Entrant
from supertris._match.game import Game
from supertris._match.openings import openings
from supertris._match.seat import Timeouts
from supertris._match.sprt import Sprt
from supertris._protocols import codingame
from supertris._values.player import Player
from supertris._values.rules import Rules
from supertris.formats import write_position


@dataclass(frozen=True)
class Plan:
    """`starts` are used in turn, each with `opening_moves` random moves added."""

    entrants: tuple[Entrant, Entrant]
    starts: Sequence[Board]
    opening_moves: int
    is_opening_optional: bool  # Whether it may be dropped for a bot that cannot be given one.
    games: int
    seed: int
    sprt: Sprt | None
    parallel: int
    timeouts: Timeouts
    record: str | PathLike[str] | None
    chess_tags: bool

    def __post_init__(self) -> None:
        for number, start in enumerate(self.starts, 1):
            try:
                self._require_playable(start)
            except ValueError as error:
                place = f"opening {number}: " if len(self.starts) > 1 else ""
                raise ValueError(f"{place}{error}") from None
        table_mb = sum(one.engine._hash_mb for one in self.entrants if one.engine is not None)
        require_memory("this match", min(self.parallel, self.games) * table_mb << 20)

    @property
    def rules(self) -> Rules:
        return self.starts[0].rules

    def schedule(self) -> Iterator[Game]:
        """Each game depends only on the seed and its number, not on who plays it or when."""
        boards = openings(self.starts, self.opening_moves, self.seed)
        random = Random(f"players {self.seed}")
        for number in range(1, self.games + 1):
            if number % 2:
                opening = next(boards)
            yield Game(number, opening.copy(), (random.getrandbits(64), random.getrandbits(64)))

    def _require_playable(self, start: Board) -> None:
        if start.is_over():
            raise ValueError("the game is already over in this position")
        if start.rules != self.rules:
            raise ValueError(f"its rules are {start.rules}, but the match's are {self.rules}")
        for entrant in self.entrants:
            if entrant.kind in ("codingame", "ugi-fen"):
                _require_expressible(entrant, Board(start.start, start.rules))


def _require_expressible(entrant: Entrant, first: Board) -> None:
    """Refuses a first position that the entrant's protocol cannot give it."""
    if entrant.kind == "codingame":
        if first.rules != codingame.RULES:
            raise ValueError(f"a CodinGame bot plays only {codingame.RULES}, not {first.rules}")
        if first != Board(rules=first.rules):
            raise ValueError("CodinGame's protocol cannot give a position; give its moves instead")
    else:
        if first.rules.fractal:
            raise ValueError("row FEN cannot hold the nested games of fractal")
        write_position(first, "fen")
        if entrant.limit.clock and first.turn is Player.O:
            raise ValueError("programs differ on whose clock is p1's when O starts: limit by time")
