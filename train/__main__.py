"""`python -m train`: rounds of self-play and learning. Run it again to resume."""

import argparse
import math
import subprocess
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from dataclasses import replace
from pathlib import Path

import torch

from train.files import whole
from train.fit import Learner, read_samples
from train.model import Model, random_model
from train.network_file import EXPERTS, experts_in, quantised
from train.options import prepare
from train.rounds import ROUNDS, RULES, Round

# At most this many games are lost when a run is interrupted, for each job.
_GAMES_A_FILE = 2_000
_SHIPPED = Path(__file__).resolve().parent.parent / "cpp/src/search/network.bin"


class Training:
    """Every file appears whole or not at all, so whatever is in the folder is done."""

    def __init__(self, folder: Path, self_play: Path, jobs: int) -> None:
        self._folder = folder
        self._self_play = self_play
        self._learner = Learner(self_play.with_name("gradient.so"))
        self._jobs = jobs

    def network(self, number: int) -> Path:
        return self._folder / f"network-{number}.bin"

    def save(self, number: int, experts: dict[str, Model]) -> None:
        with whole(self.network(number)) as output:
            output.write_bytes(quantised(experts))

    def run(self, number: int, plan: Round) -> None:
        if self.network(number).exists():
            return
        with ThreadPoolExecutor(self._jobs) as pool:
            parts = range(0, plan.games, _GAMES_A_FILE)
            new = read_samples([*pool.map(lambda first: self._play(number, plan, first), parts)])
        experts = experts_in(self.network(number - 1).read_bytes())
        model = experts[plan.expert]
        # The model has not seen these games yet, so this error is a fair one.
        some = new[:50_000]
        error = math.sqrt(self._learner.measure(model, some)[0] / len(some))
        print(f"round {number}: {len(new):,} positions, error {error:.4f}")

        own = [old for old, its in enumerate(ROUNDS[:number], 1) if its.expert == plan.expert]
        files = [path for old in own[-plan.window :] for path in self._games(old)]
        self._learner.fit(model, read_samples(files), plan.shown, plan.rate, seed=number)
        for untrained in set(EXPERTS) - {done.expert for done in ROUNDS[:number]}:
            experts[untrained] = deepcopy(experts["general"])
        self.save(number, experts)

    def _games(self, number: int) -> list[Path]:
        return sorted(self._folder.glob(f"games-{number}-*.bin"))

    def _play(self, number: int, plan: Round, first_game: int) -> Path:
        path = self._folder / f"games-{number}-{first_game}.bin"
        if not path.exists():
            games = min(_GAMES_A_FILE, plan.games - first_game)
            seed = number << 32 | first_game
            with whole(path) as output:
                arguments = [self.network(number - 1), output, seed, games, plan.nodes]
                command = [self._self_play, *arguments, *RULES[plan.expert]]
                subprocess.run(list(map(str, command)), check=True)
        return path


def main() -> None:
    after = argparse.ArgumentParser(add_help=False)
    after.add_argument(
        "--after", type=int, default=0, help="take the shipped network as this round's result"
    )
    options = prepare("python -m train", __doc__, "self_play", after)
    first = after.parse_known_args()[0].after
    torch.set_num_threads(1)  # Its tensors are too small to share out.
    torch.manual_seed(0)
    training = Training(options.folder, options.program, options.jobs)
    experts = experts_in(_SHIPPED.read_bytes()) if first else dict.fromkeys(EXPERTS, random_model())
    training.save(first, experts)
    rounds = ROUNDS[: options.rounds]
    for number, plan in enumerate(rounds[first:], first + 1):
        games, shown = math.ceil(plan.games * options.scale), int(plan.shown * options.scale)
        training.run(number, replace(plan, games=games, shown=shown))
    print(f"To ship {training.network(len(rounds))}, copy it to cpp/src/search/network.bin.")


if __name__ == "__main__":
    main()
