"""Super (Ultimate) Tic-Tac-Toe: the classic game, and options that change its rules."""

from supertris._backend import BACKEND, ISA
from supertris._base.errors import IllegalMoveError, NotationError
from supertris._base.version import __version__ as __version__
from supertris._board import Board
from supertris._jobs.engine import Engine, Line, SearchResult, search
from supertris._jobs.perft import PerftProgress, divide, perft
from supertris._jobs.playouts import PlayoutResult, playouts, random_game
from supertris._jobs.positions import count_positions
from supertris._jobs.review import MoveReview, review
from supertris._jobs.solve import Solution, SolveProgress, forced_wins, solve
from supertris._values.grid import Grid
from supertris._values.move import Move
from supertris._values.outcome import Outcome, Reason
from supertris._values.player import Player
from supertris._values.rules import Rules

__all__ = [
    "BACKEND",
    "ISA",
    "Batch",
    "Board",
    "Engine",
    "Forfeit",
    "Grid",
    "IllegalMoveError",
    "Line",
    "MatchResult",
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
    "SolveProgress",
    "Strategy",
    "UgiEngine",
    "count_positions",
    "divide",
    "forced_wins",
    "match",
    "perft",
    "playouts",
    "random_game",
    "review",
    "search",
    "search_many",
    "solve",
]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from supertris import formats as formats
    from supertris import records as records
    from supertris._jobs.batch import Batch
    from supertris._jobs.search_many import search_many
    from supertris._jobs.strategy import Strategy
    from supertris._match.api import match
    from supertris._match.result import Forfeit, MatchResult
    from supertris._match.ugi_engine import UgiEngine
else:
    # These load when they are first used, which keeps `import supertris` quick.
    _LAZY = {
        "Batch": "_jobs.batch",
        "Forfeit": "_match.result",
        "MatchResult": "_match.result",
        "Strategy": "_jobs.strategy",
        "UgiEngine": "_match.ugi_engine",
        "formats": "formats",
        "match": "_match.api",
        "records": "records",
        "search_many": "_jobs.search_many",
    }

    def _publish(name: str, value: object) -> object:
        # Pickles name a class by its module. Naming the package lets the private ones move.
        if callable(value):
            value.__module__ = __name__
        globals()[name] = value
        return value

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = __import__(f"{__name__}.{_LAZY[name]}", fromlist=[name])
        return _publish(name, getattr(module, name, module))

    def __dir__() -> list[str]:
        return sorted({*globals(), *_LAZY})

    for _name in set(__all__) - set(_LAZY):
        _publish(_name, globals()[_name])

del TYPE_CHECKING
