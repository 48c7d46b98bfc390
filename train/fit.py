"""Fitting an expert to the samples that `self_play.cpp` writes."""

import ctypes
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from train.model import Model
from train.soap import Soap

Samples = NDArray[np.void]

_SAMPLE = np.dtype("V112")  # Only the C++ looks inside.
_BATCH_SIZE = 8192
_WARM_UP_STEPS = 30
_WEIGHT_DECAY = 0.02
_LARGEST_WEIGHT = 8  # So that no layer of the engine's overflows.


def read_samples(paths: Sequence[Path]) -> Samples:
    return np.concatenate([np.fromfile(path, _SAMPLE) for path in paths])


class Learner:
    def __init__(self, library: Path) -> None:
        """The library is built from `gradient.cpp`."""
        self._add_gradient = ctypes.CDLL(str(library)).add_gradient
        self._add_gradient.argtypes = [*[ctypes.c_void_p] * 2, ctypes.c_size_t, ctypes.c_void_p]
        self._add_gradient.restype = ctypes.c_double

    def measure(self, model: Model, samples: Samples) -> tuple[float, Sequence[Tensor]]:
        """The sum of the squared errors of the expected results, and its gradient for each part."""
        weights = torch.cat([part.weights.flatten() for part in model.values()])
        gradient = torch.zeros_like(weights)
        squares: float = self._add_gradient(
            weights.data_ptr(), samples.ctypes.data, len(samples), gradient.data_ptr()
        )
        return squares, torch.split(gradient, [part.weights.numel() for part in model.values()])

    def fit(self, model: Model, samples: Samples, shown: int, rate: float, seed: int) -> None:
        """Shows the model that many samples, while the learning rate falls from `rate` to 0."""
        steps = max(shown // _BATCH_SIZE, _WARM_UP_STEPS)
        optimisers = [Soap(part.shape) for part in model.values()]
        random = np.random.default_rng(seed)
        order = np.empty(0, int)
        for step in range(steps):
            if len(order) < _BATCH_SIZE:
                order = random.permutation(len(samples))
            batch, order = samples.take(order[:_BATCH_SIZE]), order[_BATCH_SIZE:]
            _, gradients = self.measure(model, batch)
            size = rate * min((step + 1) / _WARM_UP_STEPS, 1 - step / steps)
            for part, optimiser, own in zip(model.values(), optimisers, gradients, strict=True):
                direction = part.averaged(optimiser.direction(part.averaged(own)))
                part.weights.mul_(1 - size * _WEIGHT_DECAY).sub_(size * direction)
                part.weights.clamp_(-_LARGEST_WEIGHT, _LARGEST_WEIGHT)
