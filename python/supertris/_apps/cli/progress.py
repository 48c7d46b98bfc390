"""The progress bar, which only a terminal gets."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# Rich's default of 30 seconds has no estimate for work whose steps take longer than that.
_SECONDS_TO_ESTIMATE_FROM = 24 * 3600


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[..., None] | None]:
    """Gives a function that takes the fraction done and any new title; `None` with no terminal."""
    if sys.stderr is None or not sys.stderr.isatty():
        yield None
        return

    from rich import progress
    from rich.console import Console

    console = Console(stderr=True)
    with progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        "spent,",
        progress.TimeRemainingColumn(),
        "left",
        console=console,
        transient=True,
        redirect_stdout=False,  # Rich would send results to standard error.
        refresh_per_second=4,
        speed_estimate_period=_SECONDS_TO_ESTIMATE_FROM,
        disable=not console.is_interactive,
    ) as bar:
        task = bar.add_task(title, total=1)
        yield lambda fraction, text=title: bar.update(task, completed=fraction, description=text)


@contextmanager
def status_line(title: str) -> Iterator[Callable[[str], None]]:
    """Shows the time spent on work of unknown length. Gives a function that sets the text."""
    if sys.stderr is None or not sys.stderr.isatty():
        yield lambda _text: None
        return

    from rich import progress
    from rich.console import Console

    console = Console(stderr=True)
    with progress.Progress(
        progress.TimeElapsedColumn(),
        progress.TextColumn("{task.description}", markup=False),
        console=console,
        transient=True,
        redirect_stdout=False,
        refresh_per_second=4,
        disable=not console.is_interactive,
    ) as line:
        task = line.add_task(title, total=None)
        yield lambda text: line.update(task, description=text)
