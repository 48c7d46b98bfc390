"""What a worker keeps between the parts of a job, in any thread or process and on any machine."""

from __future__ import annotations

from threading import Event, Timer
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

from supertris._base.stopping import cancelling

if TYPE_CHECKING:
    from supertris._base.stopping import Poll

# Another process never hears that a job is over, so an unused table is freed after this long.
_KEEP_SECONDS = 5.0

# Idle counters and solvers, each with the id of its job, keyed by the timer that will discard it.
# The thread that pops one owns it. A lock is avoided because a forked worker could inherit it
# locked.
_idle: dict[Timer, tuple[str, object]] = {}
# What stops each job's parts. An event lives as long as the polls that read it.
_stops: WeakValueDictionary[str, Event] = WeakValueDictionary()


def poll_for(job_id: str) -> Poll:
    return cancelling(_stops.setdefault(job_id, Event()))


def end_job(job_id: str) -> None:
    """Stops a job's parts in this process, and frees the tables that it has left here."""
    if stop := _stops.pop(job_id, None):
        stop.set()
    while take(job_id) is not None:
        pass


def take(job_id: str) -> Any:
    """What an earlier part has kept, or `None`."""
    for timer, (owner, kept) in _idle.copy().items():
        if owner == job_id and _idle.pop(timer, None) is not None:
            timer.cancel()
            return kept
    return None


def keep(job_id: str, kept: object) -> None:
    timer: Timer = Timer(_KEEP_SECONDS, lambda: _idle.pop(timer, None))
    timer.daemon = True
    _idle[timer] = job_id, kept
    timer.start()
