"""The pure-Python twin of the compiled module, held to the same stub, `native.pyi`."""

from supertris._backend.pure.core import Core, Shadowable, adopt_hot_methods
from supertris._backend.pure.perft import Counter
from supertris._backend.pure.playouts import play_randomly, playouts
from supertris._backend.pure.positions import count_positions
from supertris._backend.pure.search import Searcher, forced_wins
from supertris._backend.pure.solver import Solver
from supertris._backend.pure.uct import Uct

__all__ = [
    "ISA",
    "NAME",
    "Core",
    "Counter",
    "Searcher",
    "Shadowable",
    "Solver",
    "Uct",
    "adopt_hot_methods",
    "count_positions",
    "forced_wins",
    "play_randomly",
    "play_step",
    "playouts",
    "write_keys",
    "write_legal_masks",
    "write_observations",
    "write_slots",
]

NAME: str = "python"
ISA: str = "none"


def __getattr__(name: str) -> object:
    """The batch functions need NumPy, so they load when they are first used."""
    if name not in __all__:
        raise AttributeError(name)
    function = globals()[name] = getattr(__import__(f"{__name__}.batch", fromlist=[name]), name)
    return function
