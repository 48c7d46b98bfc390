"""cpp/src/solve/forecaster.hpp in floating point: its samples, its fit and its file."""

import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits, embedding_bag

_HEADER = b"supertris-guide-1\n"
_UNITS = 32
_OUTPUTS = 3  # The odds of winning, and the work if lost and if won.
_UNIT_SCALE = 512
_LOG_SCALE = 256
_CERTAIN = 2**14  # As a sample's chance of a win.
_MOST_IN_16_BITS = 2**15 - 1
_LARGEST_HEAD = (2**31 - 1) // (_UNITS * _MOST_IN_16_BITS) / _LOG_SCALE

_BATCH_SIZE = 4096
_RATE = 0.007
_WEIGHT_OF_WORK = 0.07  # In the loss, against that of who wins.


class Model(torch.nn.Module):
    def __init__(self, clues: int, rows: int, heads: int) -> None:
        super().__init__()
        self.clues = clues
        # So that the solver's sums cannot overflow.
        self._largest_row = _MOST_IN_16_BITS // clues / _UNIT_SCALE
        self.rows = torch.nn.Parameter(0.02 * torch.randn(rows, _UNITS))
        self.heads = torch.nn.Linear(_UNITS, heads * _OUTPUTS)

    def read_samples(self, paths: Sequence[Path]) -> torch.Tensor:
        """As `sample_proofs.cpp` writes them, one a row."""
        numbers = np.concatenate([np.fromfile(path, np.int16) for path in paths])
        return torch.from_numpy(numbers.reshape(-1, self.clues + 3))

    def loss(self, sums: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
        """Of the forecasts that follow from each sample's sum of rows."""
        heads, scaled_chance, scaled_work = labels.long().T
        chance, work = scaled_chance / _CERTAIN, scaled_work / _LOG_SCALE
        forecasts = self.heads(sums.relu()).view(len(sums), -1, _OUTPUTS)
        odds, if_lost, if_won = forecasts[torch.arange(len(sums)), heads].T
        of_result = binary_cross_entropy_with_logits(odds * math.log(2), chance, reduction="none")
        of_work = (if_lost - work).square().lerp((if_won - work).square(), chance)
        importance = 1 + work.clamp(max=9) / 3  # A wrong guess about a large proof wastes more.
        loss: torch.Tensor = (importance * (of_result + _WEIGHT_OF_WORK * of_work)).mean()
        return loss

    def fit(self, samples: torch.Tensor, shown: int) -> None:
        steps = max(shown // _BATCH_SIZE, 40)
        optimiser = torch.optim.AdamW(self.parameters(), _RATE, weight_decay=0.1, fused=True)
        schedule = torch.optim.lr_scheduler.OneCycleLR(
            optimiser, _RATE, total_steps=steps, pct_start=0.05
        )
        for _ in range(steps):
            optimiser.zero_grad()
            batch = samples.index_select(0, torch.randint(len(samples), (_BATCH_SIZE,)))
            self._set_gradients(batch[:, : self.clues].contiguous(), batch[:, self.clues :])
            optimiser.step()
            schedule.step()
            self.rows.detach().clamp_(-self._largest_row, self._largest_row)

    def _set_gradients(self, clues: torch.Tensor, labels: torch.Tensor) -> None:
        sums = embedding_bag(clues.int(), self.rows.detach(), mode="sum").requires_grad_()
        self.loss(sums, labels).backward()  # type: ignore[no-untyped-call]
        assert sums.grad is not None
        # A row's gradient is a sum over the samples that name it. Grouping them like this is
        # several times quicker than torch's own backward pass.
        samples = clues.view(-1).sort().indices // self.clues
        counts = torch.bincount(clues.view(-1), minlength=len(self.rows))
        self.rows.grad = embedding_bag(samples, sums.grad, counts.cumsum(0) - counts, mode="sum")

    def quantised(self) -> bytes:
        """With weights small enough that the solver's sums cannot overflow."""
        with torch.no_grad():
            scaled = [
                self.rows.clamp(-self._largest_row, self._largest_row) * _UNIT_SCALE,
                self.heads.weight.clamp(-_LARGEST_HEAD, _LARGEST_HEAD) * _LOG_SCALE,
                self.heads.bias * _LOG_SCALE,
            ]
        return _HEADER + b"".join(part.round().numpy().astype("<i2").tobytes() for part in scaled)
