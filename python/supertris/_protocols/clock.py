"""How much of a clock one move may take."""

from __future__ import annotations

from supertris._backend import BACKEND
from supertris._board import Board

# Seconds kept in reserve for the delays of pipes and of a busy machine.
DEFAULT_OVERHEAD = 0.05
# A generous estimate of the seconds that a move takes with no search.
_QUICKEST_MOVE = 0.001 if BACKEND == "native" else 0.01
# The length of a fractal game cannot be foreseen, so time for this many moves is always reserved.
_FRACTAL_MOVES_COVERED = 500
_FRACTAL_MOVES_A_LEVEL = 30
_FEWEST_MOVES_EXPECTED = 6


def seconds_for_move(
    board: Board, plies: int, left: float, increment: float, overhead: float = DEFAULT_OVERHEAD
) -> float:
    """The seconds to think, or 0 to move at once, when `plies` moves have been played.

    Enough time to finish the game with no search is reserved, and the rest is shared between the
    moves that are expected. So a search that overruns only shortens later ones.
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
