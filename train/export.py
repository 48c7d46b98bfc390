"""Writing a model as the engine's file: a header, then little-endian 16-bit numbers."""

import torch

from train.model import HEAD_SCALE, ROW_SCALE, Model

_HEADER = b"supertris-net-1\n"
_SCORE_SCALE = 1024


def quantised(model: Model) -> bytes:
    with torch.no_grad():
        weights = model.weights()
        scaled = [
            weights.features * ROW_SCALE,
            weights.targets * ROW_SCALE,
            weights.biases * ROW_SCALE,
            weights.heads * HEAD_SCALE,
            weights.offsets * _SCORE_SCALE,
        ]
        return _HEADER + b"".join(part.round().numpy().astype("<i2").tobytes() for part in scaled)
