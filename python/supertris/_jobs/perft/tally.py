"""Handing out the parts of a count, and adding up what comes back."""

from __future__ import annotations

from math import inf, nextafter

from supertris._jobs.perft.parts import add_replies, group_equivalents, refine

TYPE_CHECKING = False
if TYPE_CHECKING:
    from supertris._board import Board
    from supertris._jobs.perft.known_counts import KnownCounts
    from supertris._jobs.perft.parts import Part

# Speeds differ by five orders of magnitude between backends and options, so tasks are sized by
# timing them: they get one ply deeper after a quick one, and one shallower after a slow one.
_QUICK_SECONDS = 0.1
_SLOW_SECONDS = 3.0
_NEARLY_DONE = nextafter(1.0, 0.0)


class Task:
    """A part that is not counted yet. It is counted whole, or as the sum of finer tasks."""

    __slots__ = ("equivalents", "nodes", "parent", "part", "seconds", "share", "waiting")

    def __init__(
        self, part: Part, equivalents: list[Part], share: float, parent: Task | None
    ) -> None:
        self.part = part
        self.equivalents = equivalents  # The parts that share the top-level task's count.
        self.share = share  # Its fraction of the whole count.
        self.parent = parent
        self.waiting = 0  # How many of its finer tasks are unfinished.
        # The sums over those that have finished.
        self.nodes = 0
        self.seconds = 0.0


class Tally:
    """One count under way.

    Unless the count is `in_steps`, each first move is one task. If it is, `task_depth` is the
    greatest depth of the first tasks, and with `None` each reply to a first move is one. With
    `merge`, mirrored and transposed parts are one task.
    """

    def __init__(
        self,
        start: Board,
        depth: int,
        known: KnownCounts,
        *,
        task_depth: int | None,
        in_steps: bool,
        merge: bool,
    ) -> None:
        self.nodes = 0
        self._fraction = 0.0
        self._start = start
        self._depth = depth
        self._known = known
        self._task_depth = depth if task_depth is None else task_depth
        self._is_adaptive = task_depth is not None
        self._stack: list[Task] = []
        self._unfinished = 0

        firsts: list[Part] = [(move,) for move in start.legal_moves()] if depth else [()]
        self._totals = dict.fromkeys(firsts, 0)
        parts = firsts
        if in_steps and any(known.nodes(part) is None for part in firsts):
            parts = (
                refine(start, depth, firsts) if self._is_adaptive else add_replies(start, firsts)
            )
        groups = group_equivalents(start, parts) if merge else [[part] for part in parts]
        self._resume(groups)

    @property
    def is_done(self) -> bool:
        return not self._unfinished

    @property
    def fraction(self) -> float:
        """Stays below 1, so that only the caller's final report has a fraction of 1."""
        return min(self._fraction, _NEARLY_DONE)

    def take(self) -> tuple[Task, Board, int] | None:
        """The next task, with its position and depth. `None` when all are handed out."""
        while self._stack:
            task = self._stack.pop()
            plies = self._depth - len(task.part)
            if plies <= self._task_depth:
                return task, self._position(task.part), plies
            self._stack += reversed(self._split(task))
        return None

    def finish(self, task: Task, nodes: int, seconds: float) -> None:
        """Takes the count of a task, and the time that it took."""
        plies = self._depth - len(task.part)
        if seconds > _SLOW_SECONDS and self._is_adaptive:
            self._task_depth = max(1, min(self._task_depth, plies - 1))
        self._credit(task, nodes, seconds)

    def record(self, task: Task, nodes: int) -> None:
        """Only saves a count, which is safe even if Ctrl-C has left the sums half updated."""
        self._save({task.part: nodes})

    def close(self) -> dict[Part, int]:
        """The count of each first move. They are recorded, so that a rerun answers at once."""
        self._save(self._totals)
        return self._totals

    def _resume(self, groups: list[list[Part]]) -> None:
        """Credits all that is recorded, so that the first report of progress has it."""
        tasks = []
        coarser: dict[Part, int] = {}
        for group in groups:
            equivalents = [part for part in group if not self._is_covered(part, coarser)]
            if equivalents:
                best_known = max(equivalents, key=self._how_much_is_known)
                tasks.append(Task(best_known, equivalents, 1 / len(groups), None))
            else:
                self._fraction += 1 / len(groups)
        for part, nodes in coarser.items():
            self._totals[part[:1]] += nodes
            self.nodes += nodes

        self._unfinished = len(tasks)
        while tasks:
            task = tasks.pop()
            recorded = self._known.nodes(task.part)
            if recorded is not None:
                self._credit(task, recorded, seconds=inf)
            elif self._known.is_begun(task.part):
                tasks += self._split(task)
            else:
                self._stack.append(task)

    def _how_much_is_known(self, part: Part) -> tuple[bool, bool]:
        return self._known.nodes(part) is not None, self._known.is_begun(part)

    def _is_covered(self, part: Part, coarser: dict[Part, int]) -> bool:
        """Whether a recorded part includes this one. If so, it is noted in `coarser`."""
        for length in range(1, len(part)):
            nodes = self._known.nodes(part[:length])
            if nodes is not None:
                coarser[part[:length]] = nodes
                return True
        return False

    def _position(self, part: Part) -> Board:
        board = self._start.copy()
        for move in part:
            board.push(move)
        return board

    def _split(self, task: Task) -> list[Task]:
        moves = self._position(task.part).legal_moves()
        task.waiting = len(moves)
        if not moves:
            self._credit(task, 0, seconds=0.0)
        return [
            Task((*task.part, move), task.equivalents, task.share / len(moves), task)
            for move in moves
        ]

    def _credit(self, task: Task, nodes: int, seconds: float) -> None:
        """Adds a count in, and with it each coarser task that it completes."""
        self.nodes += nodes * len(task.equivalents)
        self._fraction += task.share
        while True:
            if seconds < _QUICK_SECONDS:
                self._task_depth = max(self._task_depth, self._depth - len(task.part) + 1)
            if task.parent is None:
                break
            part, task = task.part, task.parent
            task.nodes += nodes
            task.seconds += seconds
            task.waiting -= 1
            if task.waiting:
                self._save({part: nodes})
                return
            nodes, seconds = task.nodes, task.seconds
        # Every equivalent part is recorded, for a later run that does not merge them.
        self._save(dict.fromkeys(task.equivalents, nodes))
        for part in task.equivalents:
            self._totals[part[:1]] += nodes
        self._unfinished -= 1

    def _save(self, counts: dict[Part, int]) -> None:
        new = {part: nodes for part, nodes in counts.items() if self._known.nodes(part) is None}
        if new:
            self._known.save(new)
