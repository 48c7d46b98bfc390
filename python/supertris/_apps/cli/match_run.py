"""What `supertris match` does with its arguments. It is apart so that no other command loads it."""

from __future__ import annotations

from contextlib import closing
from dataclasses import replace

import typer

from supertris import records
from supertris._apps.cli.errors import located
from supertris._apps.cli.match_report import report_fields, report_lines
from supertris._apps.cli.output import print_json, print_notice
from supertris._apps.cli.progress import progress_bar
from supertris._apps.cli.signals import Signals, orderly_signals
from supertris._base.checks import quote
from supertris._match.entrant import Entrant, read_entrant
from supertris._match.limits import Limit, read_limit
from supertris._match.runner import Match, StartError
from supertris._match.standings import Standings

_DEFAULT_LIMIT = Limit(time=0.1)


def read_entrants(
    first: str, second: str, limits: dict[str, str | None]
) -> tuple[Entrant, Entrant]:
    limit = read_limit({name: text for name, text in limits.items() if text is not None})
    entrants = []
    for text in (first, second):
        with located(f"player {quote(text)}"):
            entrants.append(read_entrant(text, limit or _DEFAULT_LIMIT))
    one, other = entrants
    if one.name == other.name:
        return replace(one, name=f"{one.name} (1)"), replace(other, name=f"{other.name} (2)")
    return one, other


def run_match(
    match: Match, *, must_open: bool, record: str | None, chess_tags: bool, as_json: bool
) -> None:
    """Whatever ends the match, the result so far is printed."""
    if record is not None:
        records.append(record, [])  # A file that cannot be written is refused before any game.
    standings = Standings()
    with orderly_signals() as signals:
        match = _with_possible_openings(match, must_open)
        try:
            _play(match, standings, record, chess_tags, signals)
        except BaseException as error:
            if not isinstance(error, StartError):
                _report(match, standings, as_json)
            raise
        _report(match, standings, as_json)


def _report(match: Match, standings: Standings, as_json: bool) -> None:
    if as_json:
        print_json(report_fields(match, standings))
    else:
        typer.echo("\n".join(report_lines(match, standings)))
    if standings.repeats:
        _warn(
            f"{standings.repeats:,} of the {standings.games:,} games repeated an earlier one or "
            "its mirror image, so the interval is wider. Play from more openings"
        )


def _warn(message: str) -> None:
    print_notice(f"Warning: {message}.")


def _with_possible_openings(match: Match, must_open: bool) -> Match:
    is_opened = match.opening_moves or match.start.history
    if not is_opened or (deaf := match.bot_that_ignores_openings()) is None:
        return match
    problem = f"{deaf.name} ignores the list of moves on offer, so it cannot be given an opening"
    if must_open:
        raise ValueError(f"{problem}: use --opening-moves 0, and no --moves")
    _warn(f"{problem}. Every game starts from the empty board")
    return replace(match, opening_moves=0)


def _play(
    match: Match, standings: Standings, record: str | None, chess_tags: bool, signals: Signals
) -> None:
    with progress_bar("match") as advance, closing(match.run(_warn)) as games:
        for game in games:
            with signals.held():
                standings.add(game)
                if record is not None:
                    records.append(
                        record, game.record(match.entrants, match.seed, chess_tags=chess_tags)
                    )
            if game.winner is not None and game.forfeit is not None:
                loser = match.entrants[game.entrant_of(game.winner.opponent)]
                print_notice(f"game {game.number}: {loser.name} forfeits, {game.forfeit}")
            if advance:
                advance(standings.games / match.games)
