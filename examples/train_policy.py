"""Trains a small PyTorch policy on a Batch, with REINFORCE, until it beats random play."""

import argparse
from time import perf_counter

import numpy as np
import torch
from torch import Tensor, nn

import supertris as st

GAMES_AN_UPDATE = 256
TEST_GAMES = 1000  # For each side.


class Policy(nn.Module):
    """One small network looks at each of the nine boards, so what it learns in one holds in all."""

    def __init__(self) -> None:
        super().__init__()
        self.board = nn.Sequential(nn.Linear(18, 128), nn.ReLU(), nn.Linear(128, 10))

    def forward(self, planes: Tensor) -> Tensor:
        """Log-probabilities by action, from `Batch.observation()`."""
        # From rows and columns to [game, board, plane, cell].
        boards = planes.reshape(-1, 3, 3, 3, 3, 3).permute(0, 2, 4, 1, 3, 5).reshape(-1, 9, 3, 9)
        scores = self.board(boards[:, :, :2].flatten(2).float())
        # A move's worth: that of its cell, and that of sending the opponent to the cell's board.
        logits = scores[:, :, :9] + scores[:, None, :, 9]
        return logits.masked_fill(boards[:, :, 2] == 0, -torch.inf).flatten(1).log_softmax(1)


def sample(weights: Tensor) -> Tensor:
    """An index for each row, in proportion to its weights; much quicker than `multinomial`."""
    totals = weights.cumsum(1)
    return torch.searchsorted(totals, (1 - torch.rand(len(totals), 1)) * totals[:, -1:])[:, 0]


def play(policy: Policy, batch: st.Batch, side: int) -> tuple[Tensor, Tensor]:
    """Plays each game once against random moves, as X (side 0) or as O (side 1).

    Returns the policy's rewards, and the log-probability of all its moves in each game.
    """
    batch.reset()
    results, log_probability = np.zeros(batch.size, np.float32), torch.zeros(batch.size)
    is_open = np.ones(batch.size, bool)  # A game that ends restarts, and then no longer counts.
    policy_moves = side == 0
    while is_open.any():
        if policy_moves:
            choices = policy(torch.from_numpy(batch.observation()))
            actions = sample(choices.detach().exp())
            log_probability += choices.gather(1, actions[:, None])[:, 0] * torch.tensor(is_open)
        else:
            actions = sample(torch.from_numpy(batch.legal_mask()).float())
        rewards, done = batch.step(actions.numpy())
        results += is_open * (rewards if policy_moves else -rewards)
        is_open &= ~done
        policy_moves = not policy_moves
    return torch.from_numpy(results), log_probability


@torch.no_grad()
def report(when: str, policy: Policy, rules: st.Rules) -> None:
    results = torch.cat([play(policy, st.Batch(TEST_GAMES, rules), side)[0] for side in (0, 1)])
    won, drawn, lost = ((results == reward).float().mean() for reward in (1, 0, -1))
    print(f"{when}: won {won:.1%}, drew {drawn:.1%}, lost {lost:.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", default="classic", help="any but fractal")
    parser.add_argument("--updates", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    try:
        batch = st.Batch(GAMES_AN_UPDATE, options.rules)
    except ValueError as error:
        parser.error(str(error))

    torch.manual_seed(options.seed)
    torch.set_num_threads(1)  # The tensors are too small to share out.
    policy = Policy()
    optimizer = torch.optim.Adam(policy.parameters(), lr=0.02, betas=(0.7, 0.99))
    report("Untrained", policy, batch.rules)
    began = perf_counter()
    for update in range(options.updates):
        results, log_probability = play(policy, batch, side=update % 2)
        loss = -((results - results.mean()) * log_probability).mean()
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
    report(f"After {perf_counter() - began:.1f} s", policy, batch.rules)


if __name__ == "__main__":
    main()
