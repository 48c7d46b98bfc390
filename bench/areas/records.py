"""Reading a file of games, over pushing the same moves, already parsed."""

import tempfile
from itertools import cycle, islice
from pathlib import Path
from random import Random
from time import perf_counter

from bench.games import random_game
from bench.processes import NATIVE, in_fresh_process
from bench.rows import BenchError, Figures, Row, Settings, Target, best_of
from supertris import Board, records

_GAMES = 100_000
_DIFFERENT_GAMES = 1_000  # The reader keeps nothing between games, so repeats cost it the same.


def _boards(seed: int) -> list[Board]:
    random = Random(seed)
    return [random_game(random) for _ in range(_DIFFERENT_GAMES)]


def _seconds_to_read(path: str) -> float:
    began = perf_counter()
    games = sum(record.board.is_over() for record in records.read(path))
    seconds = perf_counter() - began
    if games != _GAMES:
        raise BenchError(f"{games} finished games were read, not {_GAMES}")
    return seconds


def _seconds_to_push(seed: int) -> float:
    games = list(islice(cycle([board.history for board in _boards(seed)]), _GAMES))
    began = perf_counter()
    for moves in games:
        board = Board()
        for move in moves:
            board.push(move)
    return perf_counter() - began


def _compare(settings: Settings) -> Figures:
    text = records.dumps(
        records.Record(board, {"Event": "Bench", "Round": str(number), "X": "Ada", "O": "Bo"})
        for number, board in enumerate(_boards(settings.seed), 1)
    )
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "games.pgn")
        path.write_text("\n".join([text] * (_GAMES // _DIFFERENT_GAMES)), encoding="utf-8")
        return best_of(
            settings,
            ours=lambda: in_fresh_process(NATIVE, _seconds_to_read, str(path)),
            baseline=lambda: in_fresh_process(NATIVE, _seconds_to_push, settings.seed),
            best=min,
        )


ROWS = [
    Row(
        "records",
        "reading a file of 100,000 games",
        baseline="pushing their moves",
        unit="s",
        target=Target(15, at_most=True),
        measure=_compare,
    )
]
