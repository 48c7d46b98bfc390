"""Two players against each other, over many games. See docs/bots/matches.md."""
