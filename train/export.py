"""Writing a model as the engine's file: a header, then little-endian 16-bit numbers."""

import torch
from torch.nn.functional import pad

from train.model import HEAD_SCALE, HIDDEN, ROW_SCALE, Model

_HEADER = b"supertris-net-1\n"
_SCORE_SCALE = 1024


def quantised(model: Model) -> bytes:
    with torch.no_grad():
        weights = model.weights()
        absent = (0, HIDDEN - model.hidden)  # The engine has one width; zeros change no score.
        scaled = [
            pad(weights.features, absent) * ROW_SCALE,
            pad(weights.targets, absent) * ROW_SCALE,
            pad(weights.biases, absent) * ROW_SCALE,
            pad(weights.heads, absent) * HEAD_SCALE,
            weights.offsets * _SCORE_SCALE,
        ]
        return _HEADER + b"".join(part.round().numpy().astype("<i2").tobytes() for part in scaled)
