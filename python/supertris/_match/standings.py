"""The running totals of a match, from the first entrant's side."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from supertris._base.statistics import Z_95, wilson_interval
from supertris._match.game import Game
from supertris._match.result import Forfeit, MatchResult
from supertris._match.sprt import LLR_BOUND, Sprt


def score_interval(pairs: Sequence[float], singles: Sequence[float] = ()) -> tuple[float, float]:
    """The 95% interval of the mean score.

    `pairs[h]` openings gave h half points in two games, and `singles[h]` in one.

    The two games of an opening are not independent, so the spread is measured between openings.
    It says how many coin flips the match is worth, and Wilson's interval for those does the rest.
    About two openings lost twice and two won twice join that measurement: otherwise a short match
    whose openings all ended alike would claim certainty.
    """
    # Each kind of opening: how many there were, and the points and the games of one.
    real = [(count, halves / 2, 2) for halves, count in enumerate(pairs)]
    real += [(count, halves / 2, 1) for halves, count in enumerate(singles)]
    padded = [*real, (Z_95**2 / 2, 0.0, 2), (Z_95**2 / 2, 2.0, 2)]
    games = sum(count * size for count, _, size in padded)
    mean = sum(count * points for count, points, _ in padded) / games
    squares = sum(count * (points - mean * size) ** 2 for count, points, size in padded)
    flips_a_game = mean * (1 - mean) * games / squares
    return wilson_interval(
        flips_a_game * sum(count * points for count, points, _ in real),
        flips_a_game * sum(count * size for count, _, size in real),
    )


class Standings:
    def __init__(self, seed: int, sprt: Sprt | None) -> None:
        self._seed, self._sprt = seed, sprt
        self._llr = None if sprt is None else 0.0
        self.games = 0
        self._results = [0, 0, 0]  # Games, by their half points.
        self._pairs = [0] * 5  # Openings, by the half points of their two games.
        self._unpaired: dict[int, int] = {}  # The half points of openings with one game so far.
        self._copies: Counter[int] = Counter()  # How often each game was played, by fingerprint.
        self._copies_squared = 0
        self.forfeits: list[Forfeit] = []
        # For each entrant.
        self.moves, self.seconds, self.longest = [0, 0], [0.0, 0.0], [0.0, 0.0]

    def add(self, game: Game) -> None:
        winner = None if game.winner is None else game.entrant_of(game.winner)
        halves = 1 if winner is None else 2 - 2 * winner
        self.games += 1
        self._results[halves] += 1

        fingerprint = game.fingerprint()
        self._copies_squared += 2 * self._copies[fingerprint] + 1
        self._copies[fingerprint] += 1

        opening = (game.number + 1) // 2
        if opening in self._unpaired:
            self._pairs[self._unpaired.pop(opening) + halves] += 1
            if self._sprt is not None:
                self._llr = self._sprt.llr(self._discounted(self._pairs))
        else:
            self._unpaired[opening] = halves

        if winner is not None and (error := game.forfeit) is not None:
            self.forfeits.append(Forfeit(game.number, 1 - winner, str(error), error.traceback))
        for entrant, seconds in enumerate(game.seconds):
            self.moves[entrant] += len(seconds)
            self.seconds[entrant] += sum(seconds)
            self.longest[entrant] = max([self.longest[entrant], *seconds])

    @property
    def is_decided(self) -> bool:
        return self._llr is not None and abs(self._llr) >= LLR_BOUND

    def result(self) -> MatchResult:
        interval = 0.0, 1.0
        if self.games:
            singles = [list(self._unpaired.values()).count(halves) for halves in range(3)]
            interval = score_interval(self._discounted(self._pairs), self._discounted(singles))
        losses, draws, wins = self._results
        pairs, repeats = tuple(self._pairs), self.games - len(self._copies)
        forfeits = tuple(self.forfeits)
        return MatchResult(
            wins, draws, losses, interval, pairs, repeats, forfeits, self._seed, self._llr
        )

    def _discounted(self, counts: list[int]) -> list[float]:
        """Scales counts down to Kish's effective sample size, if games were repeated."""
        return [count * self.games / self._copies_squared for count in counts]
