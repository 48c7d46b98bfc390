"""What an executor's worker runs for a count."""

from __future__ import annotations

from typing import TYPE_CHECKING

from supertris._backend import backend
from supertris._base.memory import require_memory
from supertris._board import Board
from supertris._jobs.parts import workers
from supertris._jobs.perft.local import timed_count

if TYPE_CHECKING:
    from supertris._jobs.perft.local import Method


def count_part(
    count_id: str, method: Method, position: str, rules: str, depth: int
) -> tuple[int, float]:
    """The count, and the seconds that it took."""
    _, hash_mb, _, _ = method
    counter = workers.take(count_id)
    if counter is None:
        if hash_mb:
            require_memory("hash_mb", hash_mb << 20)
        counter = backend.Counter(*method, workers.poll_for(count_id))
    result = timed_count(counter, Board(position, rules), depth)
    if hash_mb:
        workers.keep(count_id, counter)
    return result
