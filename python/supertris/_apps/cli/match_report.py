"""A match's result, for people and as JSON."""

from __future__ import annotations

from math import isfinite

from supertris._apps.cli.output import counted
from supertris._match.result import summary_lines
from supertris._match.runner import Runner


def report_lines(runner: Runner) -> list[str]:
    plan, standings = runner.plan, runner.standings
    first, second = (entrant.name for entrant in plan.entrants)
    played = counted(standings.games, "game")
    if not runner.is_complete:
        played = f"{standings.games:,} of {counted(plan.games, 'game')}"
    lines = [f"{first} against {second}: {played} of {plan.rules}, seed {plan.seed}"]
    if not standings.games:
        return lines
    lines += summary_lines(standings.result())
    for index, entrant in enumerate(plan.entrants):
        mean = standings.seconds[index] / max(1, standings.moves[index])
        lines.append(
            f"{entrant.name}: {1000 * mean:,.1f} ms a move, {1000 * standings.longest[index]:,.1f} "
            f"at most; {counted(_forfeits_by(runner, index), 'forfeit')}"
        )
    return lines


def report_fields(runner: Runner) -> dict[str, object]:
    plan, standings, result = runner.plan, runner.standings, runner.standings.result()
    counts = ("games", "wins", "draws", "losses", "pairs", "repeats")
    return {
        "players": [
            {
                "name": entrant.name,
                "limit": str(entrant.limit),
                "forfeits": _forfeits_by(runner, index),
                "moves": standings.moves[index],
                "seconds": standings.seconds[index],
                "longest_move": standings.longest[index],
            }
            for index, entrant in enumerate(plan.entrants)
        ],
        "rules": str(plan.rules),
        "seed": plan.seed,
        "opening_moves": plan.opening_moves,
        "complete": runner.is_complete,
        **{name: getattr(result, name) for name in counts},
        "score": _finite(result.score),
        "score_interval": result.score_interval,
        "elo": _finite(result.elo),
        "elo_interval": list(map(_finite, result.elo_interval)),
        "sprt": plan.sprt and {**vars(plan.sprt), "llr": result.llr, "accepted": result.accepted},
    }


def _forfeits_by(runner: Runner, player: int) -> int:
    return sum(forfeit.player == player for forfeit in runner.standings.forfeits)


def _finite(number: float) -> float | None:
    """JSON has no infinity and no NaN."""
    return number if isfinite(number) else None
