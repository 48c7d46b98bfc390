"""The time that importing takes, and the memory that counts and boards take."""

from dataclasses import replace
from random import Random

from bench.games import move_texts, random_game
from bench.memory import peak_bytes
from bench.processes import NATIVE, output_of
from bench.rows import PYTHON, Figures, Row, Settings, Target, best_of

_IMPORTS_A_ROUND = 3
_TIME_IMPORT = "from time import perf_counter as now; t = now(); import {}; print(now() - t)"

_FRACTAL_GAMES = 300
_BOARDS = 2_000
_HOLD_BOARDS = """
import supertris
moves = [supertris.Move.parse(text) for text in {moves!r}.split()]
boards = [supertris.Board(rules="fractal") for _ in range({boards})]
for board in boards:
    for move in moves[:{played}]:
        board.push(move)
"""


def _import_milliseconds(module: str) -> float:
    # Bytecode is cached, so that the best round times importing and not compiling.
    environment = {**NATIVE, "PYTHONDONTWRITEBYTECODE": ""}
    return 1e3 * float(output_of([PYTHON.get(), "-c", _TIME_IMPORT.format(module)], environment))


def _import_time(settings: Settings) -> Figures:
    return best_of(
        replace(settings, rounds=settings.rounds * _IMPORTS_A_ROUND),
        ours=lambda: _import_milliseconds("supertris"),
        baseline=lambda: _import_milliseconds("numpy"),
        best=min,
    )


def _perft_memory(settings: Settings) -> Figures:
    return best_of(
        settings,
        ours=lambda: peak_bytes("import supertris; supertris.perft(supertris.Board(), 10)") / 1e6,
        baseline=lambda: peak_bytes("import supertris") / 1e6,
        best=min,
    )


def _board_growth(settings: Settings) -> Figures:
    """Bytes a move over the longest of many fractal games, and over its first quarter."""
    random = Random(settings.seed)
    moves = max(
        (move_texts(random_game(random, "fractal")) for _ in range(_FRACTAL_GAMES)), key=len
    )

    def bytes_a_board(played: int) -> float:
        code = _HOLD_BOARDS.format(moves=" ".join(moves), boards=_BOARDS, played=played)
        return peak_bytes(code) / _BOARDS

    empty = bytes_a_board(0)
    whole, quarter = len(moves), len(moves) // 4
    return Figures(
        ours=(bytes_a_board(whole) - empty) / whole,
        baseline=(bytes_a_board(quarter) - empty) / quarter,
    )


ROWS = [
    Row(
        "import-time",
        "import supertris",
        baseline="import numpy",
        unit="ms",
        target=Target(1 / 3, at_most=True),
        measure=_import_time,
    ),
    Row(
        "memory-perft",
        "peak memory of perft 10",
        baseline="bare import",
        unit="MB",
        target=Target(10, at_most=True, excess=True),
        measure=_perft_memory,
    ),
    Row(
        "memory-board",
        "a board's growth over a long fractal game",
        baseline="first quarter",
        unit="bytes/move",
        # Growth in step with the game gives 1, or up to 2 where a vector has just doubled.
        # Growth with the square of its length gives 4.
        target=Target(2, at_most=True),
        measure=_board_growth,
    ),
]
