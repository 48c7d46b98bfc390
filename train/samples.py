"""Reading the positions that `self_play.cpp` writes, in batches."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from train.features import SUDOKU_FLAG, WORDS_PER_SIDE, features_in_use

_SAMPLE = np.dtype(
    [
        ("features", "u1", 2 * 4 * WORDS_PER_SIDE),
        ("flags", "u1"),
        ("target", "u1"),
        ("padding", "u2"),
        ("score", "<f4"),
    ]
)
_IN_USE = {sudoku: features_in_use(sudoku) for sudoku in (False, True)}


@dataclass(frozen=True)
class Batch:
    """Positions that all have sudoku, or all have not."""

    in_use: torch.Tensor  # Which feature each column of `inputs` is.
    inputs: torch.Tensor
    flags: torch.Tensor
    targets: torch.Tensor
    scores: torch.Tensor  # From -1 to 1.


def read(paths: Sequence[Path]) -> NDArray[np.void]:
    return np.concatenate([np.fromfile(path, _SAMPLE) for path in paths])


def batches(samples: NDArray[np.void], size: int, random: np.random.Generator) -> Iterator[Batch]:
    """One pass in random order."""
    has_sudoku = (samples["flags"] & SUDOKU_FLAG) != 0
    groups = []
    for sudoku in (False, True):
        rows = random.permutation(np.flatnonzero(has_sudoku == sudoku))
        groups += [(sudoku, rows[start : start + size]) for start in range(0, len(rows), size)]
    for index in random.permutation(len(groups)):
        sudoku, rows = groups[index]
        chosen = samples.take(rows)
        bits = np.unpackbits(chosen["features"], axis=1, bitorder="little")
        yield Batch(
            torch.from_numpy(_IN_USE[sudoku]),
            torch.from_numpy(bits.take(_IN_USE[sudoku], axis=1)).float(),
            torch.from_numpy(chosen["flags"].astype(np.int64)),
            torch.from_numpy(chosen["target"].astype(np.int64)),
            torch.from_numpy(chosen["score"].copy()),
        )
