"""What a match gives."""

from __future__ import annotations

from math import inf, log10, nan

from supertris._base.frozen import Frozen
from supertris._match.sprt import LLR_BOUND


def elo_of(score: float) -> float:
    if score <= 0 or score >= 1:
        return -inf if score <= 0 else inf
    return 400 * log10(score / (1 - score))


class Forfeit(Frozen):
    """The `game`, counted from 1, that a `player` (0 is the first) lost for a `reason`.

    If the player is a function, `traceback` is the text of its error. Otherwise it is `None`.
    """

    __slots__ = _fields = ("game", "player", "reason", "traceback")
    game: int
    player: int
    reason: str
    traceback: str | None

    def __init__(self, game: int, player: int, reason: str, traceback: str | None = None) -> None:
        self._freeze(game, player, reason, traceback)


class MatchResult(Frozen):
    """The first player's `wins`, `draws` and `losses`, and the `forfeits` of both players.

    `score_interval` holds the true score with 95% confidence. `pairs` counts the openings that gave
    0, ½, 1, 1½ and 2 points, and `repeats` the games that were the same as an earlier one. `seed`
    repeats the match. With a sequential test, `llr` is its log-likelihood ratio. `str` gives a
    short report.
    """

    __slots__ = _fields = (
        "wins", "draws", "losses", "score_interval", "pairs", "repeats", "forfeits", "seed", "llr",
    )  # fmt: skip
    wins: int
    draws: int
    losses: int
    score_interval: tuple[float, float]
    pairs: tuple[int, ...]
    repeats: int
    forfeits: tuple[Forfeit, ...]
    seed: int
    llr: float | None

    def __init__(
        self,
        wins: int,
        draws: int,
        losses: int,
        score_interval: tuple[float, float],
        pairs: tuple[int, ...],
        repeats: int,
        forfeits: tuple[Forfeit, ...],
        seed: int,
        llr: float | None,
    ) -> None:
        self._freeze(wins, draws, losses, score_interval, pairs, repeats, forfeits, seed, llr)

    @property
    def games(self) -> int:
        """The number of games that were finished."""
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> float:
        """The mean points of a game: 1 for a win and ½ for a draw. With no games it is `nan`."""
        return (self.wins + self.draws / 2) / self.games if self.games else nan

    @property
    def elo(self) -> float:
        """The first player's lead. It is infinite if one player won every game."""
        return elo_of(self.score)

    @property
    def elo_interval(self) -> tuple[float, float]:
        """The 95% interval of `elo`."""
        return elo_of(self.score_interval[0]), elo_of(self.score_interval[1])

    @property
    def accepted(self) -> str | None:
        """`"H0"` or `"H1"`, if a sequential test has decided for its lower or its upper bound."""
        if self.llr is None or abs(self.llr) < LLR_BOUND:
            return None
        return "H1" if self.llr > 0 else "H0"

    def __str__(self) -> str:
        lines = summary_lines(self) or ["no game was finished"]
        if self.forfeits:
            game, player, reason, _ = self.forfeits[0]._values()
            who = "second" if player else "first"
            count = len(self.forfeits)
            lines.append(f"forfeit {count:,} in all; game {game} by the {who} player, {reason}")
        return "\n".join(lines)


def summary_lines(result: MatchResult) -> list[str]:
    if not result.games:
        return []
    lines = [
        f"result  {result.wins:,} won, {result.draws:,} drawn, {result.losses:,} lost",
        "score   {:.1%} (95% interval {:.1%} to {:.1%})".format(
            result.score, *result.score_interval
        ),
        "Elo     {:+.0f} (95% interval {:+.0f} to {:+.0f})".format(
            result.elo, *result.elo_interval
        ),
    ]
    if result.llr is not None:
        verdicts = {"H0": "H0, the lower bound", "H1": "H1, the upper bound", None: "neither yet"}
        ratio = f"LLR {result.llr:+.2f}, bounds -{LLR_BOUND:.2f} and +{LLR_BOUND:.2f}"
        lines.append(f"SPRT    accepts {verdicts[result.accepted]} ({ratio})")
    return lines


Forfeit.__module__ = MatchResult.__module__ = "supertris"  # Pickles name a class by its module.
