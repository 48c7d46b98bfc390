"""The `stop` argument of the long jobs."""

from __future__ import annotations

from supertris._base.checks import wrong_type

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol

    class Event(Protocol):
        """A `threading.Event`, or anything that can be asked as one."""

        def is_set(self) -> bool: ...

    # What a backend calls every 50 ms or sooner, on the caller's thread. It may raise.
    Poll = Callable[[], object] | None


def as_event(stop: Event) -> Event:
    if isinstance(stop, type) or not callable(getattr(stop, "is_set", None)):
        raise wrong_type("stop", "a threading.Event", stop)
    return stop


def cancelling(stop: Event | None) -> Poll:
    """A poll that raises `CancelledError` once `stop` is set. The first poll is made here."""
    if stop is None:
        return None
    event = as_event(stop)

    def poll() -> None:
        if event.is_set():
            from concurrent.futures import CancelledError

            raise CancelledError("the job was stopped")

    poll()
    return poll
