"""The command line that both trainings have."""

import argparse
import subprocess
from dataclasses import dataclass
from pathlib import Path

_ROOT = Path(__file__).resolve().parent.parent


@dataclass(frozen=True)
class Options:
    folder: Path
    jobs: int
    rounds: int | None
    scale: float
    program: Path


def prepare(
    command: str, description: str | None, program: str, *more: argparse.ArgumentParser
) -> Options:
    """Reads the arguments, makes the folder, and builds the program that makes the data."""
    parser = argparse.ArgumentParser(prog=command, description=description, parents=more)
    parser.add_argument("--folder", type=Path, default=_ROOT / "build" / "train")
    parser.add_argument("--jobs", type=int, default=1, help="cores to use")
    parser.add_argument("--rounds", type=int, help="stop after this round")
    parser.add_argument("--scale", type=float, default=1, help="multiplies each round's work")
    flag = f"--{program.replace('_', '-')}"
    parser.add_argument(flag, dest="built", type=Path, help="that program, if it is built already")
    given = parser.parse_args()

    given.folder.mkdir(parents=True, exist_ok=True)
    built = given.built or _build(program, given.folder / "build")
    return Options(given.folder, given.jobs, given.rounds, given.scale, built.resolve())


def _build(program: str, build: Path) -> Path:
    for command in (
        ["cmake", "-S", str(_ROOT), "-B", str(build), "-DSUPERTRIS_BUILD_TRAINING=ON"],
        ["cmake", "--build", str(build), "--target", program],
    ):
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return build / program
