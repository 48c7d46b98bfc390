"""The batch functions. Their work is in `batch_arrays`, which loads NumPy and so loads late."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from supertris._backend.pure.core import Core
    from supertris._backend.slots import Slots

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


def write_slots(boards: list[Core], empty_board: Core, out: Slots, /) -> int | None:
    rules = _rules_of(empty_board)
    for index, board in enumerate(boards):
        marks, won, open_boards, _, result = board._games()[0]
        if _rules_of(board) != rules or result is not None:
            return index
        target = board._target()
        allowed = 1 << target[0] if target else open_boards
        out[index] = marks, won, open_boards, 0, allowed, board._side(), not target
    return None


def _rules_of(board: Core) -> tuple[bool, bool, int, int]:
    tree = board._tree
    return tree.majority, tree.freedom, tree.sudoku, tree.fractal


def play_step(
    majority: bool,
    freedom: bool,
    sudoku: int,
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
        rewards[run], done[run] = play(majority, freedom, sudoku, after, actions[run])
        ended = done[run]
        finals[run][ended] = after[ended]
        after[ended] = starts[run][ended]
        games[run] = after
    return None
