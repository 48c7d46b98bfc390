"""Handing out the parts of a count, and adding up what comes back."""

from __future__ import annotations

from math import inf, nextafter

from supertris._jobs.perft.parts import group_twins, refine

TYPE_CHECKING = False
if TYPE_CHECKING:
    from supertris._board import Board
    from supertris._jobs.perft.parts import Part
    from supertris._jobs.perft.records import Records

# Speeds differ by five orders of magnitude between backends and options, so the clock sizes the
# parts: they get a ply more after a quick one, and a ply less after a slow one.
_QUICK_SECONDS = 0.1
_SLOW_SECONDS = 3.0
_NEARLY_DONE = nextafter(1.0, 0.0)


class Task:
    """A part that is not counted yet. It is counted whole, or as the sum of finer tasks."""

    __slots__ = ("nodes", "parent", "part", "seconds", "share", "twins", "waiting")

    def __init__(self, part: Part, twins: list[Part], share: float, parent: Task | None) -> None:
        self.part = part
        self.twins = twins  # The parts with equal counts that this task, or its ancestor, is for.
        self.share = share  # Of all the work.
        self.parent = parent
        self.waiting = 0  # For this many finer tasks; the others gave `nodes` in `seconds`.
        self.nodes = 0
        self.seconds = 0.0


class Tally:
    """One count under way.

    `reach` is the most plies that the first tasks may have, or `None` for a task a first move.
    With `merge`, mirrored and transposed parts are one task.
    """

    def __init__(
        self, start: Board, depth: int, records: Records, *, reach: int | None, merge: bool
    ) -> None:
        self.nodes = 0
        self._fraction = 0.0
        self._start = start
        self._depth = depth
        self._records = records
        self._reach = depth if reach is None else reach
        self._is_paced = reach is not None
        self._stack: list[Task] = []
        self._unfinished = 0

        firsts: list[Part] = [(move,) for move in start.legal_moves()] if depth else [()]
        self._totals = dict.fromkeys(firsts, 0)
        is_recorded = all(records.nodes(part) is not None for part in firsts)
        parts = refine(start, depth, firsts) if self._is_paced and not is_recorded else firsts
        groups = group_twins(start, parts) if merge else [[part] for part in parts]
        self._resume(groups)

    @property
    def is_done(self) -> bool:
        return not self._unfinished

    @property
    def fraction(self) -> float:
        """Below 1 even when done: the caller reports the end, once."""
        return min(self._fraction, _NEARLY_DONE)

    def take(self) -> tuple[Task, Board, int] | None:
        """The next task, with its position and depth. `None` when all are handed out."""
        while self._stack:
            task = self._stack.pop()
            plies = self._depth - len(task.part)
            if plies <= self._reach:
                return task, self._position(task.part), plies
            self._stack += reversed(self._split(task))
        return None

    def finish(self, task: Task, nodes: int, seconds: float) -> None:
        """Takes the count of a task, and the time that it took."""
        plies = self._depth - len(task.part)
        if seconds > _SLOW_SECONDS and self._is_paced:
            self._reach = max(1, min(self._reach, plies - 1))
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
            twins = [part for part in group if not self._is_covered(part, coarser)]
            if twins:
                tasks.append(Task(max(twins, key=self._advance), twins, 1 / len(groups), None))
            else:
                self._fraction += 1 / len(groups)
        for part, nodes in coarser.items():
            self._totals[part[:1]] += nodes
            self.nodes += nodes

        self._unfinished = len(tasks)
        while tasks:
            task = tasks.pop()
            recorded = self._records.nodes(task.part)
            if recorded is not None:
                self._credit(task, recorded, seconds=inf)
            elif self._records.is_begun(task.part):
                tasks += self._split(task)
            else:
                self._stack.append(task)

    def _advance(self, part: Part) -> tuple[bool, bool]:
        return self._records.nodes(part) is not None, self._records.is_begun(part)

    def _is_covered(self, part: Part, coarser: dict[Part, int]) -> bool:
        """Whether a recorded part includes this one. If so, it is noted in `coarser`."""
        for length in range(1, len(part)):
            nodes = self._records.nodes(part[:length])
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
            Task((*task.part, move), task.twins, task.share / len(moves), task) for move in moves
        ]

    def _credit(self, task: Task, nodes: int, seconds: float) -> None:
        """Adds a count in, and with it each coarser task that it completes."""
        self.nodes += nodes * len(task.twins)
        self._fraction += task.share
        while True:
            if seconds < _QUICK_SECONDS:
                self._reach = max(self._reach, self._depth - len(task.part) + 1)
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
        # Every twin is recorded, for a later run that does not merge them.
        self._save(dict.fromkeys(task.twins, nodes))
        for twin in task.twins:
            self._totals[twin[:1]] += nodes
        self._unfinished -= 1

    def _save(self, counts: dict[Part, int]) -> None:
        new = {part: nodes for part, nodes in counts.items() if self._records.nodes(part) is None}
        if new:
            self._records.save(new)
