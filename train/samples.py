"""Reading the positions that `self_play.cpp` writes, in batches."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from train.features import FLAG_SETS, TARGETS, WORDS_PER_SIDE

_SAMPLE = np.dtype(
    [
        ("features", "u1", 2 * 4 * WORDS_PER_SIDE),
        ("flags", "u1"),
        ("target", "u1"),
        ("padding", "u2"),
        ("score", "<f4"),
    ]
)


@dataclass(frozen=True)
class Ones:
    """A matrix of zeros and ones, as the columns of its ones, row after row."""

    columns: torch.Tensor
    starts: torch.Tensor  # Where each row begins in `columns`.


@dataclass(frozen=True)
class Batch:
    # A row a sample: its features, then its target, then its flags. Few of those are ones, so
    # adding up rows of weights is several times quicker than a matrix product.
    inputs: Ones
    transposed: Ones
    heads: torch.Tensor  # flags * TARGETS + target
    scores: torch.Tensor  # From -1 to 1.


def read(paths: Sequence[Path]) -> NDArray[np.void]:
    return np.concatenate([np.fromfile(path, _SAMPLE) for path in paths])


def batches(samples: NDArray[np.void], size: int, random: np.random.Generator) -> Iterator[Batch]:
    """One pass in random order."""
    order = random.permutation(len(samples))
    for start in range(0, len(order), size):
        yield _batch(samples.take(order[start : start + size]))


def _batch(samples: NDArray[np.void]) -> Batch:
    matrix = np.concatenate(
        [
            np.unpackbits(samples["features"], axis=1, bitorder="little").view(bool),
            samples["target"][:, None] == np.arange(TARGETS),
            samples["flags"][:, None] == np.arange(FLAG_SETS),
        ],
        axis=1,
    )
    height, width = matrix.shape
    ones = np.flatnonzero(matrix)
    rows = ones // width
    columns = ones - rows * width
    by_column = np.argsort(columns.astype(np.int16), kind="stable")
    return Batch(
        _ones(rows, columns, height),
        _ones(columns[by_column], rows[by_column], width),
        torch.from_numpy(samples["flags"].astype(np.int64) * TARGETS + samples["target"]),
        torch.from_numpy(samples["score"].copy()),
    )


def _ones(rows: NDArray[np.intp], columns: NDArray[np.intp], height: int) -> Ones:
    return Ones(torch.from_numpy(columns), torch.from_numpy(rows.searchsorted(np.arange(height))))
