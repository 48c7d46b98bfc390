"""The engine: iterative deepening over `AlphaBeta`, on one thread."""

from __future__ import annotations

from _thread import allocate_lock
from contextlib import suppress
from math import inf

from supertris._backend.pure.alpha_beta import (
    MAX_ESTIMATE,
    MAX_PLY,
    WIN,
    AlphaBeta,
    LimitReachedError,
    Line,
    Step,
)
from supertris._backend.pure.core import Core
from supertris._backend.pure.key import MASK_64, mix

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from supertris._backend.native import _Findings
    from supertris._base.stopping import Poll
    from supertris._values.move import Move

# Each level's depth, its nodes, and the most noise that it adds to a first move's estimate.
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
_FORCED_WINS_HASH_MB = 64


class Searcher:
    def __init__(self, level: int | None, hash_mb: int, threads: int, seed: int, /) -> None:
        self._level = level
        self._hash_mb = hash_mb
        self._seed = seed
        self._busy = allocate_lock()
        self._running: AlphaBeta | None = None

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
        moves: list[Move],
        report: Callable[[_Findings], object] | None,
        poll: Poll,
        /,
    ) -> _Findings:
        noise = 0.0
        if self._level is not None:
            max_depth, max_nodes, noise = _LEVELS[self._level - 1]
            depth, nodes = min(depth or max_depth, max_depth), min(nodes or max_nodes, max_nodes)
        if seconds is None and depth is None and nodes is None:
            seconds = 1
        if not self._busy.acquire(blocking=False):
            raise RuntimeError("the engine is already searching")
        try:
            search = self._running = AlphaBeta(board._tree, self._hash_mb, seconds, nodes, poll)
            if search.settled is not None:
                noise = 0.0  # An error would only put off the end.
            most = 0.0 if search.settled == 0 else 1.0
            steps = [
                step for step in search.steps() if not moves or search.moves_of([step])[0] in moves
            ]
            # The seed orders the first moves, which breaks ties, and gives each one its error.
            steps.sort(key=lambda _: self._random())
            errors = {step: noise * search.scale * (2 * self._random() - 1) for step in steps}
            found: list[tuple[float, list[Move]]] = []
            reached = 0
            for best in _deepen(search, errors, lines, min(depth or MAX_PLY, MAX_PLY)):
                found = [(_clamped(score, most), search.moves_of(pv)) for score, pv in best]
                reached += 1
                if report is not None:
                    report((found, reached, search.nodes))
            return found, reached, search.nodes
        finally:
            self._running = None
            self._busy.release()

    def _random(self) -> float:
        self._seed = mix(self._seed + 1 & MASK_64)
        return self._seed / MASK_64


def _clamped(score: float, most: float) -> float:
    return max(0.0 - most, min(most, score))  # Plain negation would give a draw -0.0.


def _deepen(
    search: AlphaBeta, errors: dict[Step, float], lines: int, max_depth: int
) -> Iterator[list[Line]]:
    """Yields the best lines at each depth that it finishes. It always finishes the first."""
    steps = list(errors)
    with suppress(LimitReachedError):
        for depth in range(1, max_depth + 1) if steps else ():
            estimates = search.estimates
            best: list[Line] = []
            for step in steps:
                if depth > 1:
                    search.check_limits()
                alpha = best[-1][0] - abs(errors[step]) if len(best) == lines else -inf
                score, pv = search.search_move(step, depth, alpha, inf)
                if score <= alpha:
                    continue
                if abs(score) < 1:
                    score = max(-MAX_ESTIMATE, min(score + errors[step], MAX_ESTIMATE))
                best = sorted([*best, (score, pv)], key=lambda line: -line[0])[:lines]
            yield best
            if search.estimates == estimates or all(abs(score) > 1 for score, _ in best):
                return
            leaders = [pv[0] for _, pv in best]
            steps = leaders + [step for step in steps if step not in leaders]


def forced_wins(board: Core, within: int, poll: Poll, /) -> dict[Move, int]:
    search, wins = AlphaBeta(board._tree, _FORCED_WINS_HASH_MB, None, None, poll), {}
    for step in search.steps():
        for length in range(1, within + 1):
            estimates = search.estimates
            score, _ = search.search_move(step, length, 1, WIN - length - 0.5)
            if score >= WIN - length:
                wins[search.moves_of([step])[0]] = length
                break
            if score < 1 and search.estimates == estimates:  # It saw every line to its end.
                break
    return wins
