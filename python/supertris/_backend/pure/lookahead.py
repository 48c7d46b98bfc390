"""What the search and the solver share: a walk over the moves, and when it must stop."""

from __future__ import annotations

from math import inf
from time import perf_counter

from supertris._backend.pure.evaluation import estimate
from supertris._backend.pure.game import MEMBERS, NOBODY
from supertris._backend.pure.tree import Tree
from supertris._values.move import Move, trusted_move

# The arguments of `Tree.play`.
Step = tuple[int, int, int]

# How far a line may go, well within Python's recursion limit. No search sees that far.
MAX_PLY = 120


class SpentError(Exception):
    """A limit was reached, or the search was stopped. The walk is left where it was."""


class Lookahead:
    def __init__(self, tree: Tree, seconds: float | None, nodes: int | None = None) -> None:
        self._deadline = inf if seconds is None else perf_counter() + seconds
        self._most_nodes = inf if nodes is None else nodes
        self.tree = tree.copy(history=False)
        self.nodes = 0
        self._top_level = max(len(tree.games[tree.active].path) - 1, 0)

    def stop(self) -> None:
        self._deadline = -inf

    def check_limits(self) -> None:
        if self.nodes >= self._most_nodes or perf_counter() >= self._deadline:
            raise SpentError

    def steps(self) -> list[Step]:
        boards = self.tree.allowed_boards()
        return [(row, board, cell) for row, board, cells in boards for cell in MEMBERS[cells]]

    def play(self, step: Step) -> None:
        self.nodes += 1
        self.tree.play(*step)

    def result(self) -> int | None:
        """1, 0 or -1 as the side to move has won, drawn or lost; `None` while the game is open."""
        ending = self.tree.games[0].result
        if ending is None:
            return None
        return 0 if ending[0] == NOBODY else 1 if ending[0] == self.tree.side else -1

    def estimate(self) -> float:
        return estimate(self.tree, self._top_level)


def moves_of(start: Tree, steps: list[Step]) -> list[Move]:
    """The moves of a line from `start`, which is played and taken back to find their games."""
    moves = []
    for row, board, cell in steps:
        moves.append(trusted_move((*start.games[row].path, board, cell)))
        start.play(row, board, cell)
    for _ in steps:
        start.undo()
    return moves
