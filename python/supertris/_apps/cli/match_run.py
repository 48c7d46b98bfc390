"""What `supertris match` does with its arguments. It is apart so that no other command loads it."""

from __future__ import annotations

import sys
from contextlib import redirect_stdout
from itertools import islice

import typer

from supertris._apps.cli.games import GameFile
from supertris._apps.cli.match_report import report_fields, report_lines
from supertris._apps.cli.output import print_json, print_notice
from supertris._apps.cli.progress import progress_bar
from supertris._apps.cli.signals import orderly_signals
from supertris._base.checks import quote
from supertris._board import Board
from supertris._match.entrant import Entrant, as_entrants
from supertris._match.errors import CRASH
from supertris._match.game import Game
from supertris._match.limits import read_limit
from supertris._match.plan import Plan
from supertris._match.progress import status_text
from supertris._match.runner import Runner
from supertris._match.sprt import Sprt, as_sprt
from supertris._values.rules import Rules


def read_entrants(
    first: str, second: str, limits: dict[str, str | None]
) -> tuple[Entrant, Entrant]:
    limit = read_limit({name: text for name, text in limits.items() if text is not None})
    with redirect_stdout(sys.stderr):  # What a Python player prints must not spoil the result.
        return as_entrants(first, second, limit)


def read_openings(file: GameFile, games: int, rules: Rules | None) -> list[Board]:
    """As many as the games need. Without `rules`, the file's own are played."""
    starts = [record.board for _, record in islice(file, (games + 1) // 2)]
    if rules is not None and starts[0].rules != rules:
        raise ValueError(f"--openings is under {starts[0].rules}, but the match is under {rules}")
    return starts


def read_sprt(text: str) -> Sprt:
    try:
        lower, upper = map(float, text.split(","))
    except ValueError:
        raise ValueError(f"--sprt takes two Elo bounds, as in 0,10, not {quote(text)}") from None
    return as_sprt((lower, upper))


def run_match(plan: Plan, *, as_json: bool) -> None:
    """Whatever ends a match that has started, the result so far is printed."""
    with orderly_signals() as signals:
        runner = Runner(plan, lambda text: print_notice(f"Warning: {text}."), signals.held)
        try:
            _play(runner)
        except BaseException as error:
            if runner.standings.games or not isinstance(error, ValueError | OSError):
                _report(runner, as_json)
            raise
        _report(runner, as_json)


def _play(runner: Runner) -> None:
    plan, standings = runner.plan, runner.standings
    tracebacks_shown: set[str] = set()

    def on_game(game: Game) -> None:
        if game.forfeit is not None:
            forfeit = standings.forfeits[-1]
            name = plan.entrants[forfeit.player].name
            print_notice(f"game {forfeit.game}: {name} forfeits, {forfeit.reason}")
            is_crash = game.forfeit.cause == CRASH
            if is_crash and forfeit.traceback and forfeit.traceback not in tracebacks_shown:
                tracebacks_shown.add(forfeit.traceback)
                print_notice(forfeit.traceback.rstrip())
        if advance:
            advance(standings.games / plan.games, status_text(standings, plan.games))

    with progress_bar("match") as advance, redirect_stdout(sys.stderr):
        runner.run(on_game)


def _report(runner: Runner, as_json: bool) -> None:
    if as_json:
        print_json(report_fields(runner))
    else:
        typer.echo("\n".join(report_lines(runner)))
    runner.warn_of_repeats()
