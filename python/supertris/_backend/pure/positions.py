"""Counting different positions on one thread, with sets of their texts.

A count that does not fit is cut into buckets by the number of new marks in each board, as
cpp/src/positions/partition.hpp explains. Here both sides always share their quotas, and a bucket
that still does not fit is cut into slices by the texts' hashes.
"""

from __future__ import annotations

from math import comb, prod
from time import monotonic

from supertris._backend.pure.core import Core
from supertris._backend.pure.game import MEMBERS
from supertris._backend.pure.notation import write_position
from supertris._backend.pure.tree import Tree
from supertris._values.symmetry import IMAGES, transform_position

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    # The new marks in each board. Board b stands for board b of every game.
    Quotas = tuple[int, ...]
    Report = Callable[[tuple[int, float]], object]

# What a set needs beside a text's characters: the `str`, and its slots while the set is resized.
_BYTES_BESIDE_A_TEXT = 200
# A larger bucket would be no quicker, and would report no progress.
_MOST_TEXTS_UNSPLIT = 5_000
_SLICES_IN_A_SPLIT = 4
_SECONDS_BETWEEN_REPORTS = 0.05


class _FullError(Exception):
    pass


def count_positions(
    board: Core, depth: int, symmetry: bool, memory_bytes: int, threads: int, report: Report, /
) -> int:
    tree = board._tree.copy(history=False)
    if depth == 0:
        return 1
    room = _room(tree, depth)
    if tree.games[0].result is not None or depth > sum(room):
        return 0
    return _Count(tree, depth, symmetry, memory_bytes, report).total(room)


def _room(tree: Tree, depth: int) -> Quotas:
    """The most new marks in each board."""
    root = tree.games[0]
    if tree.ties_nest(root):
        return (depth,) * 9
    boards = root.taking_marks(tree.rules)
    return tuple(root.empty_cells(b).bit_count() if boards >> b & 1 else 0 for b in range(9))


def _marks_made(tree: Tree, board: int) -> int:
    """A nested game stands where nine marks were wiped out."""
    return sum(
        9 if game.children[board] else 9 - game.empty_cells(board).bit_count()
        for game in tree.games
    )


def _buckets(room: Quotas, moves: int) -> Iterator[Quotas]:
    if not room:
        yield ()
        return
    for first in range(max(0, moves - sum(room[1:])), min(moves, room[0]) + 1):
        for rest in _buckets(room[1:], moves - first):
            yield first, *rest


class _Count:
    def __init__(self, tree: Tree, depth: int, symmetry: bool, memory: int, report: Report) -> None:
        self._start = tree
        self._depth = depth
        self._symmetries = range(8 if symmetry else 1)
        self._marks_before = [_marks_made(tree, board) for board in range(9)]
        self._bytes_a_set = memory // 2
        self._report = report
        self._next_report = monotonic() + _SECONDS_BETWEEN_REPORTS
        self._positions = 0
        self._fraction = 0.0

    def total(self, room: Quotas) -> int:
        try:
            return self._count_slice([room], 0, 1, _MOST_TEXTS_UNSPLIT)
        except _FullError:
            pass
        for bucket in _buckets(room, self._depth):
            self._poll()
            images = self._images(bucket, room)
            if bucket == min(images):
                self._positions += self._count_in_slices(images, 0, 1)
                ways = sum(prod(map(comb, room, image)) for image in images)
                self._fraction += ways / comb(sum(room), self._depth)
        return self._positions

    def _images(self, bucket: Quotas, room: Quotas) -> list[Quotas]:
        """The buckets that may hold images of this one's positions. Old marks move too."""
        before = self._marks_before
        images = {
            tuple(bucket[to] + before[to] - before[board] for board, to in enumerate(IMAGES[k]))
            for k in self._symmetries
        }
        return [i for i in images if all(0 <= n <= most for n, most in zip(i, room, strict=True))]

    def _count_in_slices(self, buckets: list[Quotas], first: int, step: int) -> int:
        try:
            return self._count_slice(buckets, first, step, None)
        except _FullError:
            pass  # Leaving the handler frees the full set.
        finer = step * _SLICES_IN_A_SPLIT
        return sum(self._count_in_slices(buckets, own, finer) for own in range(first, finer, step))

    def _count_slice(self, buckets: list[Quotas], first: int, step: int, most: int | None) -> int:
        """Counts the texts whose hashes are `first` modulo `step`."""
        found: set[str] = set()
        for bucket in buckets:
            tree = self._start.copy(history=False)
            for text in self._walk(tree, self._depth, list(bucket), set()):
                least = min(transform_position(text, k) if k else text for k in self._symmetries)
                if hash(least) % step == first:
                    found.add(least)
                    if self._is_full(found, text) or len(found) == most:
                        raise _FullError
        return len(found)

    def _walk(self, tree: Tree, depth: int, quotas: list[int], passed: set[str]) -> Iterator[str]:
        """The last ply's texts. `passed` only saves walking a transposition again."""
        if depth == 0:
            yield write_position(tree)
            return
        self._poll()
        boards = [allowed for allowed in tree.allowed_boards() if quotas[allowed[1]]]
        if boards and depth > 1:
            text = write_position(tree)
            if text in passed:
                return
            if self._is_full(passed, text):
                passed.clear()
            passed.add(text)
        for row, board, cells in boards:
            quotas[board] -= 1
            for cell in MEMBERS[cells]:
                tree.play(row, board, cell)
                yield from self._walk(tree, depth - 1, quotas, passed)
                tree.undo()
            quotas[board] += 1

    def _is_full(self, texts: set[str], text: str) -> bool:
        return len(texts) * (len(text) + _BYTES_BESIDE_A_TEXT) > self._bytes_a_set

    def _poll(self) -> None:
        if monotonic() >= self._next_report:
            self._report((self._positions, self._fraction))
            self._next_report = monotonic() + _SECONDS_BETWEEN_REPORTS
