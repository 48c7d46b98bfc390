"""The pure-Python twin of the compiled module, held to the same stub, `_native.pyi`."""

from supertris._pure.batch import play_step, write_legal_masks, write_observations, write_slots
from supertris._pure.core import Core, adopt_hot_methods
from supertris._pure.perft import Counter
from supertris._pure.playouts import playouts
from supertris._pure.search import Searcher
from supertris._pure.solve import solve
from supertris._pure.uct import Uct

__all__ = [
    "ISA",
    "NAME",
    "Core",
    "Counter",
    "Searcher",
    "Uct",
    "adopt_hot_methods",
    "play_step",
    "playouts",
    "solve",
    "write_legal_masks",
    "write_observations",
    "write_slots",
]

NAME: str = "python"
ISA: str = "none"
