"""Depth-first proof-number search (df-pn) on one thread, and writing its strategies down."""

from __future__ import annotations

from contextlib import suppress
from math import inf
from time import perf_counter

from supertris._backend.pure.core import Core
from supertris._backend.pure.game import ALL, HAS_LINE, MEMBERS, NOBODY
from supertris._backend.pure.notation import write_position
from supertris._backend.pure.tree import Tree
from supertris._base.limits import MAX_PROOF_MOVES
from supertris._values.move import trusted_move
from supertris._values.symmetry import transform_position

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from supertris._base.stopping import Poll
    from supertris._values.move import Move
    from supertris._values.rules import Rules

# A move as `Tree.play` takes it: the game's row, the board and the cell.
Step = tuple[int, int, int]
# The proof and disproof numbers of the side to move. Zero means proved.
Numbers = tuple[int, int]
Key = int | str

_INFINITE = 1 << 62
_WON, _LOST = (0, _INFINITE), (_INFINITE, 0)
_LONGEST_LINE = 120
_BYTES_PER_ENTRY = 300  # A dictionary's slot with room to grow, the key, and the two numbers.
_MOST_MARKS_TO_MIRROR = 2  # Later, images seldom meet.
_ONE_BYTE = 128


class _GaveUpError(Exception):
    """Unwinds a search that is out of time, nodes or plies."""


class Solver:
    def __init__(self, rules: Rules, hash_mb: int, threads: int, poll: Poll, /) -> None:
        self._poll = poll
        self._capacity = (hash_mb << 20) // _BYTES_PER_ENTRY
        self._table: dict[Key, Numbers] = {}
        self._nodes = 0
        self._deadline = self._last_node = inf

    def nodes(self, /) -> int:
        return self._nodes

    def solve(
        self, board: Core, seconds: float | None, nodes: int | None, /
    ) -> tuple[int, Move] | None:
        self._limit(seconds, nodes)
        tree = board._tree.copy(history=False)
        with suppress(_GaveUpError):
            # Each question may settle the result alone, so they take turns, with ever more room.
            numbers, steps, room = [(1, 1), (1, 1)], [(0, 0, 0)] * 2, 16
            while numbers[1][0] and numbers[0][1] and (numbers[1][1] or numbers[0][0]):
                goal = int(numbers[1][0] < numbers[0][1])
                room += room // 4
                numbers[goal], steps[goal] = self._search(tree, goal, room, room, 0)
            result = 1 if numbers[1][0] == 0 else -1 if numbers[0][1] == 0 else 0
            return result, _move_of(tree, steps[result == 1])
        return None

    def ask(self, board: Core, goal: int, nodes: int, /) -> tuple[int, int, Move]:
        tree = board._tree
        self._limit(None, 1)
        numbers, step = self._search(tree.copy(history=False), goal, 1, 1, 0)
        self._limit(None, nodes - 1)
        with suppress(_GaveUpError):
            while all(numbers):  # By steps, so that the numbers are recent when the nodes run out.
                room = [number + number // 4 + 1 for number in numbers]
                numbers, step = self._search(tree.copy(history=False), goal, room[0], room[1], 0)
        return *numbers, _move_of(tree, step)

    def strategy(
        self, board: Core, side: int, goal: int, recommended: Iterable[Core], /
    ) -> bytes | None:
        self._limit(None, None)
        tree, walk = board._tree.copy(history=False), bytearray()
        # By the position after a move that keeps the goal: whether its replies are written.
        is_written = {_key(known._tree, 1 - goal): False for known in recommended}

        def write_replies() -> None:
            for step in _steps(tree):
                tree.play(*step)
                write_answer()
                tree.undo()

        def write_answer() -> None:
            known = _evident(tree, goal)
            if known == _LOST or len(tree.played) >= MAX_PROOF_MOVES:
                raise _GaveUpError
            if tree.games[0].result is not None:
                return
            children = self._children(tree, goal)
            if children[-1][1] is None and children[-1][2] == _LOST:
                walk.append(0)
                return
            rank = self._choose(tree, goal, children, is_written)
            step, key, _ = children[rank]
            assert key is not None
            entry = 2 * rank + (1 if is_written.get(key) else 2)
            high, low = divmod(entry, _ONE_BYTE)
            walk.extend([_ONE_BYTE + low, high] if high else [low])
            if not is_written.get(key):
                tree.play(*step)
                write_replies()
                tree.undo()
                is_written[key] = True

        with suppress(_GaveUpError):
            (write_answer if tree.side == side else write_replies)()
            return bytes(walk)
        return None

    def _choose(
        self, tree: Tree, goal: int, children: list[_Child], is_written: dict[Key, bool]
    ) -> int:
        """A move to a position that is already written costs the proof nothing more."""
        merits = [
            (key is not None and is_written.get(key, False), key in is_written or numbers == _LOST)
            for _, key, numbers in children
        ]
        if any(max(merits)):
            return merits.index(max(merits))
        numbers, step = self._search(tree, goal, _INFINITE, _INFINITE, 0)
        if numbers != _WON:
            raise _GaveUpError
        return [child[0] for child in children].index(step)

    def _limit(self, seconds: float | None, nodes: int | None) -> None:
        self._deadline = inf if seconds is None else perf_counter() + seconds
        self._last_node = inf if nodes is None else self._nodes + nodes

    def _search(
        self, tree: Tree, goal: int, most_proof: int, most_disproof: int, ply: int
    ) -> tuple[Numbers, Step]:
        """Works until a number reaches its threshold. The step is the most promising."""
        children = self._children(tree, goal)
        if ply >= _LONGEST_LINE:
            raise _GaveUpError
        while True:
            children.sort(key=lambda child: child[2][1])
            step, key, (their_proof, proof) = children[0]
            disproof = min(sum([child[2][0] for child in children]), _INFINITE - 1)
            if proof == 0 or proof >= most_proof or disproof >= most_disproof:
                return _WON if proof == 0 else (proof, disproof), step
            second = children[1][2][1] if len(children) > 1 else _INFINITE
            tree.play(*step)
            numbers, _ = self._search(
                tree,
                1 - goal,
                most_disproof - disproof + their_proof,
                min(most_proof, second + second // 4 + 1),  # The 1 + epsilon trick.
                ply + 1,
            )
            tree.undo()
            assert key is not None
            self._store(key, numbers)
            children[0] = step, key, numbers

    def _children(self, tree: Tree, goal: int) -> list[_Child]:
        """Counts one node. The list ends early at a move that decides the game for the mover."""
        if self._poll:
            self._poll()
        if self._nodes >= self._last_node or perf_counter() >= self._deadline:
            raise _GaveUpError
        self._nodes += 1
        children: list[_Child] = []
        for step in _steps(tree):
            tree.play(*step)
            known = _evident(tree, 1 - goal)
            key = None if known else _key(tree, 1 - goal)
            numbers = known or self._table.get(key or 0) or (1, _count_moves(tree))
            tree.undo()
            children.append((step, key, numbers))
            if known == _LOST:
                break
        return children

    def _store(self, key: Key, numbers: Numbers) -> None:
        if len(self._table) >= self._capacity:  # Keep the later half of what is proved.
            proved = [entry for entry in self._table.items() if not all(entry[1])]
            self._table = dict(proved[-self._capacity // 2 :])
        self._table[key] = numbers


# A move, the key of the position after it unless its result is evident, and that one's numbers.
_Child = tuple[Step, Key | None, Numbers]


def _steps(tree: Tree) -> list[Step]:
    boards = tree.allowed_boards()
    return [(row, board, cell) for row, board, cells in boards for cell in MEMBERS[cells]]


def _count_moves(tree: Tree) -> int:
    return sum([cells.bit_count() for _, _, cells in tree.allowed_boards()])


def _move_of(tree: Tree, step: Step) -> Move:
    return trusted_move(tree.games[step[0]].path + step[1:])


def _evident(tree: Tree, goal: int) -> Numbers | None:
    """Whether the side to move has its goal, or cannot have it, whatever is played."""
    side, result = tree.side, tree.games[0].result
    if result is not None:
        return _WON if result[0] == side or (result[0] == NOBODY and goal == 0) else _LOST
    if tree.rules.sudoku:
        return None if _has_safe_move(tree, tree.rules.sudoku) else _LOST
    if (goal == 1 or tree.rules.majority) and _best_result(tree, side) < goal:
        return _LOST
    if (goal == 0 or tree.rules.majority) and -_best_result(tree, side ^ 1) >= goal:
        return _WON
    return None


def _has_safe_move(tree: Tree, limit: int) -> bool:
    """Whether some move does not pass the sudoku limit of the root game."""
    root = tree.games[0]
    return any(
        row or root.fullest_line(tree.side, board, cell) < limit
        for row, board, cells in tree.allowed_boards()
        for cell in MEMBERS[cells]
    )


def _best_result(tree: Tree, side: int) -> int:
    root, rules = tree.games[0], tree.rules
    attainable, theirs = root.won[side], root.marks[side ^ 1]
    for square in MEMBERS[root.open]:
        if rules.fractal or HAS_LINE[ALL ^ theirs[square]]:
            attainable |= 1 << square
    if HAS_LINE[ALL ^ root.won[side ^ 1] if rules.wild else attainable]:
        return 1
    lead = attainable.bit_count() - root.won[side ^ 1].bit_count() if rules.majority else 0
    return (lead > 0) - (lead < 0)


def _key(tree: Tree, goal: int) -> Key:
    """The whole position and the goal, less the marks that no rule will read again."""
    game, rules = tree.games[tree.active], tree.rules
    if not (tree.active or game.nested) and game.open == ALL:
        marks = sum(map(int.bit_count, game.marks[0] + game.marks[1]))
        if marks <= _MOST_MARKS_TO_MIRROR:
            text = write_position(tree)
            return f"{min(transform_position(text, k) for k in range(8))} {goal}"
    key = (tree.forced + 2) << 2 | tree.side << 1 | goal
    while True:
        x_marks, o_marks = game.marks
        key = ((key << 9 | game.open) << 9 | game.nested) << 18 | game.won[0] << 9 | game.won[1]
        keeps = ALL if rules.sudoku or rules.playable else game.open
        for square in range(9):
            key = key << 18 | (x_marks[square] << 9 | o_marks[square] if keeps >> square & 1 else 0)
        if not game.path:
            return key
        key, game = key << 4 | game.path[-1], tree.games[game.parent]
