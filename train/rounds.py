"""The rounds that made the network that ships: each plays with the last one's, then learns."""

from dataclasses import dataclass

# A game's rules are taken from here in turn. `majority` has the most, as it is what other engines
# play and how every nested game is decided.
RULES = (
    *["majority"] * 12,
    *["classic"] * 4,
    "freedom",
    "freedom+majority",
    "sudoku",
    "sudoku",
    "ultra",
    "sudoku=3",
    "sudoku=5+majority",
    "fractal",
    "fractal+majority",
    "fractal+freedom+majority+sudoku=6",
    "fractal=1+freedom+sudoku=6",
)


@dataclass(frozen=True)
class Round:
    games: int
    nodes: int  # For each move.
    window: int  # It learns from the games of this many rounds, its own the last.
    shown: int  # Samples.
    rate: float
    hidden: int = 256  # Units. Fewer learn more quickly from the first, poor games.


ROUNDS = (
    Round(games=3_000, nodes=400, window=1, shown=400_000, rate=0.01),
    Round(games=3_000, nodes=400, window=1, shown=400_000, rate=0.01),
    Round(games=4_000, nodes=500, window=1, shown=600_000, rate=0.01),
    Round(games=6_000, nodes=600, window=1, shown=800_000, rate=0.01),
    Round(games=10_000, nodes=800, window=2, shown=1_500_000, rate=0.01),
    Round(games=16_000, nodes=1_000, window=2, shown=3_000_000, rate=0.01),
    Round(games=24_000, nodes=1_000, window=2, shown=5_000_000, rate=0.008),
    Round(games=32_000, nodes=1_200, window=2, shown=7_000_000, rate=0.006),
    Round(games=40_000, nodes=1_500, window=3, shown=12_000_000, rate=0.005),
    Round(games=0, nodes=0, window=4, shown=16_000_000, rate=0.005, hidden=512),
    Round(games=50_000, nodes=1_800, window=4, shown=24_000_000, rate=0.004, hidden=512),
    Round(games=48_000, nodes=2_200, window=4, shown=32_000_000, rate=0.004, hidden=512),
)
