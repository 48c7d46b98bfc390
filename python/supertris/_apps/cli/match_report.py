"""A match's result, for people and as JSON."""

from __future__ import annotations

from math import isfinite

from supertris._apps.cli.output import counted
from supertris._match.runner import Match
from supertris._match.standings import Standings, elo


def report_lines(match: Match, standings: Standings) -> list[str]:
    first, second = (entrant.name for entrant in match.entrants)
    played = counted(standings.games, "game")
    if standings.games < match.games:
        played = f"{standings.games:,} of {counted(match.games, 'game')}"
    lines = [f"{first} against {second}: {played} of {match.start.rules}, seed {match.seed}"]
    if not standings.games:
        return lines
    score, (low, high) = standings.score, standings.interval
    lines += [
        f"result  {standings.wins:,} won, {standings.draws:,} drawn, {standings.losses:,} lost",
        f"score   {score:.1%} (95% interval {low:.1%} to {high:.1%})",
        f"Elo     {elo(score):+.0f} (95% interval {elo(low):+.0f} to {elo(high):+.0f})",
    ]
    for index, entrant in enumerate(match.entrants):
        mean = standings.seconds[index] / max(1, standings.moves[index])
        lines.append(
            f"{entrant.name}: {1000 * mean:,.1f} ms a move, {1000 * standings.longest[index]:,.1f} "
            f"at most; {counted(standings.forfeits[index], 'forfeit')}"
        )
    return lines


def report_fields(match: Match, standings: Standings) -> dict[str, object]:
    """JSON has no infinity, so an unbounded Elo is null."""

    def finite_elo(score: float) -> float | None:
        return elo(score) if isfinite(elo(score)) else None

    interval = standings.interval if standings.games else (0.0, 1.0)
    return {
        "players": [
            {
                "name": entrant.name,
                "limit": str(entrant.limit),
                "forfeits": standings.forfeits[index],
                "moves": standings.moves[index],
                "seconds": standings.seconds[index],
                "longest_move": standings.longest[index],
            }
            for index, entrant in enumerate(match.entrants)
        ],
        "rules": str(match.start.rules),
        "seed": match.seed,
        "opening_moves": match.opening_moves,
        "complete": standings.games == match.games,
        **{
            name: getattr(standings, name)
            for name in ("games", "wins", "draws", "losses", "pairs", "repeats")
        },
        "score": standings.score if standings.games else None,
        "score_interval": interval,
        "elo": finite_elo(standings.score) if standings.games else None,
        "elo_interval": [finite_elo(bound) for bound in interval],
    }
