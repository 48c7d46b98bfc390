"""One part of a long proof: some work on one position, here or on an executor's worker."""

from __future__ import annotations

from time import perf_counter
from typing import NamedTuple

from supertris._backend import backend
from supertris._base.memory import require_memory
from supertris._board import Board
from supertris._jobs.parts import workers
from supertris._values.move import Move

# The work that it should take to prove that the side to move can force its goal, and that it
# cannot: the proof and disproof numbers. Zero means proved.
Numbers = tuple[int, int]
INFINITE = 1 << 62
WON, LOST = (0, INFINITE), (INFINITE, 0)


class Finding(NamedTuple):
    """A move that forces the goal; or the numbers after each legal move; or neither, if the goal
    cannot be forced."""

    nodes: int
    move: Move | None
    children: list[Numbers]


def examine(solver: backend.Solver, board: Board, goal: int, nodes: int) -> tuple[Finding, float]:
    """What about that many nodes find, and the seconds that they took."""
    began, before = perf_counter(), solver.nodes()
    proof, disproof, best = solver.ask(board, goal, nodes)
    children = []
    for move in board.legal_moves() if proof and disproof else ():
        board.push(move)
        children.append(_numbers(solver, board, 1 - goal))
        board.pop()
    finding = Finding(solver.nodes() - before, None if proof else best, children)
    return finding, perf_counter() - began


def _numbers(solver: backend.Solver, board: Board, goal: int) -> Numbers:
    if (outcome := board.outcome()) is not None:
        return WON if outcome.winner is board.turn or not (outcome.winner or goal) else LOST
    proof, disproof, _ = solver.ask(board, goal, 1)
    return proof, disproof


def examine_part(
    proof_id: str, method: tuple[int, int], position: str, rules: str, order: tuple[int, int]
) -> tuple[Finding, float]:
    """What a worker runs. `method` has `hash_mb` and `threads`, and `order` a goal and nodes."""
    board, solver = Board(position, rules), workers.take(proof_id)
    if solver is None:
        require_memory("hash_mb", method[0] << 20)
        solver = backend.Solver(board.rules, *method, workers.poll_for(proof_id))
    result = examine(solver, board, *order)
    workers.keep(proof_id, solver)
    return result
