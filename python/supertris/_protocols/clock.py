"""How much of a clock one move may take."""

from __future__ import annotations

from supertris._backend import BACKEND
from supertris._board import Board

# Kept back for pipes and a busy machine.
DEFAULT_OVERHEAD = 0.05
# What a move costs when it is made at once, with room to spare.
_QUICKEST_MOVE = 0.001 if BACKEND == "native" else 0.01
# No position tells how long a fractal game will last. This many moves of ours are always paid for.
_FRACTAL_MOVES_COVERED = 500
_FRACTAL_MOVES_A_LEVEL = 30
_FEWEST_MOVES_EXPECTED = 6


def seconds_for_move(
    board: Board, plies: int, left: float, increment: float, overhead: float = DEFAULT_OVERHEAD
) -> float:
    """A share of what is left above a reserve that pays for the rest of the game at top speed.

    `plies` have been played. A search that overruns only shrinks later shares. 0 means: at once.
    """
    if len(board.legal_moves()) == 1:
        return 0.0
    if board.rules.fractal:
        covered = _FRACTAL_MOVES_COVERED
        # The longer it has lasted, the longer it may go on, so shares shrink as it grows.
        expected = max(_FRACTAL_MOVES_A_LEVEL * max(1, len(board.target)), plies)
    else:
        empty_cells = board.position().count(".")
        covered = (empty_cells + 1) // 2
        expected = max(_FEWEST_MOVES_EXPECTED, empty_cells // 4)
    spare = left - overhead - covered * max(0.0, _QUICKEST_MOVE - increment)
    # The increment comes only after the move, so it cannot be spent from an empty clock.
    return max(0.0, min(spare / expected + 0.8 * increment, spare / 2))


def seconds_within(movetime: float, overhead: float = DEFAULT_OVERHEAD) -> float:
    """How long to search, to have answered by `movetime`."""
    return max(0.0, movetime - min(overhead, movetime / 10))
