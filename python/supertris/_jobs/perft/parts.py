"""Splitting a count into parts that can be counted apart and added up."""

from __future__ import annotations

from supertris._board import Board
from supertris._values.symmetry import transform_position

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from supertris._values.move import Move

    # The moves that lead to a part's position.
    Part = tuple[Move, ...]

# Pairs of (parts, plies): split by another ply while there are fewer parts than that, each with
# more plies than that left. A short count pays for a hundred calls or so, and a long one has enough
# parts for a fair estimate of the fraction done.
_SPLIT_WHILE = ((50, 3), (500, 9), (4_000, 12))
# A free move under `fractal` can have thousands of replies.
_MOST_PARTS = 20_000


def refine(board: Board, depth: int, parts: list[Part]) -> list[Part]:
    """Splits the parts into finer ones of equal length, with the same total and order."""
    while parts and _worth_splitting(len(parts), depth - len(parts[0])):
        finer: list[Part] = []
        for part, reached in positions(board, parts):
            finer += [(*part, move) for move in reached.legal_moves()]
            if len(finer) > _MOST_PARTS:
                return parts
        parts = finer
    return parts


def _worth_splitting(parts: int, plies_left: int) -> bool:
    return any(parts < enough and plies_left > plies for enough, plies in _SPLIT_WHILE)


def group_equivalents(board: Board, parts: list[Part]) -> list[list[Part]]:
    """Groups parts of one length that reach the same position, or mirror images of it."""
    from hashlib import blake2b

    def digest(position: str) -> bytes:  # A deeply nested position is too long to keep.
        return blake2b(position.encode(), digest_size=24).digest()

    # Other mirror images are rare this near the start, and the table finds them.
    start = board.position()
    symmetries = [k for k in range(1, 8) if transform_position(start, k) == start]
    groups: list[list[Part]] = []
    by_position: dict[bytes, list[Part]] = {}
    for part, reached in positions(board, parts):
        position = reached.position()
        group = by_position.get(digest(position))
        if group is None:
            groups.append(group := [])
            for image in [position, *(transform_position(position, k) for k in symmetries)]:
                by_position[digest(image)] = group
        group.append(part)
    return groups


def positions(board: Board, parts: Iterable[Part]) -> Iterator[tuple[Part, Board]]:
    """Each part with its position, on one scratch board that the next step reuses."""
    scratch = snapshot(board)
    for part in parts:
        for move in part:
            scratch.push(move)
        yield part, scratch
        for _ in part:
            scratch.pop()


def snapshot(board: Board) -> Board:
    """The position alone, on a plain `Board`: a subclass's `push` must not see a count's moves."""
    return Board(board.position(), board.rules)
