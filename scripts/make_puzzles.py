"""Chooses the page's puzzles from those that `supertris puzzles` finds, and writes their file.

Run it with a Python that has the working tree installed.
"""

import json
import math
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from shell import ROOT, output
from supertris import Board, NotationError, forced_wins, records
from supertris._jobs.puzzles import LONGEST, length_of

FILE = ROOT / "python" / "supertris" / "_apps" / "web" / "page" / "puzzles.json"
# A position with more nested games than this has is hard to take in.
LONGEST_POSITION = 400
# More moves than a board's are a free move, which is no better a puzzle for it.
ENOUGH_CHOICES = 7


class Order(NamedTuple):
    """How many puzzles of each length to find, and how many of them to keep."""

    found: int
    kept: int


ORDERS = {
    "classic": Order(150, 30),
    "sudoku=4": Order(40, 15),
    "freedom": Order(150, 15),
    "fractal": Order(120, 15),
}


def positions(puzzle: Board) -> Iterator[Board]:
    board = Board(puzzle.start, puzzle.rules)
    for move in puzzle.history:
        yield board
        board.push(move)


def choices(puzzle: Board) -> list[int]:
    """The number of legal moves at each of the solver's turns."""
    return [len(board.legal_moves()) for board in positions(puzzle)][::2]


def part_of_the_options(puzzle: Board) -> int:
    """2 if the solution rests on them, 1 if it only lies in a nested game, and otherwise 0."""
    games = {move.path[:-2] for move in puzzle.history}
    if games != {()}:
        return min(len(games), 2)
    with suppress(NotationError):  # A closed nested game has no classic form.
        classic_wins = forced_wins(Board(puzzle.start), puzzle.ply)
        return 0 if classic_wins == {puzzle.history[0]: puzzle.ply} else 2
    return 0


def merit(puzzle: Board) -> tuple[int, ...]:
    counts = [min(count, ENOUGH_CHOICES) for count in choices(puzzle)]
    is_plain = len(puzzle.start) <= LONGEST_POSITION and counts[0] > 2
    return is_plain, part_of_the_options(puzzle), counts[0] + sum(counts)


def chosen(rules: str, order: Order) -> Iterator[Board]:
    """By length, and then from the fewest ways to go wrong to the most."""
    options = ["--rules", rules, "--count", str(order.found * LONGEST), "--seed", "1"]
    text = output(sys.executable, "-m", "supertris", "puzzles", *options)
    found = [record.board for record in records.loads(text)]
    for length in range(1, LONGEST + 1):
        best = sorted((each for each in found if length_of(each) == length), key=merit)
        yield from sorted(best[-order.kept :], key=lambda each: math.prod(choices(each)))


if __name__ == "__main__":
    solutions = {
        rules: {each.start: " ".join(map(str, each.history)) for each in chosen(rules, order)}
        for rules, order in ORDERS.items()
    }
    FILE.write_bytes(json.dumps(solutions, indent=2).encode() + b"\n")
