"""The immutable values that the whole library passes around: players, moves, rules and grids."""
