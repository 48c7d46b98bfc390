"""What a written proof and a checkpoint add to the cost of `solve`."""

from functools import partial
from itertools import count, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter

import supertris
from bench.games import random_game
from bench.processes import NATIVE, in_fresh_process
from bench.rows import Figures, Row, Settings, Target, best_of

_Start = tuple[str, str]  # A position and its rules.

_POSITIONS = 8
_RANDOM_MOVES = 36
_FEWEST_NODES, _MOST_NODES = 50_000, 1_000_000


def _classic(is_drawn: bool, seed: int) -> list[_Start]:
    def suits(board: supertris.Board) -> bool:
        found = supertris.solve(board, nodes=_MOST_NODES)
        return bool(found and found.nodes >= _FEWEST_NODES and (found.winner is None) == is_drawn)

    chance = Random(seed)
    boards = (random_game(chance, most_moves=_RANDOM_MOVES) for _ in count())
    return [(board.position(), "classic") for board in islice(filter(suits, boards), _POSITIONS)]


def _seconds(starts: list[_Start], file_for: str | None) -> float:
    with TemporaryDirectory() as folder:
        began = perf_counter()
        for number, start in enumerate(starts):
            file = Path(folder, str(number))
            supertris.solve(
                supertris.Board(*start),
                proof=file if file_for == "proof" else None,
                checkpoint=file if file_for == "checkpoint" else None,
            )
        return perf_counter() - began


def _cost(file_for: str, is_drawn: bool | None, settings: Settings) -> Figures:
    """On classic wins or draws or, with `None`, on `sudoku=2`."""
    if is_drawn is None:
        starts = [(supertris.Board().position(), "sudoku=2")]
    else:
        starts = in_fresh_process(NATIVE, _classic, is_drawn, settings.seed)
    return best_of(
        settings,
        ours=lambda: in_fresh_process(NATIVE, _seconds, starts, file_for),
        baseline=lambda: in_fresh_process(NATIVE, _seconds, starts, None),
        best=min,
    )


ROWS = [
    Row(
        name,
        f"`solve` with a {file_for}: {what}",
        baseline="without",
        unit="s",
        target=Target(3, at_most=True),
        measure=partial(_cost, file_for, is_drawn),
    )
    for name, file_for, what, is_drawn in (
        ("proof-sudoku", "proof", "`sudoku=2` from the empty board", None),
        ("proof-wins", "proof", "eight classic wins", False),
        ("proof-draws", "proof", "eight classic draws", True),
        ("proof-checkpoint", "checkpoint", "`sudoku=2` from the empty board", None),
    )
]
