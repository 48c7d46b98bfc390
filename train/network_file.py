"""The engine's file: a header, then little-endian 16-bit numbers, as `network.cpp` reads them."""

import numpy as np
import torch
from torch import Tensor

from train.model import LAYERS, Model, random_model

# In the order of the file.
EXPERTS = ("general", "sudoku", "playable")

_HEADER = b"supertris-net-2\n"
_SCALE = 1024


def _in_file_order(name: str, weights: Tensor) -> Tensor:
    """A view in which a layer's inputs come in pairs."""
    return torch.unflatten(weights, -2, (-1, 2)).mT if name in LAYERS else weights


def quantised(experts: dict[str, Model]) -> bytes:
    parts = [
        _in_file_order(name, part.weights).flatten()
        for expert in EXPERTS
        for name, part in experts[expert].items()
    ]
    return _HEADER + (_SCALE * torch.cat(parts)).round().numpy().astype("<i2").tobytes()


def experts_in(file: bytes) -> dict[str, Model]:
    """The inverse of `quantised`, but for its rounding."""
    if not file.startswith(_HEADER):
        raise ValueError("the file is not a network of this version")
    numbers = torch.tensor(np.frombuffer(file, "<i2", offset=len(_HEADER)) / _SCALE)
    experts = {expert: random_model() for expert in EXPERTS}
    views = [
        _in_file_order(name, part.weights)
        for model in experts.values()
        for name, part in model.items()
    ]
    sizes = [view.numel() for view in views]
    for view, own in zip(views, torch.split(numbers, sizes), strict=True):
        view.copy_(own.view(view.shape))
    return experts
