"""The layout of the network's inputs, as in `cpp/src/search/features.hpp`, and their symmetries."""

import numpy as np
from numpy.typing import NDArray

from supertris import Move

WORDS_PER_SIDE = 12
PER_SIDE = 32 * WORDS_PER_SIDE
TARGETS = 10  # Nine squares and a free move.
FLAG_SETS = 16

_OVERVIEW, _ROWS, _COLUMNS = 9, 10, 11


def _square_image(square: int, k: int) -> int:
    return Move((square, 0)).transformed(k).path[0]


def _line_image(word: int, line: int, k: int) -> tuple[int, int]:
    """A quarter turn makes a row a column."""
    ends = [Move.at(line, at) if word == _ROWS else Move.at(at, line) for at in (0, 8)]
    first, last = (end.transformed(k) for end in ends)
    return (_ROWS, first.row) if first.row == last.row else (_COLUMNS, first.col)


def _feature_image(word: int, bit: int, k: int) -> int:
    mask, member = divmod(bit, 9)
    if word >= _ROWS:
        if mask < 3:
            word, member = _line_image(word, member, k)
    elif mask < (2 if word == _OVERVIEW else 3):
        member = _square_image(member, k)
    return 32 * (_square_image(word, k) if word < _OVERVIEW else word) + 9 * mask + member


def feature_images() -> NDArray[np.int64]:
    """`[k, feature]`: what each feature of both players becomes under symmetry k."""
    one_side = np.array(
        [[_feature_image(*divmod(index, 32), k) for index in range(PER_SIDE)] for k in range(8)]
    )
    return np.concatenate([one_side, one_side + PER_SIDE], axis=1)


def target_images() -> NDArray[np.int64]:
    return np.array([[*(_square_image(square, k) for square in range(9)), 9] for k in range(8)])
