"""A batch's slots, to and from boards and bytes."""

from __future__ import annotations

import numpy as np

from supertris._backend import backend
from supertris._backend.slots import SLOT, Slots
from supertris._board import Board
from supertris._values.lines import LINES
from supertris._values.rules import Rules
from supertris._values.symmetry import IMAGES

_STORED_SLOT = SLOT.newbyteorder("<")
_FLAGS = ("side", "is_free")
_BITS = 1 << np.arange(9, dtype=np.uint16)
_MEMBERS = np.arange(512)[:, None] & _BITS != 0  # By mask and member.
_HAS_LINE = _MEMBERS[:, LINES].all(axis=2).any(axis=1)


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


def from_bytes(stored: list[bytes], size: int, rules: Rules) -> list[Slots]:
    """A pickle's games, starts and endings. The kernels trust slots, so each is checked."""
    if all(len(data) == size * SLOT.itemsize for data in stored):
        games, starts, finals = (np.frombuffer(data, _STORED_SLOT).astype(SLOT) for data in stored)
        # A game that has never ended has zeros for its ending.
        endings = finals[finals.view(np.uint8).reshape(size, SLOT.itemsize).any(axis=1)]
        if (
            all(_are_sound(slots, rules) for slots in (games, starts, endings))
            and starts["allowed"].all()
            and not endings["allowed"].any()
        ):
            return [games, starts, finals]
    raise ValueError("this pickled batch is damaged")


def _are_sound(slots: Slots, rules: Rules) -> bool:
    """Whether each slot's squares follow from its marks, and its target from its squares."""
    if any((slots[name] >= (2 if name in _FLAGS else 512)).any() for name in SLOT.names or ()):
        return False
    marks, won, allowed = slots["marks"], slots["won"], slots["allowed"]
    lines = _HAS_LINE[marks] @ _BITS
    with_line, with_room = lines[:, 0] | lines[:, 1], (marks.sum(axis=1) < 511) @ _BITS
    taking_marks = with_room if rules.playable else with_room & ~with_line
    is_target = (allowed & ~taking_marks == 0) & (allowed & allowed - 1 == 0)
    return not (
        (marks[:, 0] & marks[:, 1]).any()
        or slots["nested"].any()
        or (won & ~lines).any()
        or (won.sum(axis=1) != with_line).any()
        or (slots["open"] != with_room & ~with_line).any()
        or not (rules.playable or (won == lines).all())
        or not np.where(slots["is_free"], allowed == taking_marks, is_target).all()
        or (_HAS_LINE[won].any(axis=1) & (allowed != 0)).any()
    )


def image_of(slots: Slots, k: int) -> Slots:
    """The slots under symmetry `k`."""
    masks = (_MEMBERS @ _BITS[list(IMAGES[k])]).astype(np.uint16)
    image = slots.copy()
    image["marks"][:, :, IMAGES[k]] = masks[slots["marks"]]
    for name in ("won", "open", "allowed"):
        image[name] = masks[slots[name]]
    return image
