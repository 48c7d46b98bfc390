"""`/api/forced`: which moves win or lose by force, for the page's puzzles."""

from concurrent.futures import CancelledError
from time import monotonic
from typing import Annotated

from pydantic import BaseModel, Field

from supertris import Board, forced_wins
from supertris._apps.web import limits, schema
from supertris._apps.web.searches import Job
from supertris._apps.web.shapes import WHOLE
from supertris._base.limits import MAX_WITHIN


class ForcedRequest(schema.Game):
    within: Annotated[int, Field(ge=1, le=MAX_WITHIN), WHOLE] = Field(
        description="How many moves of both sides to look ahead."
    )


class Forced(BaseModel):
    """Each move has the number of moves of both sides to the end, itself included. It is exact."""

    wins: dict[str, int] = Field(description="The moves that win by force within the limit.")
    losses: dict[str, int] = Field(description="Those that lose against the best play within it.")


class _Patience:
    """A `stop` event that is set once the client has left, or the time of a search is up."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._deadline = monotonic() + limits.SECONDS

    def is_set(self) -> bool:
        return self._job.is_abandoned or monotonic() > self._deadline


def results_of(board: Board, within: int, job: Job) -> Forced:
    stop, mover, losses = _Patience(job), board.turn, {}
    try:
        wins = forced_wins(board, within, stop=stop)
        for move in board.legal_moves():
            if move in wins:
                continue
            board.push(move)
            if outcome := board.outcome():
                if outcome.winner not in (mover, None):
                    losses[str(move)] = 1
            elif replies := forced_wins(board, within - 1, stop=stop):
                losses[str(move)] = 1 + min(replies.values())
            board.pop()
    except CancelledError:
        job.check()
        raise ValueError(
            f"looking {within} moves ahead takes more than {limits.SECONDS:g} seconds here"
        ) from None
    return Forced(wins={str(move): plies for move, plies in wins.items()}, losses=losses)
