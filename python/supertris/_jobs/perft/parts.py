"""Splitting a count into parts that can be counted apart and added up."""

from __future__ import annotations

from supertris._board import Board
from supertris._values.symmetry import IMAGES, transform_position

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


def add_replies(board: Board, parts: list[Part]) -> list[Part]:
    """Splits by one ply only. Without naming the squares, each part is costly to set up."""
    return [
        (*part, move) for part, after in positions(board, parts) for move in after.legal_moves()
    ]


def _worth_splitting(parts: int, plies_left: int) -> bool:
    return any(parts < enough and plies_left > plies for enough, plies in _SPLIT_WHILE)


def group_equivalents(board: Board, parts: list[Part]) -> list[list[Part]]:
    """Groups the parts, all of one length, that reach the same position or its mirror images."""
    from hashlib import blake2b

    def digest(position: str) -> bytes:
        return blake2b(position.encode(), digest_size=24).digest()

    # A deeply nested position is too long to keep, and slow to transform. So each is hashed, and
    # its mirror images are found among the other parts, by mirroring the moves.
    digests = {
        b" ".join(bytes(move.path) for move in part): digest(reached.position())
        for part, reached in positions(board, parts)
    }
    # Only the start's own symmetries are tried. Others are rare, and the table finds them.
    start = board.position()
    mirrors = [
        bytes.maketrans(bytes(range(9)), bytes(image))
        for k, image in enumerate(IMAGES)
        if transform_position(start, k) == start
    ]
    groups: dict[bytes, list[Part]] = {}
    for part, moves in zip(parts, digests, strict=True):
        least = min(digests[moves.translate(mirror)] for mirror in mirrors)
        groups.setdefault(least, []).append(part)
    return list(groups.values())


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
