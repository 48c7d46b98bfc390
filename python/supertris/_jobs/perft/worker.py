"""What an executor's worker runs, in any thread or process and on any machine."""

from __future__ import annotations

from threading import Event, Timer
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from supertris._backend import backend
from supertris._base.memory import require_memory
from supertris._base.stopping import cancelling
from supertris._board import Board
from supertris._jobs.perft.local import timed_count

if TYPE_CHECKING:
    from supertris._jobs.perft.local import Method

# Another process never hears that a count is over, so an unused table is freed after this long.
_KEEP_SECONDS = 5.0

# Idle counters, each with the id of its count, keyed by the timer that will discard it. The thread
# that pops one owns it. A lock is avoided because a forked worker could inherit it locked.
_idle: dict[Timer, tuple[str, backend.Counter]] = {}
# What stops each count's counters. An event lives as long as they do.
_stops: WeakValueDictionary[str, Event] = WeakValueDictionary()


def count_part(
    count_id: str, method: Method, position: str, rules: str, depth: int
) -> tuple[int, float]:
    """The count, and the seconds that it took."""
    _, hash_mb, _, _ = method
    counter = _take(count_id)
    if counter is None:
        if hash_mb:
            require_memory("hash_mb", hash_mb << 20)
        counter = backend.Counter(*method, cancelling(_stops.setdefault(count_id, Event())))
    result = timed_count(counter, Board(position, rules), depth)
    if hash_mb:
        _keep(count_id, counter)
    return result


def end_count(count_id: str) -> None:
    """Stops a count's parts in this process, and frees the tables that it has left here."""
    if stop := _stops.pop(count_id, None):
        stop.set()
    while _take(count_id) is not None:
        pass


def _take(count_id: str) -> backend.Counter | None:
    for timer, (owner, counter) in _idle.copy().items():
        if owner == count_id and _idle.pop(timer, None) is not None:
            timer.cancel()
            return counter
    return None


def _keep(count_id: str, counter: backend.Counter) -> None:
    timer: Timer = Timer(_KEEP_SECONDS, lambda: _idle.pop(timer, None))
    timer.daemon = True
    _idle[timer] = count_id, counter
    timer.start()
