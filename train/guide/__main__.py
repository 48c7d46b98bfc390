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
from train.options import prepare


class _Round(NamedTuple):
    duels: int
    window: int  # It learns from the proofs of this many rounds, its own the last.
    shown: int  # Samples.


# Those that made the guide that ships. Each solves with the last one's guide.
_ROUNDS = (
    _Round(duels=4_000, window=1, shown=3_000_000),
    _Round(duels=16_000, window=2, shown=10_000_000),
    _Round(duels=60_000, window=2, shown=60_000_000),
)
_RULES = (*["classic"] * 4, *["majority"] * 2, "freedom", "freedom+majority")
# At most this many duels are lost when a run is interrupted, for each job.
_DUELS_A_FILE = 2_000


class Training:
    """Every file appears whole or not at all, so whatever is in the folder is done."""

    def __init__(self, folder: Path, sampler: Path, jobs: int) -> None:
        self._folder = folder
        self._sampler = sampler
        self._jobs = jobs
        clues, rows = map(int, subprocess.check_output([sampler, "--shape"]).split())
        self._new_model = partial(Model, clues, rows)
        torch.manual_seed(0)
        self._save(self._new_model(), 0)

    def guide(self, number: int) -> Path:
        return self._folder / f"guide-{number}.bin"

    def run(self, number: int, plan: _Round) -> None:
        if self.guide(number).exists():
            return
        with ThreadPoolExecutor(self._jobs) as pool:
            list(pool.map(partial(self._solve, number, plan), range(0, plan.duels, _DUELS_A_FILE)))
        torch.manual_seed(number)
        model = self._new_model()
        recent = range(number - plan.window + 1, number + 1)
        files = [
            path for old in recent for path in sorted(self._folder.glob(f"proofs-{old}-*.bin"))
        ]
        samples = model.read_samples(files)
        print(f"round {number}: learning from {len(samples):,} positions")
        model.fit(samples, plan.shown)
        self._save(model, number)

    def _solve(self, number: int, plan: _Round, first_duel: int) -> None:
        path = self._folder / f"proofs-{number}-{first_duel}.bin"
        if not path.exists():
            duels = min(_DUELS_A_FILE, plan.duels - first_duel)
            with whole(path) as output:
                arguments = [self.guide(number - 1), output, number << 32 | first_duel, duels]
                subprocess.run([self._sampler, *map(str, arguments), *_RULES], check=True)

    def _save(self, model: Model, number: int) -> None:
        with whole(self.guide(number)) as output:
            output.write_bytes(model.quantised())


def main() -> None:
    options = prepare("python -m train.guide", __doc__, "sample_proofs")
    torch.set_num_threads(options.jobs)
    training = Training(options.folder, options.program, options.jobs)
    rounds = _ROUNDS[: options.rounds]
    for number, plan in enumerate(rounds, 1):
        duels, shown = math.ceil(plan.duels * options.scale), int(plan.shown * options.scale)
        training.run(number, plan._replace(duels=duels, shown=shown))
    print(f"To ship {training.guide(len(rounds))}, copy it to cpp/src/solve/guide.bin.")


if __name__ == "__main__":
    main()
