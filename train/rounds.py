"""The rounds of training: each plays with the last one's network, and then one expert learns."""

from dataclasses import dataclass

# For each expert, the rules that its games take in turn. `majority` has the most, as it is what
# other engines play and how every nested game is decided.
RULES = {
    "general": (
        *["majority"] * 9,
        *["classic"] * 4,
        *["freedom", "fractal"] * 2,
        "freedom+majority",
        "fractal+majority",
        "wild",
    ),
    "sudoku": (
        *["sudoku", "ultra"] * 8,
        "sudoku=3",
        "sudoku=3+freedom",
        "sudoku=5",
        "sudoku=5+freedom+majority",
        "sudoku=7+majority",
        "sudoku+playable",
        "fractal+majority+sudoku=5",
        "fractal=1+freedom+sudoku=6",
    ),
    "playable": (
        *["playable"] * 8,
        "playable+majority",
        "playable+freedom",
        "playable+wild",
        "playable+fractal+majority",
    ),
}


@dataclass(frozen=True)
class Round:
    games: int
    nodes: int  # For each move.
    window: int  # It learns from the games of this many of its expert's rounds, this the last.
    shown: int  # Samples.
    rate: float
    expert: str = "general"  # Until its first round, any other is a copy of the general one.


ROUNDS = (
    # These only make a player good enough to give the first lessons.
    Round(games=4_000, nodes=400, window=1, shown=1_000_000, rate=0.015),
    Round(games=8_000, nodes=500, window=1, shown=2_000_000, rate=0.015),
    Round(games=16_000, nodes=600, window=1, shown=4_000_000, rate=0.015),
    Round(games=32_000, nodes=800, window=1, shown=8_000_000, rate=0.015),
    # The network that ships learned from rounds like these.
    Round(games=90_000, nodes=1_000, window=1, shown=42_000_000, rate=0.012),
    Round(games=86_000, nodes=1_200, window=2, shown=45_000_000, rate=0.01),
    Round(games=60_000, nodes=900, window=1, shown=20_000_000, rate=0.015, expert="sudoku"),
    Round(games=42_000, nodes=1_000, window=2, shown=36_000_000, rate=0.012, expert="sudoku"),
    Round(games=28_000, nodes=700, window=1, shown=8_000_000, rate=0.015, expert="playable"),
    Round(games=40_000, nodes=1_000, window=2, shown=20_000_000, rate=0.01, expert="playable"),
    Round(games=122_000, nodes=1_600, window=3, shown=80_000_000, rate=0.01),
)
