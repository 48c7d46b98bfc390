"""The plainest search: iterative alpha-beta on one thread, with no table."""

from __future__ import annotations

from _thread import allocate_lock
from math import inf

from supertris._backend.pure.core import Core
from supertris._backend.pure.evaluation import MOST_UNPROVED, leverage
from supertris._backend.pure.key import MASK_64, mix
from supertris._backend.pure.lookahead import MAX_PLY, Lookahead, SpentError, Step, moves_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from supertris._backend.native import _Findings
    from supertris._values.move import Move

_Line = tuple[float, list[Step]]

# A win at ply p scores this less p.
_WIN = 1000.0

# Each level's depth, its nodes, and the largest error that it adds to an estimate.
_LEVELS = (
    (1, 1_000, 1.0),
    (1, 1_000, 0.15),
    (2, 1_000, 0.12),
    (2, 1_000, 0.04),
    (3, 2_000, 0.03),
    (4, 3_000, 0.02),
    (5, 6_000, 0.01),
    (MAX_PLY, 15_000, 0.005),
    (MAX_PLY, 40_000, 0.0),
    (MAX_PLY, 120_000, 0.0),
)


class Searcher:
    def __init__(self, level: int | None, hash_mb: int, threads: int, seed: int, /) -> None:
        self._level = level
        self._seed = seed
        self._busy = allocate_lock()
        self._running: Lookahead | None = None

    def stop(self, /) -> None:
        if (running := self._running) is not None:
            running.stop()

    def search(
        self,
        board: Core,
        seconds: float | None,
        depth: int | None,
        nodes: int | None,
        lines: int,
        report: Callable[[_Findings], object] | None,
        /,
    ) -> _Findings:
        blur = 0.0
        if self._level is not None:
            deepest, most_nodes, blur = _LEVELS[self._level - 1]
            blur *= leverage(len(board._tree.games[board._tree.active].path))
            depth, nodes = min(depth or deepest, deepest), min(nodes or most_nodes, most_nodes)
        if seconds is None and depth is None and nodes is None:
            seconds = 1
        if not self._busy.acquire(blocking=False):
            raise RuntimeError("the engine is already searching")
        try:
            walk = self._running = Lookahead(board._tree, seconds, nodes)
            start = board._tree.copy(history=False)
            self._seed = mix(self._seed + 1 & MASK_64)
            found: list[tuple[float, list[Move]]] = []
            reached = 0
            for best in _AlphaBeta(walk, blur, self._seed).deepen(lines, depth or MAX_PLY):
                found = [(max(-1.0, min(score, 1.0)), moves_of(start, pv)) for score, pv in best]
                reached += 1
                if report is not None:
                    report((found, reached, walk.nodes))
            return found, reached, walk.nodes
        finally:
            self._running = None
            self._busy.release()


class _AlphaBeta:
    def __init__(self, walk: Lookahead, blur: float, seed: int) -> None:
        self._walk = walk
        self._blur = blur
        self._seed = seed
        self._cutoffs: dict[Step, int] = {}
        self._has_estimated = False

    def deepen(self, wanted: int, deepest: int) -> Iterator[list[_Line]]:
        """Yields the best lines at each depth that it finishes, and always finishes the first."""
        steps = sorted(self._walk.steps(), key=self._chance)
        for depth in range(1, min(deepest, MAX_PLY) + 1) if steps else ():
            self._has_estimated = False
            try:
                best = self._best_lines(steps, wanted, depth)
            except SpentError:
                return
            yield best
            if not self._has_estimated or all(abs(score) > 1 for score, _ in best):
                return
            leaders = [line[0] for _, line in best]
            steps = leaders + [step for step in steps if step not in leaders]

    def _best_lines(self, steps: list[Step], wanted: int, depth: int) -> list[_Line]:
        best: list[_Line] = []
        for step in steps:
            if depth > 1:
                self._walk.check_limits()
            alpha = best[-1][0] if len(best) == wanted else -inf
            line = self._try(step, depth, alpha, inf)
            if line[0] > alpha:
                best = sorted([*best, line], key=lambda line: -line[0])[:wanted]
        return best

    def _try(self, step: Step, depth: int, alpha: float, beta: float) -> _Line:
        """The step's score for the side that plays it, and the line that it starts."""
        walk = self._walk
        walk.play(step)
        replies: list[Step] = []
        if (result := walk.result()) is not None:
            score = -result * (_WIN - len(walk.tree.played))
        elif depth == 1:
            score = -self._blurred_estimate()
        else:
            theirs = -inf
            for reply in sorted(walk.steps(), key=lambda reply: -self._cutoffs.get(reply, 0)):
                walk.check_limits()
                reply_score, line = self._try(reply, depth - 1, -beta, -alpha)
                if reply_score > theirs:
                    theirs, replies = reply_score, line
                    beta = min(beta, -theirs)
                    if beta <= alpha:
                        self._cutoffs[reply] = self._cutoffs.get(reply, 0) + depth * depth
                        break
            score = -theirs
        walk.tree.undo()
        return score + 0.0, [step, *replies]  # Adding turns -0.0 into 0.0.

    def _blurred_estimate(self) -> float:
        self._has_estimated = True
        score = self._walk.estimate()
        if self._blur:
            # By the first move alone, or the search would pick out the largest errors.
            score += self._blur * (2 * self._chance(self._walk.tree.played[0][:3]) - 1)
        return max(-MOST_UNPROVED, min(score, MOST_UNPROVED))

    def _chance(self, step: Step) -> float:
        """A number from 0 to 1 that depends on the seed and the step alone."""
        row, board, cell = step
        return mix(self._seed ^ 81 * row + 9 * board + cell) / MASK_64
