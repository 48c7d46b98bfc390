"""Proving who wins.

A proof with a checkpoint or an executor is a `long_proof`, whose `top_tree` cuts it into `parts`.
"""

from __future__ import annotations

from math import inf
from time import perf_counter

from supertris._backend import backend
from supertris._base.checks import as_file_name, as_seconds, integer_between, require_function
from supertris._base.frozen import Frozen
from supertris._base.limits import MAX_ENGINE_HASH_MB, MAX_NODES, MAX_THREADS, MAX_WITHIN
from supertris._base.memory import as_table_mb
from supertris._base.stopping import as_event, cancelling
from supertris._board import Board, as_board
from supertris._values.player import PLAYERS, Player

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from concurrent.futures import Executor
    from os import PathLike

    from supertris._base.stopping import Event
    from supertris._jobs.solve.top_tree import TopTree
    from supertris._values.move import Move

_REPORT_SECONDS = 0.1
DEFAULT_HASH_MB = 256


class Solution(Frozen):
    """The `winner` with best play (`None` for a draw), a `move` that achieves it, not always the
    quickest (`None` if the game is over), and the `nodes` that the proof took."""

    __slots__ = _fields = ("winner", "move", "nodes")
    winner: Player | None
    move: Move | None
    nodes: int

    def __init__(self, winner: Player | str | None, move: Move | None, nodes: int) -> None:
        self._freeze(None if winner is None else Player(winner), move, nodes)


class SolveProgress(Frozen):
    """A proof's `nodes` so far, a checkpoint's included, and this call's `seconds`."""

    __slots__ = _fields = ("nodes", "seconds")
    nodes: int
    seconds: float

    def __init__(self, nodes: int, seconds: float) -> None:
        self._freeze(nodes, seconds)


class _StoppedError(Exception):
    """Unwinds a proof whose `stop` was set, or whose time is up."""


class _Watch:
    """Keeps a proof's time, heeds its `stop`, and reports its progress."""

    def __init__(
        self,
        time: float | None,
        stop: Event | None,
        report: Callable[[SolveProgress], object] | None,
    ) -> None:
        require_function("on_progress", report)
        self.seconds = inf if time is None else as_seconds("time", time)
        self.count_nodes: Callable[[], int] = int
        self._stop = None if stop is None else as_event(stop)
        self._report = report
        self._began = perf_counter()
        self._next_report = 0.0

    def is_stopped(self) -> bool:
        return self._stop is not None and self._stop.is_set()

    def poll(self) -> None:
        seconds = perf_counter() - self._began
        if seconds >= self._next_report:
            self.report(self.count_nodes())
        if self.is_stopped() or seconds >= self.seconds:
            raise _StoppedError

    def report(self, nodes: int) -> None:
        seconds = perf_counter() - self._began
        self._next_report = seconds + _REPORT_SECONDS
        if self._report is not None:
            self._report(SolveProgress(nodes, seconds))


def solve(
    board: Board,
    *,
    time: float | None = None,
    hash_mb: int = DEFAULT_HASH_MB,
    stop: Event | None = None,
    threads: int = 1,
    nodes: int | None = None,
    checkpoint: str | PathLike[str] | None = None,
    executor: Executor | None = None,
    on_progress: Callable[[SolveProgress], object] | None = None,
    proof: str | PathLike[str] | None = None,
) -> Solution | None:
    """The exact result of the position, or `None` if `time` or `nodes` run out or `stop` is set.

    Under `fractal` it also gives `None` if a proof would need a line of over 120 moves.
    It uses a table of at most `hash_mb` megabytes, however long it runs.

    `checkpoint` is a file that records the parts done, and that a later call resumes from.
    `executor` runs the parts, each with `threads` and `hash_mb` of its own.
    `on_progress` is called on the caller's thread, first and last too, and may raise to stop it.

    `proof` is a file to write the strategy to, for `Strategy.load`. After `None` it is untouched.
    """
    start = Board(as_board(board).position(), board.rules)  # No subclass must see its moves.
    watch = _Watch(time, stop, on_progress)
    hash_mb = integer_between("hash_mb", hash_mb, 1, MAX_ENGINE_HASH_MB)
    threads = integer_between("threads", threads, 1, MAX_THREADS)
    # An executor's workers check their own machines.
    own_mb = as_table_mb(hash_mb) if executor is None or proof is not None else 1
    nodes = None if nodes is None else integer_between("nodes", nodes, 1, MAX_NODES)
    if executor is not None:
        from supertris._jobs.parts.executors import require_executor

        require_executor(executor)
    checkpoint = None if checkpoint is None else as_file_name("checkpoint", checkpoint)
    path = None if proof is None else _writable_proof(proof, checkpoint)
    if watch.is_stopped():
        return None

    solver = backend.Solver(start.rules, own_mb, threads, watch.poll)
    try:
        tree = None
        if (outcome := start.outcome()) is not None:
            solution: Solution | None = Solution(outcome.winner, None, 0)
        elif checkpoint is None and executor is None:
            watch.count_nodes = solver.nodes
            watch.report(0)
            solution = _solution(start, solver.solve(start, watch.seconds, nodes), solver.nodes())
        else:
            from contextlib import closing

            from supertris._jobs.solve.long_proof import LongProof

            with closing(LongProof(start, checkpoint, nodes)) as job:
                watch.count_nodes, tree = lambda: job.nodes, job.tree
                watch.report(job.nodes)
                if executor is None:
                    job.run_here(solver, watch.poll)
                else:
                    job.run_on(executor, hash_mb, threads, watch.poll)
            solution = _solution(start, tree.result(), job.nodes)
        if solution is not None and path is not None:
            watch.count_nodes = solution.nodes.__int__  # Writing it down adds none.
            _write_proof(path, start, solution.winner, solver, tree)
    except _StoppedError:
        solution = None
    finally:
        spent = watch.count_nodes()
        watch.count_nodes = int  # No cycle may keep the solver's table alive.
    watch.report(spent)
    return solution


def _solution(start: Board, found: tuple[int, Move] | None, nodes: int) -> Solution | None:
    if found is None:
        return None
    result, move = found
    return Solution((None, start.turn, start.turn.opponent)[result], move, nodes)


def _writable_proof(proof: object, checkpoint: str | None) -> str:
    from os.path import realpath

    from supertris._base.safe_files import require_replaceable
    from supertris._jobs.strategy.proof_file import holds_other_work

    path = as_file_name("proof", proof)
    if checkpoint is not None and realpath(checkpoint) == realpath(path):
        raise ValueError("the proof and the checkpoint need different files")
    require_replaceable(path)
    if holds_other_work(path):
        raise ValueError(f"{path}: this file is not a proof, so a proof will not replace it")
    return path


def _write_proof(
    path: str, start: Board, winner: Player | None, solver: backend.Solver, tree: TopTree | None
) -> None:
    from supertris._base.safe_files import replace_bytes
    from supertris._jobs.strategy.proof_file import encode

    walks, goal = [], int(winner is not None)
    for player in PLAYERS if winner is None else [winner]:
        known = tree.after_good_moves(player, goal) if tree else ()
        walk = solver.strategy(start, PLAYERS.index(player), goal, known)
        if walk is None:
            raise ValueError(
                "the proof cannot be written: it needs too long a line, or its checkpoint is untrue"
            )
        walks.append(walk)
    replace_bytes(path, encode(start, winner, walks))


def forced_wins(board: Board, within: int, *, stop: Event | None = None) -> dict[Move, int]:
    """Each move that forces a win within that many moves of both sides, with the fewest it needs.

    The answer is exact, and its time grows exponentially with `within`. Setting `stop` raises
    `concurrent.futures.CancelledError`.
    """
    within = integer_between("within", within, 0, MAX_WITHIN)
    return backend.forced_wins(as_board(board), within, cancelling(stop))
