"""The top of a long proof: a job-level proof-number search, whose leaves are its parts.

A part that does not settle its position within its nodes is split into one for each move. Both
questions, whether the first mover wins and whether it avoids losing, have a root here.
"""

from __future__ import annotations

from collections.abc import Iterator

from supertris._board import Board
from supertris._jobs.solve.parts import INFINITE, LOST, WON, Finding, Numbers
from supertris._values.move import Move
from supertris._values.player import Player
from supertris._values.symmetry import transform_position

_LONGEST_LINE = 120
# The 1 + epsilon trick: the move that was last worked on is left only when it is well behind.
_LOYALTY = 0.5


class Node:
    """Whether the side to move after `moves` can force `goal`: 1 to win, 0 not to lose."""

    __slots__ = ("children", "favourite", "goal", "is_busy", "move", "moves", "numbers", "parents")

    def __init__(self, moves: tuple[Move, ...], goal: int) -> None:
        self.moves = moves
        self.goal = goal
        self.numbers: Numbers = (1, 1)
        self.move: Move | None = None  # One that forces the goal.
        self.children: dict[Node, Move] = {}
        self.parents: list[Node] = []
        self.favourite: Node | None = None
        self.is_busy = False


class TopTree:
    def __init__(self, start: Board) -> None:
        self._start = start
        self._nodes: dict[tuple[int, str], Node] = {}
        self._roots = [self._node(start, goal) for goal in (0, 1)]

    def result(self) -> tuple[int, Move] | None:
        """1, 0 or -1 for the side to move, and a move that achieves it."""
        holds, wins = self._roots
        if wins.move is not None:
            return 1, wins.move
        if holds.numbers == LOST:
            return -1, self._start.legal_moves()[0]
        return (0, holds.move) if holds.move is not None and wins.numbers == LOST else None

    def board_at(self, moves: tuple[Move, ...]) -> Board:
        board = self._start.copy()
        for move in moves:
            board.push(move)
        return board

    def next_leaf(self) -> Node | None:
        """The most-proving leaf that is not busy, or else one that may turn out to be needed."""
        holds, wins = self._roots
        # A win or a loss needs only one of the questions, so the nearer of those comes first.
        roots = [wins, holds] if wins.numbers[0] < holds.numbers[1] else [holds, wins]
        roots = [root for root in roots if all(root.numbers)]
        for root, speculates in [(roots[0], False), *[(root, True) for root in roots]]:
            if leaf := _free_leaf(root, speculates, set()):
                return leaf
        return None

    def learn(self, moves: tuple[Move, ...], goal: int, finding: Finding) -> None:
        """Takes a finding about any position, even one whose parent has not been split yet."""
        board = self.board_at(moves)
        node = self._node(board, goal)
        if not all(node.numbers) or (node.children and finding.children):
            return
        node.moves, node.children = moves, {}  # It may have been reached as another image.
        if finding.children:
            for move, numbers in zip(board.legal_moves(), finding.children, strict=True):
                board.push(move)
                child = self._node(board, 1 - goal)
                board.pop()
                if not child.children and all(child.numbers):
                    child.numbers = numbers
                    _update(child.parents)
                if child not in node.children:
                    node.children[child] = move
                    child.parents.append(node)
            _update([node])
        else:
            node.numbers, node.move = LOST if finding.move is None else WON, finding.move
            _update(node.parents)

    def after_good_moves(self, player: Player, goal: int) -> Iterator[Board]:
        """The open positions after a move that is known to force the player's goal."""
        parity = player is not self._start.turn
        for node in self._nodes.values():
            if node.goal == goal and len(node.moves) % 2 == parity and node.move is not None:
                board = self.board_at((*node.moves, node.move))
                if not board.is_over():
                    yield board

    def _node(self, board: Board, goal: int) -> Node:
        """Mirror images and transpositions share one."""
        position = board.position()
        key = goal, min(transform_position(position, k) for k in range(8))
        if key not in self._nodes:
            self._nodes[key] = Node(board.history, goal)
        return self._nodes[key]


def _free_leaf(node: Node, speculates: bool, visited: set[Node]) -> Node | None:
    if not node.children:
        return None if node.is_busy or len(node.moves) >= _LONGEST_LINE else node
    children = sorted(
        (child for child in node.children if all(child.numbers)),
        key=lambda child: child.numbers[1] * (_LOYALTY if child is node.favourite else 1),
    )
    node.favourite = children[0]
    proof, disproof = node.numbers
    # A side that looks lost needs all its moves refuted, and one that looks won only its best.
    for child in children if speculates or disproof < proof else children[:1]:
        if child not in visited:
            visited.add(child)
            if leaf := _free_leaf(child, speculates, visited):
                return leaf
    return None


def _update(nodes: list[Node]) -> None:
    """Works out the numbers of nodes from their children's, and those of their ancestors."""
    stale = dict.fromkeys(nodes)
    while stale:
        node = next(iter(stale))
        del stale[node]
        if not all(node.numbers):
            continue
        best = min(node.children, key=lambda child: child.numbers[1])
        proof = best.numbers[1]
        disproof = min(sum(child.numbers[0] for child in node.children), INFINITE - 1)
        numbers = WON if proof == 0 else LOST if disproof == 0 else (proof, disproof)
        if proof == 0:
            node.move = node.children[best]
        if numbers != node.numbers:
            node.numbers = numbers
            stale.update(dict.fromkeys(node.parents))
