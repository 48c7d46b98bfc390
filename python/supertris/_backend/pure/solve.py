"""The plainest solver: can the side to move force a win, and if not, a draw?"""

from __future__ import annotations

from supertris._backend.pure.core import Core
from supertris._backend.pure.game import NOBODY
from supertris._backend.pure.lookahead import MAX_PLY, Lookahead, SpentError, Step, moves_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from supertris._values.move import Move

# A dictionary's slot, with room to grow, and its key.
_BYTES_AN_ENTRY = 200


def solve(board: Core, seconds: float | None, hash_mb: int, /) -> tuple[int, Move, int] | None:
    start = board._tree.copy(history=False)
    walk = Lookahead(start, seconds)
    try:
        result, step = _Solver(walk, (hash_mb << 20) // _BYTES_AN_ENTRY).solve()
    except SpentError:
        return None
    winner = {1: start.side, 0: NOBODY, -1: start.side ^ 1}[result]
    return winner, moves_of(start, [step])[0], walk.nodes


class _Solver:
    """A goal is a result to force: 1 to win, 0 not to lose. An answer is `None` if the horizon
    hides it."""

    def __init__(self, walk: Lookahead, capacity: int) -> None:
        self._walk = walk
        self._first_game = walk.tree.active
        self._capacity = capacity
        self._answers: dict[int, bool] = {}

    def solve(self) -> tuple[int, Step]:
        # Under fractal a line can sink into one nested game after another, so look near by first.
        for horizon in range(2, MAX_PLY + 1, 2) if self._walk.tree.fractal else [MAX_PLY]:
            wins, step = self._try_steps(1, horizon)
            if wins:
                return 1, step
            holds, step = self._try_steps(0, horizon)
            if holds is False:
                return -1, step
            if holds and wins is False:
                return 0, step
        raise SpentError

    def _can_force(self, goal: int, horizon: int) -> bool | None:
        if horizon == 0:
            return None
        key = self._key(goal)
        if key in self._answers:
            return self._answers[key]
        answer, _ = self._try_steps(goal, horizon)
        if answer is not None and key is not None:
            if len(self._answers) >= self._capacity:
                self._answers.clear()
            self._answers[key] = answer
        return answer

    def _try_steps(self, goal: int, horizon: int) -> tuple[bool | None, Step]:
        """With a step that reaches the goal or, failing that, the most promising one."""
        walk = self._walk
        steps = walk.steps()
        promising = []
        for step in steps:
            walk.play(step)
            theirs = walk.result()
            if theirs is None:
                promising.append((walk.estimate(), step))
            walk.tree.undo()
            if theirs is not None and -theirs >= goal:
                return True, step
        promising.sort()

        answer: bool | None = False
        for _, step in promising:
            walk.check_limits()
            walk.play(step)
            refuted = self._can_force(1 - goal, horizon - 1)
            walk.tree.undo()
            if refuted is None:
                answer = None
            elif not refuted:
                return True, step
        return answer, promising[0][1] if promising else steps[0]

    def _key(self, goal: int) -> int | None:
        """The goal and the whole position, while play is in the first game: no other matters."""
        tree = self._walk.tree
        if tree.active != self._first_game:
            return None
        game = tree.games[tree.active]
        key = (tree.forced + 1) << 2 | tree.side << 1 | goal
        for mask in (game.open, game.nested, *game.won, *game.marks[0], *game.marks[1]):
            key = key << 9 | mask
        return key
