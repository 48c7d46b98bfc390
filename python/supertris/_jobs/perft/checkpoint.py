"""A count's checkpoint. docs/counting/counting.md specifies it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from supertris._jobs.parts.journal import Journal
from supertris._jobs.perft.known_counts import KnownCounts

if TYPE_CHECKING:
    from os import PathLike

    from supertris._board import Board
    from supertris._jobs.perft.parts import Part


class Checkpoint(KnownCounts):
    """Each fact is the count after some moves."""

    def __init__(self, path: str | PathLike[str], start: Board, depth: int) -> None:
        super().__init__()
        self._journal = Journal(path, "perft", start, depth, self._learn_fact)

    def save(self, counts: dict[Part, int]) -> None:
        self._journal.append(
            " ".join([*map(str, part), "=", str(nodes)]) for part, nodes in counts.items()
        )

    def close(self) -> None:
        self._journal.close()

    def _learn_fact(self, fact: str) -> None:
        *moves, _, nodes = fact.split()
        self._learn(moves, int(nodes))
