"""The network of `cpp/src/search/network.hpp`, in floating point.

Its hidden units come in sets of eight, one for each symmetry of the board, that share their
weights. So a mirrored position gets the same score, and each sample teaches as much as eight.
"""

from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding_bag

from train.features import FLAG_SETS, PER_SIDE, TARGETS, feature_images, target_images
from train.samples import Batch, Ones

HIDDEN = 512
ROW_SCALE = 255
HEAD_SCALE = 128
LARGEST_HEAD_WEIGHT = 127 / HEAD_SCALE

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
    def __init__(self, hidden: int = HIDDEN) -> None:
        super().__init__()
        self.hidden = hidden
        filters = hidden // 8
        self._feature_images = torch.from_numpy(feature_images().T.copy())
        self._target_images = torch.from_numpy(target_images().T.copy())
        self.features = nn.Parameter(0.05 * torch.randn(2 * PER_SIDE, filters))
        self.targets = nn.Parameter(0.05 * torch.randn(TARGETS, 2, filters))
        self.biases = nn.Parameter(torch.zeros(_FLAG_BITS.shape[1], filters))
        self.rule_heads = nn.Parameter(0.01 * torch.randn(_FLAG_BITS.shape[1], 2, filters))
        self.target_heads = nn.Parameter(torch.zeros(TARGETS, 2, filters))
        self.offsets = nn.Parameter(torch.zeros(_FLAG_BITS.shape[1], 2))  # Forced or free.
        with torch.no_grad():
            self.biases[0] = 0.3

    def widened(self, hidden: int) -> "Model":
        """The same function with more units. The new ones are random, and count for nothing yet."""
        if hidden == self.hidden:
            return self
        wider = Model(hidden)
        with torch.no_grad():
            wider.rule_heads.zero_()
            for old, new in zip(self.parameters(), wider.parameters(), strict=True):
                new[..., : old.shape[-1]] = old
        return wider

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
        rows = torch.cat(
            [
                # The other player sees the same features with "mine" and "theirs" swapped.
                torch.cat([weights.features, weights.features.roll(PER_SIDE, 0)], dim=1),
                weights.targets.flatten(1),
                weights.biases.repeat(1, 2),
            ]
        )
        heads = weights.heads.view(FLAG_SETS * TARGETS, -1)
        output: Tensor = _Layers.apply(rows, heads, batch)  # type: ignore[no-untyped-call]
        return output + weights.offsets.flatten()[batch.heads]


class _Layers(torch.autograd.Function):
    """Sums, clips, squares and weighs. PyTorch's own gradient of the sparse sum is far slower."""

    @staticmethod
    def forward(context: Any, rows: Tensor, heads: Tensor, batch: Batch) -> Tensor:
        clipped = _times(batch.inputs, rows).clamp_(0, 1)
        weighted = heads.index_select(0, batch.heads).mul_(clipped)
        context.kept = clipped, weighted, heads, batch
        return torch.linalg.vecdot(weighted, clipped)  # type: ignore[no-any-return]

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, Tensor, None]:
        clipped, weighted, heads, batch = context.kept
        gradient = gradients[0][:, None]
        of_sums = weighted.mul_(2 * gradient).addcmul_(weighted, clipped.floor(), value=-1)
        of_heads = torch.zeros_like(heads).index_add_(
            0, batch.heads, clipped.square_().mul_(gradient)
        )
        return _times(batch.transposed, of_sums), of_heads, None


def _times(ones: Ones, matrix: Tensor) -> Tensor:
    return embedding_bag(ones.columns, matrix.detach(), ones.starts, mode="sum")
