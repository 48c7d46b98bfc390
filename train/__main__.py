"""`python -m train`: rounds of self-play and learning. Run it again to resume."""

import math
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import torch

from train import samples
from train.export import quantised
from train.files import whole
from train.fit import error, fit
from train.model import Model
from train.options import prepare
from train.rounds import ROUNDS, RULES, Round

# At most this many games are lost when a run is interrupted, for each job.
_GAMES_A_FILE = 1_000


class Training:
    """Every file appears whole or not at all, so whatever is in the folder is done."""

    def __init__(self, folder: Path, self_play: Path, jobs: int) -> None:
        self._folder = folder
        self._self_play = self_play
        self._jobs = jobs
        torch.manual_seed(0)
        self._model = Model(ROUNDS[0].hidden)
        self._save(0)

    def network(self, number: int) -> Path:
        return self._folder / f"network-{number}.bin"

    def run(self, number: int, plan: Round) -> None:
        torch.manual_seed(number)
        self._model = self._model.widened(plan.hidden)
        if self.network(number).exists():
            self._model.load_state_dict(torch.load(self.network(number).with_suffix(".pt")))
            return
        with ThreadPoolExecutor(self._jobs) as pool:
            parts = range(0, plan.games, _GAMES_A_FILE)
            played = list(pool.map(lambda first: self._play(number, plan, first), parts))
        if played:
            # No model has seen these games yet, so this error is a fair one.
            new = samples.read(played)
            unseen = error(self._model, new[:50_000])
            print(f"round {number}: {len(new):,} positions, error {unseen:.4f}")
        recent = range(number - plan.window + 1, number + 1)
        files = [path for old in recent for path in sorted(self._folder.glob(f"games-{old}-*.bin"))]
        fit(self._model, samples.read(files), plan.shown, plan.rate, seed=number)
        self._save(number)

    def _play(self, number: int, plan: Round, first_game: int) -> Path:
        path = self._folder / f"games-{number}-{first_game}.bin"
        if not path.exists():
            games = min(_GAMES_A_FILE, plan.games - first_game)
            seed = number << 32 | first_game
            with whole(path) as output:
                arguments = [self.network(number - 1), output, seed, games, plan.nodes, *RULES]
                subprocess.run([self._self_play, *map(str, arguments)], check=True)
        return path

    def _save(self, number: int) -> None:
        path = self.network(number)
        torch.save(self._model.state_dict(), path.with_suffix(".pt"))
        with whole(path) as output:
            output.write_bytes(quantised(self._model))


def main() -> None:
    options = prepare("python -m train", __doc__, "self_play")
    torch.set_num_threads(options.jobs)
    training = Training(options.folder, options.program, options.jobs)
    rounds = ROUNDS[: options.rounds]
    for number, plan in enumerate(rounds, 1):
        games, shown = math.ceil(plan.games * options.scale), int(plan.shown * options.scale)
        training.run(number, replace(plan, games=games, shown=shown))
    print(f"To ship {training.network(len(rounds))}, copy it to cpp/src/search/network.bin.")


if __name__ == "__main__":
    main()
