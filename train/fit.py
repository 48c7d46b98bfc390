"""Fitting the model to samples."""

from itertools import chain, islice, repeat

import numpy as np
import torch
from numpy.typing import NDArray

from train.model import Model
from train.samples import Batch, batches

_BATCH_SIZE = 1024


def _loss(model: Model, batch: Batch) -> torch.Tensor:
    loss: torch.Tensor = (torch.tanh(model(batch) / 2) - batch.scores).square().mean()
    return loss


def error(model: Model, samples: NDArray[np.void]) -> float:
    """The root mean square error of the expected result."""
    with torch.no_grad():
        total = sum(
            float(_loss(model, batch)) * len(batch.scores)
            for batch in batches(samples, _BATCH_SIZE, np.random.default_rng(0))
        )
    return float(np.sqrt(total / len(samples)))


def fit(model: Model, samples: NDArray[np.void], shown: int, rate: float, seed: int) -> None:
    """Shows the model that many samples, with a learning rate that rises to `rate` and decays."""
    steps = max(shown // _BATCH_SIZE, 40)
    optimiser = torch.optim.AdamW(model.parameters(), rate, weight_decay=0.01, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, rate, total_steps=steps, pct_start=0.05, anneal_strategy="linear"
    )
    random = np.random.default_rng(seed)
    passes = (batches(same, _BATCH_SIZE, random) for same in repeat(samples))
    for batch in islice(chain.from_iterable(passes), steps):
        optimiser.zero_grad()
        _loss(model, batch).backward()  # type: ignore[no-untyped-call]
        optimiser.step()
        schedule.step()
