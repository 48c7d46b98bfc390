"""Super (Ultimate) Tic-Tac-Toe: the classic game, and options that change its rules."""

from supertris._backend import BACKEND, ISA
from supertris._base.errors import IllegalMoveError, NotationError
from supertris._board import Board
from supertris._jobs.batch import Batch
from supertris._jobs.engine import Engine, Line, SearchResult, search
from supertris._jobs.perft import PerftProgress, divide, perft
from supertris._jobs.playouts import PlayoutResult, playouts
from supertris._jobs.review import MoveReview, review
from supertris._jobs.solve import Solution, solve
from supertris._values.grid import Grid
from supertris._values.move import Move
from supertris._values.outcome import Outcome, Reason
from supertris._values.player import Player
from supertris._values.rules import Rules

__version__ = "0.2.0"

__all__ = [
    "BACKEND",
    "ISA",
    "Batch",
    "Board",
    "Engine",
    "Grid",
    "IllegalMoveError",
    "Line",
    "Move",
    "MoveReview",
    "NotationError",
    "Outcome",
    "PerftProgress",
    "Player",
    "PlayoutResult",
    "Reason",
    "Rules",
    "SearchResult",
    "Solution",
    "divide",
    "perft",
    "playouts",
    "review",
    "search",
    "solve",
]

# Pickles and tracebacks name a class by its module. Naming the package leaves the private modules
# free to move.
for _name in __all__:
    if callable(globals()[_name]):
        globals()[_name].__module__ = __name__
del _name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from supertris import formats as formats
    from supertris import records as records
else:

    def __getattr__(name: str) -> object:
        """`supertris.records` needs no import of its own, and loads when it is first used."""
        if name not in ("formats", "records"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return __import__(f"{__name__}.{name}", fromlist=["__all__"])


del TYPE_CHECKING
