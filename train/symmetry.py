"""Weights that respect the board's symmetries, so that mirrored positions get the same score.

Each axis of a tensor has a table of images: `[k, i]` is what index i becomes under symmetry k.
Weights that a symmetry maps onto each other are one parameter, so a sample teaches as much as its
eight images would.
"""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from supertris import Move

Images = NDArray[np.int64]

SQUARES: Images = np.array(
    [[Move((square, 0)).transformed(k).path[0] for square in range(9)] for k in range(8)]
)


def joined(*parts: Images) -> Images:
    """Of the parts' indices, one part after another."""
    starts = np.cumsum([0, *(part.shape[1] for part in parts[:-1])])
    return np.hstack([start + part for start, part in zip(starts, parts, strict=True)])


def unmoved(size: int) -> Images:
    return np.tile(np.arange(size), (8, 1))


def _shapes_like(*squares: int) -> Images:
    """Of all the sets of squares that are images of this one."""
    shapes = sorted({tuple(sorted(images[list(squares)])) for images in SQUARES})
    return np.array(
        [[shapes.index(tuple(sorted(images[list(of)]))) for of in shapes] for images in SQUARES]
    )


def units(size: int) -> Images:
    """A hidden unit moves as a part of the board does: a corner, an edge, a line, or the whole."""
    corners, edges, lopsided = _shapes_like(0), _shapes_like(1), _shapes_like(0, 1)
    lines = joined(_shapes_like(1, 4, 7), _shapes_like(0, 4, 8))
    sixteens = [joined(lopsided, lines, unmoved(4)), joined(corners, corners, edges, edges)]
    return joined(*(sixteens * size)[: size // 16])


class Shared:
    """A tensor that every symmetry leaves as it is. It starts random, with that mean and spread."""

    def __init__(self, *axes: Images, mean: float = 0, spread: float = 0) -> None:
        self.shape = tuple(axis.shape[1] for axis in axes)
        places = np.arange(np.prod(self.shape)).reshape(self.shape)
        first = np.min([places[np.ix_(*(axis[k] for axis in axes))] for k in range(8)], axis=0)
        self._orbits = torch.from_numpy(np.unique(first.ravel(), return_inverse=True)[1])
        self._sizes = self._orbits.bincount()
        self.weights = self._spread(mean + spread * torch.randn(len(self._sizes)))

    def averaged(self, tensor: Tensor) -> Tensor:
        """The nearest tensor of this shape that respects the symmetries."""
        sums = torch.zeros(len(self._sizes)).index_add_(0, self._orbits, tensor.flatten())
        return self._spread(sums / self._sizes)

    def _spread(self, values: Tensor) -> Tensor:
        return values.index_select(0, self._orbits).view(self.shape)
