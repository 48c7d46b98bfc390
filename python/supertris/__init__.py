"""Super (Ultimate) Tic-Tac-Toe: the classic game and the fractal, sudoku and freedom rules."""

from supertris._backend import BACKEND, ISA
from supertris._batch import Batch
from supertris._board import Board
from supertris._errors import IllegalMoveError, NotationError
from supertris._grid import Grid
from supertris._move import Move
from supertris._outcome import Outcome, Reason
from supertris._perft import PerftProgress, divide, perft
from supertris._player import Player
from supertris._playouts import PlayoutResult, playouts
from supertris._rules import Rules

__version__ = "0.1.0"

__all__ = [
    "BACKEND",
    "ISA",
    "Batch",
    "Board",
    "Grid",
    "IllegalMoveError",
    "Move",
    "NotationError",
    "Outcome",
    "PerftProgress",
    "Player",
    "PlayoutResult",
    "Reason",
    "Rules",
    "divide",
    "perft",
    "playouts",
]

# Pickles and tracebacks name a class by its module. Naming the package leaves the private modules
# free to move.
for _name in __all__:
    if callable(globals()[_name]):
        globals()[_name].__module__ = __name__
del _name
