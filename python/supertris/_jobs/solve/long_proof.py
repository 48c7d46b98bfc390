"""Handing out the parts of a proof, and keeping what comes back in a checkpoint."""

from __future__ import annotations

from contextlib import closing
from time import perf_counter
from typing import TYPE_CHECKING

from supertris._backend import BACKEND, backend
from supertris._jobs.parts.journal import Journal
from supertris._jobs.solve.parts import INFINITE, Finding, examine, examine_part
from supertris._jobs.solve.top_tree import Node, TopTree
from supertris._values.move import Move

if TYPE_CHECKING:
    from concurrent.futures import Executor
    from os import PathLike

    from supertris._base.stopping import Poll
    from supertris._board import Board

# A part gets a share of the nodes that this run has spent, within these bounds. So a short run has
# something to record, and a long one keeps its tree small and loses a few seconds at most.
_FEWEST_NODES, _MOST_NODES = (20_000, 1_000_000) if BACKEND == "native" else (200, 20_000)
_SHARE = 8
_FEWEST_IN_FLIGHT = 2
_TRANSIT_SECONDS = 0.05

# A leaf, the moves that led to it when it was handed out, its nodes, and that time.
_Task = tuple[Node, tuple[Move, ...], int, float]


class LongProof:
    """One run of a proof in parts, which may spend `nodes`."""

    def __init__(self, start: Board, path: str | PathLike[str] | None, nodes: int | None) -> None:
        self.tree = TopTree(start)
        self.nodes = 0  # With those of earlier runs.
        self._journal = None if path is None else Journal(path, "solve", start, None, self._read)
        self._earlier = self.nodes
        self._unpromised = INFINITE if nodes is None else nodes
        self._in_flight = 0
        self._most_in_flight = _FEWEST_IN_FLIGHT

    def run_here(self, solver: backend.Solver, poll: Poll) -> None:
        """One solver does all the parts, so they share its table."""
        for task, board, order in iter(self.take, None):
            self.finish(task, *examine(solver, board, *order))
            if poll:  # Short parts end before their solver's first poll.
                poll()

    def run_on(self, executor: Executor, hash_mb: int, threads: int, poll: Poll) -> None:
        from supertris._jobs.parts.executors import run

        with closing(run(self, examine_part, (hash_mb, threads), executor, poll)) as steps:
            for _ in steps:
                if self.tree.result():
                    return

    def take(self) -> tuple[_Task, Board, tuple[int, int]] | None:
        if self._unpromised <= 0 or self._in_flight >= self._most_in_flight or self.tree.result():
            return None
        if (leaf := self.tree.next_leaf()) is None:
            return None
        share = (self.nodes - self._earlier) // _SHARE
        nodes = min(max(_FEWEST_NODES, share), _MOST_NODES, self._unpromised)
        leaf.is_busy = True
        self._in_flight += 1
        self._unpromised -= nodes
        task = leaf, leaf.moves, nodes, perf_counter()
        return task, self.tree.board_at(leaf.moves), (leaf.goal, nodes)

    def finish(self, task: _Task, finding: Finding, seconds: float, /) -> None:
        leaf, moves, promised, began = task
        self.record(task, finding)
        self.tree.learn(moves, leaf.goal, finding)
        leaf.is_busy = False
        self.nodes += finding.nodes
        self._in_flight -= 1
        self._unpromised += promised - finding.nodes
        # Each result changes which parts matter, so they are not left to grow stale in a queue.
        has_queued = perf_counter() - began > 2 * seconds + _TRANSIT_SECONDS
        if has_queued:
            self._most_in_flight = max(self._most_in_flight - 1, _FEWEST_IN_FLIGHT)
        elif self._in_flight + 1 >= self._most_in_flight:
            self._most_in_flight += 1

    def record(self, task: _Task, finding: Finding, /) -> None:
        if self._journal is not None:
            leaf, moves, _, _ = task
            numbers = [f"{_text(proof)}/{_text(disproof)}" for proof, disproof in finding.children]
            verdict = numbers or (["no"] if finding.move is None else ["yes", str(finding.move)])
            words = [*moves, "=", leaf.goal, finding.nodes, *verdict]
            self._journal.append([" ".join(map(str, words))])

    def close(self) -> None:
        if self._journal is not None:
            self._journal.close()

    def _read(self, fact: str) -> None:
        moves, _, rest = fact.partition("=")
        goal, nodes, *verdict = rest.split()
        move = Move.parse(verdict[1]) if verdict[0] == "yes" else None
        pairs = [word.split("/") for word in verdict if "/" in word]
        children = [(_number(proof), _number(disproof)) for proof, disproof in pairs]
        finding = Finding(int(nodes), move, children)
        self.tree.learn(tuple(map(Move.parse, moves.split())), int(goal), finding)
        self.nodes += finding.nodes


def _text(number: int) -> str:
    return "-" if number == INFINITE else str(number)


def _number(text: str) -> int:
    return INFINITE if text == "-" else int(text)
