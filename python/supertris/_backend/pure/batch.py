"""The batch functions. Their work is in `batch_arrays`, which loads NumPy and so loads late."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from supertris._backend.pure.core import Core
    from supertris._backend.slots import Slots
    from supertris._values.rules import Rules

# Games are taken this many at a time, so that temporary arrays do not grow with the batch.
_RUN = 4096


def _runs(games: Slots) -> list[slice]:
    return [slice(first, first + _RUN) for first in range(0, len(games), _RUN)]


def write_legal_masks(games: Slots, out: NDArray[np.bool_], /) -> None:
    from supertris._backend.pure.batch_arrays import legal_masks

    for run in _runs(games):
        out[run] = legal_masks(games[run])


def write_observations(games: Slots, out: NDArray[np.int8], /) -> None:
    from supertris._backend.pure.batch_arrays import observations

    for run in _runs(games):
        out[run] = observations(games[run])


def write_slots(boards: list[Core], rules: Rules, out: Slots, /) -> int | None:
    from supertris._backend.pure.batch_arrays import slot_of

    for index, board in enumerate(boards):
        if board._tree.rules != rules or board.is_over():
            return index
        out[index] = slot_of(board._tree)
    return None


def play_step(
    rules: Rules,
    games: Slots,
    starts: Slots,
    finals: Slots,
    actions: NDArray[np.uint8],
    rewards: NDArray[np.float32],
    done: NDArray[np.bool_],
    /,
) -> int | None:
    from supertris._backend.pure.batch_arrays import are_legal, play

    for run in _runs(games):
        legal = are_legal(games[run], actions[run])
        if not legal.all():
            return int(run.start + legal.argmin())
    for run in _runs(games):
        after = games[run].copy()  # Ctrl-C must not leave a move half made.
        rewards[run], done[run] = play(rules, after, actions[run])
        ended = done[run]
        finals[run][ended] = after[ended]
        after[ended] = starts[run][ended]
        games[run] = after
    return None
