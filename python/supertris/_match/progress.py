"""A line that shows how a match stands. Terminals and notebooks both redraw it after a `\\r`."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import perf_counter

from supertris._match.standings import Standings

_SECONDS_BETWEEN_UPDATES = 0.2


def status_text(standings: Standings, games: int) -> str:
    result = standings.result()
    text = f"{result.games:,}/{games:,} games: +{result.wins} ={result.draws} -{result.losses}"
    if result.games:
        text += f", Elo {result.elo:+.0f}"
    return text if result.llr is None else f"{text}, LLR {result.llr:+.2f}"


@contextmanager
def progress_line(status: Callable[[], str], wanted: bool | None) -> Iterator[Callable[[], None]]:
    """Gives a function that updates the line. With `None`, it shows only if someone is watching."""
    is_notebook = "ipykernel" in sys.modules
    stream = sys.stdout if is_notebook else sys.stderr  # A notebook paints standard error red.
    if stream is None or not (is_notebook or stream.isatty() if wanted is None else wanted):
        yield lambda: None
        return

    width, due = 0, 0.0

    def draw(end: str = "") -> None:
        nonlocal width, due
        text = status().ljust(width)
        width, due = len(text), perf_counter() + _SECONDS_BETWEEN_UPDATES
        print(f"\r{text}", end=end, file=stream, flush=True)

    draw()
    try:
        yield lambda: draw() if perf_counter() >= due else None
    finally:
        draw("\n")
