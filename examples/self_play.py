"""A small AlphaZero: a network learns from the tree searches of its games against itself."""

import argparse

import numpy as np
import torch
from numpy.random import Generator
from numpy.typing import NDArray
from torch import Tensor, nn

import supertris as st

GAMES = 128  # Played side by side in each generation.
SIMULATIONS = 10  # For each move.
EXPLORATION = 2.5  # The weight of a move's prior in the search.
GREED = 25  # How strongly the search's policy prefers a move with a better value.
LAMBDA = 0.95  # Of TD(lambda). At 1, a position learns the result of its game alone.
STEPS = 120  # Of gradient descent, in each generation.
TEST_GAMES = 1000
ILLEGAL = -1e9

Floats = NDArray[np.floating]
MOVES = [st.Move.from_index(action) for action in range(81)]
IMAGES = np.array([[move.transformed(k).index for move in MOVES] for k in range(8)])


class Network(nn.Module):
    """The same layers look at each of the nine boards, so what they learn in one holds in all."""

    def __init__(self) -> None:
        super().__init__()
        self.policy = nn.Sequential(nn.Linear(18, 64), nn.ReLU(), nn.Linear(64, 10))
        self.worth = nn.Sequential(nn.Linear(9, 32), nn.ReLU(), nn.Linear(32, 1))

    def forward(self, games: st.Batch) -> tuple[Tensor, Tensor]:
        """Each game's logits by action, and its value for the mover, from -1 to 1."""
        # From the marks by row and column to [game, board, player and cell].
        marks = games.observation()[:, :2].reshape(-1, 2, 3, 3, 3, 3).transpose(0, 2, 4, 1, 3, 5)
        boards = torch.from_numpy(marks.reshape(-1, 9, 18)).float()
        cells, destinations = self.policy(boards).split([9, 1], dim=2)
        # A move counts for its cell, and for the board to which it sends the opponent.
        logits = (cells + destinations.transpose(1, 2)).flatten(1)
        # One measure for both players, so that swapping their marks negates the value.
        ours, theirs = self.worth(boards.reshape(-1, 9, 2, 9)).sum((1, 3)).T
        is_illegal = torch.from_numpy(~games.legal_mask())
        return logits.masked_fill(is_illegal, ILLEGAL), ((ours - theirs) / 3).tanh()


@torch.no_grad()
def search(network: Network, roots: st.Batch) -> tuple[Floats, Floats]:
    """Grows a tree for each game, all in step. Returns a better policy and value for each root."""
    size, trees = len(roots), np.arange(len(roots))
    nodes = roots[np.tile(trees, SIMULATIONS + 1)]  # Node n of tree t is game n * size + t.
    priors, visits, totals = np.zeros((3, len(nodes), 81), np.float32)  # By node and action.
    children = np.zeros((len(nodes), 81), np.int32)  # 0 for a move that has not been tried.
    values = np.zeros(len(nodes), np.float32)  # For the side to move.

    def add(new: NDArray[np.intp], games: st.Batch, rewards: Floats) -> None:
        logits, estimates = network(games)
        nodes[new], priors[new] = games, logits.softmax(1).numpy()
        values[new] = np.where(games.is_over(), -rewards, estimates.numpy())
        # Each move starts with one visit, at its node's own value.
        visits[new], totals[new] = 1, np.where(games.legal_mask(), values[new, None], ILLEGAL)

    add(trees, roots, np.zeros(size))
    for simulation in range(1, SIMULATIONS + 1):
        # Select: each tree descends by PUCT, to an untried move or to the end of the game.
        leaves, actions, path = trees.copy(), np.zeros(size, int), []
        descending, is_over = trees, nodes.is_over()
        while len(descending := descending[~is_over[leaves[descending]]]):
            at = leaves[descending]
            bonus = EXPLORATION * priors[at] * np.sqrt(1 + (visits[at] - 1).sum(1, keepdims=True))
            chosen = actions[descending] = ((totals[at] + bonus) / visits[at]).argmax(1)
            path.append((descending, at, chosen))
            below = children[at, chosen]
            descending = descending[below > 0]
            leaves[descending] = below[below > 0]

        # Expand: gather the leaves, play their moves, and scatter the results into new nodes.
        games, new, is_growing = nodes[leaves], simulation * size + trees, ~is_over[leaves]
        rewards, _ = games.step(actions, where=is_growing, restart=False)
        add(new, games, rewards)
        children[leaves[is_growing], actions[is_growing]] = new[is_growing]

        # Back up: a value changes sign with each move on the way to the root.
        value = values[np.where(is_growing, new, leaves)]
        for passing, at, chosen in reversed(path):
            value[passing] *= -1
            visits[at, chosen] += 1
            totals[at, chosen] += value[passing]

    # So few visits say little, so the policy follows the moves' values, and a flattened prior.
    means = totals[trees] / visits[trees]
    policy = np.sqrt(priors[trees]) * np.exp(GREED * means)
    policy /= policy.sum(1, keepdims=True)
    return policy, (policy * means).sum(1)


def sample(weights: Floats | NDArray[np.bool_], random: Generator) -> NDArray[np.intp]:
    """An index for each row, in proportion to its weights."""
    return np.asarray((weights / random.exponential(size=weights.shape)).argmax(axis=1))


def play(network: Network, rules: st.Rules, random: Generator) -> tuple[st.Batch, Floats, Floats]:
    """Every position of some games of self-play, with the policy and the value to learn for it."""
    games, turns = st.Batch(GAMES, rules), []
    while len(playing := np.flatnonzero(~games.is_over())):
        before, after = games[playing], games[playing]
        policy, value = search(network, before)
        rewards, _ = after.step(sample(policy, random), restart=False)
        games[playing] = after
        turns.append((playing, before, policy, value, rewards))
    returns = np.zeros(GAMES, np.float32)
    for playing, _, _, value, rewards in reversed(turns):  # Blend in what came of each move.
        value[:] = returns[playing] = (1 - LAMBDA) * value + LAMBDA * (rewards - returns[playing])
    _, positions, policies, values, _ = zip(*turns, strict=True)
    return st.Batch.concatenate(positions), np.concatenate(policies), np.concatenate(values)


@torch.no_grad()
def against_random(network: Network, rules: st.Rules, random: Generator) -> str:
    """How the network's first choice fares with no search at all, as X in half of the games."""
    games, results = st.Batch(TEST_GAMES, rules), np.zeros(TEST_GAMES)
    while not games.is_over().all():
        is_ours = games.turns() == np.arange(TEST_GAMES) % 2
        ours, theirs = network(games)[0].argmax(1).numpy(), sample(games.legal_mask(), random)
        rewards, _ = games.step(np.where(is_ours, ours, theirs), restart=False)
        results += np.where(is_ours, rewards, -rewards)
    won, drawn, lost = (np.mean(results == reward) for reward in (1, 0, -1))
    return f"won {won:.1%}, drew {drawn:.1%}, lost {lost:.1%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", default="classic", help="any but fractal")
    parser.add_argument("--generations", type=int, default=4)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    try:
        rules, random = st.Batch(1, options.rules).rules, np.random.default_rng(options.seed)
    except ValueError as error:
        parser.error(str(error))

    torch.manual_seed(options.seed)
    torch.set_num_threads(1)  # The tensors are too small to share out.
    network = Network()
    optimizer = torch.optim.Adam(network.parameters(), lr=0.01)
    print(f"Untrained: {against_random(network, rules, random)}", flush=True)
    for _ in range(options.generations):
        positions, policies, values = play(network, rules, random)
        for step in range(STEPS):
            part, k = random.integers(len(positions), size=512), step % 8  # k is a symmetry.
            logits, estimates = network(positions[part].transformed(k))
            loss = nn.functional.cross_entropy(logits[:, IMAGES[k]], torch.tensor(policies[part]))
            loss += nn.functional.mse_loss(estimates, torch.tensor(values[part]))
            optimizer.zero_grad()
            loss.backward()  # type: ignore[no-untyped-call]
            optimizer.step()
    print(f"Trained: {against_random(network, rules, random)}")


if __name__ == "__main__":
    main()
