"""The SOAP optimiser (Vyas and others, 2024): Adam in the eigenbasis of the gradients' covariances.

The network is so small that this costs less than the gradient does, and it learns from far fewer
samples than Adam needs.
"""

from collections.abc import Iterable

import torch
from torch import Tensor

_MOMENTUM_DECAY = 0.9
_VARIANCE_DECAY = 0.98
_STEPS_A_BASIS = 20


def _rotated(tensor: Tensor, bases: Iterable[Tensor]) -> Tensor:
    """Each product moves the first axis to the end, so that all end in their places."""
    for basis in bases:
        tensor = torch.tensordot(tensor, basis, ([0], [0]))
    return tensor


class Soap:
    """For one tensor."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self._steps = 0
        self._momentum = torch.zeros(shape)
        self._variance = torch.zeros(shape)
        self._covariances = [torch.zeros(size, size) for size in shape]
        self._bases: list[Tensor] = []

    def direction(self, gradient: Tensor) -> Tensor:
        """What to subtract from the weights, times the learning rate."""
        self._steps += 1
        for axis, covariance in enumerate(self._covariances):
            rows = gradient.movedim(axis, 0).reshape(len(covariance), -1)
            covariance.addmm_(rows, rows.T, beta=_VARIANCE_DECAY)
        if self._steps < _STEPS_A_BASIS or self._steps % _STEPS_A_BASIS == 0:
            self._bases = [torch.linalg.eigh(c.double())[1].float() for c in self._covariances]
        self._momentum.lerp_(gradient, 1 - _MOMENTUM_DECAY)
        self._variance.lerp_(_rotated(gradient, self._bases).square_(), 1 - _VARIANCE_DECAY)
        momentum = _rotated(self._momentum, self._bases) / (1 - _MOMENTUM_DECAY**self._steps)
        deviation = (self._variance / (1 - _VARIANCE_DECAY**self._steps)).sqrt_()
        # Just after the basis has changed, a variance can be far too small.
        step = (momentum / (deviation + 1e-4)).clamp_(-1, 1)
        return _rotated(step, (basis.T for basis in self._bases))
