"""A batch's slots, to and from boards and bytes."""

from __future__ import annotations

import numpy as np

from supertris._backend import backend
from supertris._backend.slots import SLOT, Slots
from supertris._board import Board
from supertris._values.rules import Rules

_STORED_SLOT = SLOT.newbyteorder("<")
_FLAGS = ("side", "is_free")


def slots_of(boards: list[Board], rules: Rules) -> Slots:
    """Refuses a board that is over, or whose rules are not these, which must not be fractal."""
    slots = np.empty(len(boards), SLOT)
    refused = backend.write_slots(list(boards), rules, slots)
    if refused is None:
        return slots
    if boards[refused].rules != rules:
        raise ValueError(f"board {refused} has the rules {boards[refused].rules}, not {rules}")
    raise ValueError(f"board {refused} is over, so no game can start from it")


def board_of(slot: np.void, rules: Rules) -> Board:
    x_won, o_won = slot["won"].tolist()
    squares = [
        ("x:" if x_won >> square & 1 else "o:" if o_won >> square & 1 else "")
        + "".join([".xo"[(x >> cell & 1) + 2 * (o >> cell & 1)] for cell in range(9)])
        for square, (x, o) in enumerate(slot["marks"].T.tolist())
    ]
    allowed = int(slot["allowed"])
    target = "-" if slot["is_free"] or not allowed else allowed.bit_length()
    return Board(f"{'/'.join(squares)} {'xo'[int(slot['side'])]} {target}", rules)


def to_bytes(slots: Slots) -> bytes:
    return slots.astype(_STORED_SLOT, copy=False).tobytes()


def from_bytes(stored: bytes, size: int) -> Slots:
    """The kernels index tables with these numbers, so their ranges are checked."""
    if size > 0 and len(stored) == size * SLOT.itemsize:
        slots = np.frombuffer(stored, _STORED_SLOT).astype(SLOT)
        if all(slots[name].max() < (2 if name in _FLAGS else 512) for name in SLOT.names or ()):
            return slots
    raise ValueError("this pickled batch is damaged")
