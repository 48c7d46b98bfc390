"""`python -m train.guide`: rounds of solving and learning. Run it again to resume."""

import math
import subprocess
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import torch

from train.files import whole
from train.guide.model import Model
from train.options import Options, prepare


class _Round(NamedTuple):
    rules: dict[str, int]  # With each one's share of the games.
    games: int
    nodes: int  # The most that any of their duels gets.
    window: int  # It learns from the searches of this many rounds, its own the last.
    shown: int  # Samples.
    moves: int = 81  # A game stops after these, so that a few give searches of the opening.


_FLAT = {"classic": 4, "majority": 2, "freedom": 1, "freedom+majority": 1}
_SUDOKU = {
    "sudoku=1": 1,
    "sudoku=2": 1,
    "freedom+sudoku=2": 1,
    "sudoku=3": 6,
    "freedom+sudoku=3": 1,
    "sudoku=4": 2,
    "majority+sudoku=4": 1,
    "ultra": 6,
    "sudoku=5": 1,
    "freedom+majority+sudoku=6": 1,
    "freedom+sudoku=7": 1,
    "sudoku=8": 1,
}
# By the kind of duel. Each round solves with the last one's guide.
_ROUNDS = {
    "flat": (
        _Round(_FLAT, games=1_500, nodes=50_000, window=1, shown=3_000_000),
        _Round(_FLAT, games=2_200, nodes=100_000, window=2, shown=6_000_000),
    ),
    "sudoku": (
        _Round(_SUDOKU, games=1_500, nodes=50_000, window=1, shown=3_000_000),
        _Round(_SUDOKU, games=8_000, nodes=100_000, window=2, shown=10_000_000),
        _Round(_SUDOKU, games=14_000, nodes=60_000, window=2, shown=20_000_000),
        _Round({"sudoku=3": 1}, games=40, nodes=40_000_000, window=3, shown=60_000_000, moves=1),
    ),
}
# Jobs share a round by files, and an interrupted run loses one file for each job.
_FILES_A_ROUND = 20


class Training:
    """Every file appears whole or not at all, so whatever is in the folder is done."""

    def __init__(self, kind: str, options: Options) -> None:
        self._kind = kind
        self._options = options
        shape = subprocess.check_output([options.program, kind]).split()
        self._new_model = partial(Model, *map(int, shape))
        torch.manual_seed(0)
        self._save(self._new_model(), 0)

    def guide(self, number: int) -> Path:
        return self._options.folder / f"{self._kind}-guide-{number}.bin"

    def run(self, number: int, plan: _Round) -> None:
        if self.guide(number).exists():
            return
        starts = sorted({plan.games * i // _FILES_A_ROUND for i in range(_FILES_A_ROUND + 1)})
        with ThreadPoolExecutor(self._options.jobs) as pool:
            list(pool.map(partial(self._solve, number, plan), starts, starts[1:]))
        torch.manual_seed(number)
        model = self._new_model()
        files = [
            path
            for old in range(number - plan.window + 1, number + 1)
            for path in sorted(self._options.folder.glob(f"{self._kind}-proofs-{old}-*.bin"))
        ]
        samples = model.read_samples(files)
        print(f"{self._kind}, round {number}: learning from {len(samples):,} positions")
        model.fit(samples, plan.shown)
        self._save(model, number)

    def _solve(self, number: int, plan: _Round, first_game: int, end_game: int) -> None:
        path = self._options.folder / f"{self._kind}-proofs-{number}-{first_game}.bin"
        if path.exists():
            return
        seed, games = number << 32 | first_game, end_game - first_game
        rules = [text for text, share in plan.rules.items() for _ in range(share)]
        with whole(path) as output:
            arguments = [self._kind, self.guide(number - 1), output, seed, games, plan.nodes]
            command = [self._options.program, *arguments, plan.moves, *rules]
            subprocess.run(list(map(str, command)), check=True)

    def _save(self, model: Model, number: int) -> None:
        with whole(self.guide(number)) as output:
            output.write_bytes(model.quantised())


def main() -> None:
    options = prepare("python -m train.guide", __doc__, "sample_proofs")
    torch.set_num_threads(options.jobs)
    for kind, all_rounds in _ROUNDS.items():
        rounds = all_rounds[: options.rounds]
        training = Training(kind, options)
        for number, plan in enumerate(rounds, 1):
            games, shown = math.ceil(plan.games * options.scale), int(plan.shown * options.scale)
            training.run(number, plan._replace(games=games, shown=shown))
        print(f"To ship {training.guide(len(rounds))}, copy it to cpp/src/solve/{kind}_clues.bin.")


if __name__ == "__main__":
    main()
