"""The plainest perft: one thread and no table."""

from __future__ import annotations

from supertris._backend.pure.core import Core
from supertris._backend.pure.game import MEMBERS
from supertris._backend.pure.tree import Tree

TYPE_CHECKING = False
if TYPE_CHECKING:
    from supertris._base.stopping import Poll


class Counter:
    def __init__(
        self, threads: int, hash_mb: int, bulk: bool, prefers_unnamed: bool, poll: Poll, /
    ) -> None:
        self._bulk = bulk
        self._poll = poll

    def count(self, board: Core, depth: int, /) -> int:
        tree = board._tree.copy(history=False)
        root = tree.games[0]
        boards = MEMBERS[root.taking_marks(tree.rules)]
        cells_left = sum(root.empty_cells(square).bit_count() for square in boards)
        if depth > cells_left and not tree.ties_nest(root):
            return 0
        return self._count(tree, depth)

    def goes_unnamed(self, board: Core, depth: int, /) -> bool:
        return False

    def _count(self, tree: Tree, depth: int) -> int:
        if depth == 0:
            return 1
        if self._poll:
            self._poll()
        total = 0
        for row, board, cells in tree.allowed_boards():
            if depth == 1 and self._bulk:
                total += cells.bit_count()
                continue
            for cell in MEMBERS[cells]:
                tree.play(row, board, cell)
                total += self._count(tree, depth - 1)
                tree.undo()
        return total
