"""The eight symmetries of a square, applied at every level at once."""

from __future__ import annotations

from supertris._base.checks import integer_between


def _image(k: int, index: int) -> int:
    row, col = divmod(index, 3)
    if k >= 4:
        col = 2 - col
    for _ in range(k % 4):
        row, col = col, 2 - row
    return 3 * row + col


# IMAGES[k][i] is where square i goes: a left-right flip if k >= 4, then k % 4 turns clockwise.
IMAGES = tuple(tuple(_image(k, index) for index in range(9)) for k in range(8))
_SOURCES = tuple(tuple(image.index(index) for index in range(9)) for image in IMAGES)


def as_symmetry(k: object) -> int:
    return integer_between("a symmetry", k, 0, 7)


def transform_position(position: str, k: int) -> str:
    """The image of a position that a board wrote. No recursion: nesting goes 255 deep."""
    squares, side, target = position.split()
    sources = _SOURCES[k]
    unfinished: list[list[str]] = [[]]
    winners: list[str] = []  # What stands in front of each unfinished game: `x:`, `o:` or nothing.
    for piece in squares.split("/"):
        *fronts, board = piece.rstrip(")").split("(")
        winners += fronts
        unfinished += [[] for _ in fronts]
        unfinished[-1].append(board[:-9] + "".join([board[index - 9] for index in sources]))
        for _ in range(piece.count(")")):
            game = unfinished.pop()
            inside = "/".join([game[index] for index in sources])
            unfinished[-1].append(f"{winners.pop()}({inside})")
    if target != "-":
        target = "-".join([str(IMAGES[k][int(digit) - 1] + 1) for digit in target[::2]])
    return f"{'/'.join([unfinished[0][index] for index in sources])} {side} {target}"
