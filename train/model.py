"""The network of `cpp/src/search/network.hpp`, in floating point.

Its hidden units come in sets of eight, one for each symmetry of the board, that share their
weights. So a mirrored position gets the same score, and each sample teaches as much as eight.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.functional import one_hot

from train.features import FLAG_SETS, PER_SIDE, TARGETS, feature_images, target_images
from train.samples import Batch

HIDDEN = 256
ROW_SCALE = 255
HEAD_SCALE = 128
LARGEST_HEAD_WEIGHT = 127 / HEAD_SCALE

_FILTERS = HIDDEN // 8
# Each rule flag shifts the biases and the heads, so combinations that are seldom played still work.
_FLAG_BITS = torch.tensor(
    [[1.0, *(flags >> i & 1 for i in range(4))] for flags in range(FLAG_SETS)]
)


@dataclass(frozen=True)
class Weights:
    """The shared weights spelt out, in the order of the file."""

    features: Tensor  # [feature, hidden]
    targets: Tensor  # [target, mover or other, hidden]
    biases: Tensor  # [flags, hidden]
    heads: Tensor  # [flags, target, mover or other, hidden]
    offsets: Tensor  # [flags, target]


class Model(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self._feature_images = torch.from_numpy(feature_images().T.copy())
        self._target_images = torch.from_numpy(target_images().T.copy())
        self.features = nn.Parameter(0.05 * torch.randn(2 * PER_SIDE, _FILTERS))
        self.targets = nn.Parameter(0.05 * torch.randn(TARGETS, 2, _FILTERS))
        self.biases = nn.Parameter(torch.zeros(_FLAG_BITS.shape[1], _FILTERS))
        self.rule_heads = nn.Parameter(0.01 * torch.randn(_FLAG_BITS.shape[1], 2, _FILTERS))
        self.target_heads = nn.Parameter(torch.zeros(TARGETS, 2, _FILTERS))
        self.offsets = nn.Parameter(torch.zeros(_FLAG_BITS.shape[1], 2))  # Forced or free.
        with torch.no_grad():
            self.biases[0] = 0.3

    def weights(self) -> Weights:
        def by_target(shared: Tensor) -> Tensor:
            return shared[self._target_images].transpose(1, 2).flatten(2)

        rule_heads = torch.tensordot(_FLAG_BITS, self.rule_heads, 1).repeat(1, 1, 8)
        heads = rule_heads[:, None] + by_target(self.target_heads)
        return Weights(
            self.features[self._feature_images].flatten(1),
            by_target(self.targets),
            (_FLAG_BITS @ self.biases).repeat(1, 8),
            heads.clamp(-LARGEST_HEAD_WEIGHT, LARGEST_HEAD_WEIGHT),
            (_FLAG_BITS @ self.offsets)[:, [0] * (TARGETS - 1) + [1]],
        )

    def forward(self, batch: Batch) -> Tensor:
        """The log-odds that the mover wins."""
        weights = self.weights()
        # The other player sees the same features with "mine" and "theirs" swapped.
        swapped = (batch.in_use + PER_SIDE) % (2 * PER_SIDE)
        rows = torch.cat([weights.features[batch.in_use], weights.features[swapped]], dim=1)
        setting = torch.cat(
            [one_hot(batch.targets, TARGETS), one_hot(batch.flags, FLAG_SETS)], dim=1
        )
        setting_rows = torch.cat([weights.targets.flatten(1), weights.biases.repeat(1, 2)])
        sums = torch.addmm(setting.float() @ setting_rows, batch.inputs, rows)
        head = batch.flags * TARGETS + batch.targets
        heads = weights.heads.view(FLAG_SETS * TARGETS, -1).index_select(0, head)
        clipped = nn.functional.hardtanh(sums, 0, 1)
        return (clipped * clipped * heads).sum(dim=1) + weights.offsets.flatten()[head]
