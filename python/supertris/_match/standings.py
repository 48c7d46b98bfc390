"""The result so far, from the first entrant's side, and what it says about Elo."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from math import inf, log10

from supertris._base.statistics import Z_95, wilson_interval
from supertris._match.game import Game


def elo(score: float) -> float:
    if not 0 < score < 1:
        return -inf if score <= 0 else inf
    return 400 * log10(score / (1 - score))


def score_interval(groups: Sequence[Sequence[float]], weight: float = 1.0) -> tuple[float, float]:
    """The 95% interval of the mean score. Each group has the points of one opening's games, and
    each game counts as `weight` of an independent one.

    The two games of an opening are not independent, so the spread is measured between openings.
    It says how many coin flips the match is worth, and Wilson's interval for those does the rest.
    About two openings lost twice and two won twice join that measurement: otherwise a short match
    whose openings all ended alike would claim certainty.
    """
    # The weight, the points and the games of each.
    real = [(weight, sum(group), len(group)) for group in groups]
    padded = [*real, (Z_95**2 / 2, 0.0, 2), (Z_95**2 / 2, 2.0, 2)]
    games = sum(w * size for w, _, size in padded)
    mean = sum(w * points for w, points, _ in padded) / games
    squares = sum(w * (points - mean * size) ** 2 for w, points, size in padded)
    flips_a_game = weight * mean * (1 - mean) * games / squares
    return wilson_interval(
        flips_a_game * sum(map(sum, groups)), flips_a_game * sum(map(len, groups))
    )


class Standings:
    def __init__(self) -> None:
        self.wins = self.draws = self.losses = 0
        self._by_opening: dict[int, list[float]] = {}
        self._copies: Counter[int] = Counter()  # How often each game was played, by fingerprint.
        self._copies_squared = 0
        # For each entrant.
        self.forfeits, self.moves = [0, 0], [0, 0]
        self.seconds, self.longest = [0.0, 0.0], [0.0, 0.0]

    def add(self, game: Game) -> None:
        winner = None if game.winner is None else game.entrant_of(game.winner)
        self.wins += winner == 0
        self.losses += winner == 1
        self.draws += winner is None
        points = 0.5 if winner is None else 1.0 - winner
        self._by_opening.setdefault((game.number + 1) // 2, []).append(points)
        fingerprint = game.fingerprint()
        self._copies_squared += 2 * self._copies[fingerprint] + 1
        self._copies[fingerprint] += 1
        if winner is not None and game.forfeit is not None:
            self.forfeits[1 - winner] += 1
        for entrant, seconds in enumerate(game.seconds):
            self.moves[entrant] += len(seconds)
            self.seconds[entrant] += sum(seconds)
            self.longest[entrant] = max([self.longest[entrant], *seconds])

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> float:
        return (self.wins + self.draws / 2) / self.games

    @property
    def repeats(self) -> int:
        return self.games - len(self._copies)

    @property
    def weight(self) -> float:
        """Kish's effective sample size, as a share of the games. It is 1 if none is repeated."""
        return self.games / self._copies_squared

    @property
    def interval(self) -> tuple[float, float]:
        return score_interval(list(self._by_opening.values()), self.weight)

    @property
    def pairs(self) -> list[int]:
        """How many openings gave 0, 1/2, 1, 3/2 and 2 points in their two games."""
        totals = [sum(points) for points in self._by_opening.values() if len(points) == 2]
        return [totals.count(halves / 2) for halves in range(5)]
