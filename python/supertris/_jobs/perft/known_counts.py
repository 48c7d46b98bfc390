"""The counts that earlier runs found, which may have split the work differently."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from supertris._jobs.perft.parts import Part


class _Entry:
    __slots__ = ("finer", "nodes")

    def __init__(self) -> None:
        self.nodes: int | None = None
        self.finer: dict[str, _Entry] = {}


class KnownCounts:
    """A trie of counts by move sequence. Unlike a `Checkpoint`, it is empty and saves nothing."""

    def __init__(self) -> None:
        self._root = _Entry()

    def save(self, counts: dict[Part, int]) -> None:
        """Keeps new counts for later runs."""

    def nodes(self, part: Part) -> int | None:
        entry = self._find(part)
        return None if entry is None else entry.nodes

    def is_begun(self, part: Part) -> bool:
        """Whether finer parts of this one are known."""
        entry = self._find(part)
        return entry is not None and bool(entry.finer)

    def _find(self, part: Part) -> _Entry | None:
        entry = self._root
        for move in part:
            if not entry.finer or str(move) not in entry.finer:
                return None
            entry = entry.finer[str(move)]
        return entry

    def _learn(self, moves: Iterable[str], nodes: int) -> None:
        """A count replaces its finer parts, so that memory does not grow with the file."""
        entry = self._root
        for move in moves:
            entry = entry.finer.setdefault(move, _Entry())
        if entry.nodes not in (None, nodes):
            raise ValueError(f"one part is recorded as both {entry.nodes} and {nodes}")
        entry.nodes = nodes
        entry.finer.clear()
