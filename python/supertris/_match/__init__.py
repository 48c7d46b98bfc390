"""Two players against each other, over many games. See docs/matches.md."""
