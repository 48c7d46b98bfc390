"""Plain UCT with random playouts. cpp/src/uct/uct.hpp describes the methods."""

from __future__ import annotations

from math import inf, log, sqrt
from time import perf_counter

from supertris._backend.pure.core import Core
from supertris._backend.pure.game import NOBODY
from supertris._values.move import Move

_EXPLORATION = 0.7
_MOST_MOVES = 729


class _Node:
    __slots__ = ("children", "points", "size", "visits")

    def __init__(self) -> None:
        self.children: dict[Move, _Node] = {}
        self.points = 0.0  # For the side that moved here.
        self.visits = 0
        self.size = 1

    def select(self) -> tuple[Move, _Node]:
        weight = _EXPLORATION * sqrt(log(self.visits + 1))
        return max(self.children.items(), key=lambda item: item[1].ucb(weight))

    def ucb(self, weight: float) -> float:
        return self.points / self.visits + weight / sqrt(self.visits) if self.visits else inf


class Uct:
    def __init__(self, board: Core, seed: int, most_nodes: int, /) -> None:
        from random import Random

        self._board = Core()
        self._board._tree = board._tree.copy(history=False)
        self._random = Random(seed)
        self._most_nodes = max(most_nodes, 1 + _MOST_MOVES)
        self._root = _Node()

    def think(self, seconds: float, playouts: int, /) -> int:
        deadline = perf_counter() + seconds
        for made in range(1, playouts + 1):
            self._simulate()
            if perf_counter() >= deadline:
                return made
        return playouts

    def best(self, /) -> Move:
        children = self._root.children
        return max(children, key=lambda move: (children[move].visits, children[move].points))

    def push(self, move: Move, /) -> None:
        self._board.push(move)
        self._root = self._root.children.get(move) or _Node()

    def size(self, /) -> int:
        return self._root.size

    def _simulate(self) -> None:
        board = self._board._twin(False)
        mover = board._tree.side ^ 1
        path = [node := self._root]
        while not board.is_over() and (node.visits or node is self._root):
            if not node.children:
                if self.size() + _MOST_MOVES > self._most_nodes:
                    break
                moves = board.legal_moves()
                self._random.shuffle(moves)
                node.children = {move: _Node() for move in moves}
                for ancestor in path:
                    ancestor.size += len(moves)
            move, node = node.select()
            board.push(move)
            path.append(node)

        while (result := board._result()) is None:
            board.push(self._random.choice(board.legal_moves()))

        for node in path:
            node.visits += 1
            node.points += 0.5 if result[0] == NOBODY else result[0] == mover
            mover ^= 1
