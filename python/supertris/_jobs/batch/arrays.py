"""Checks on the arrays that users pass in."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from supertris._base.checks import as_integer, show_integer, wrong_type


def as_integers(name: str, values: object) -> NDArray[Any]:
    """An array of the exact values: of any integer type, or of objects if none holds them."""
    if isinstance(values, (list, tuple, range)):
        # Left to itself NumPy reads True as 1, and a mix of signed and unsigned numbers as floats.
        if set(map(type, values)) != {int}:
            values = [as_integer(f"each of {name}", value) for value in values]
        try:
            return np.array(values, np.int64)
        except OverflowError:
            return np.array(values, object)
    if not hasattr(values, "__array__"):
        raise wrong_type(name, "an array or a list of integers", values)
    array = np.asarray(values)
    if array.dtype.kind not in "iu":
        raise TypeError(f"{name} must hold integers, not {array.dtype}")
    return array


def require_shape(name: str, array: NDArray[Any], size: int) -> None:
    if array.shape != (size,):
        raise ValueError(f"{name} must have shape ({size},), an entry a game, not {array.shape}")


def first_outside(array: NDArray[Any], low: int, high: int) -> int | None:
    """The index of the first entry that is not from `low` to `high`."""
    if not array.size or (low <= int(array.min()) and int(array.max()) <= high):
        return None
    return int(np.argmax((array < low) | (array > high)))


def _is_mask(values: Any) -> bool:
    if isinstance(values, (list, tuple)):
        return bool(values) and set(map(type, values)) <= {bool, np.bool_}
    return hasattr(values, "__array__") and np.asarray(values).dtype == bool


def as_mask(name: str, values: Any, size: int) -> NDArray[np.bool_]:
    if not _is_mask(values):
        raise TypeError(f"{name} must be a mask of booleans, an entry a game")
    mask = np.asarray(values)
    require_shape(name, mask, size)
    return mask


def chosen_games(games: Any, size: int) -> NDArray[np.intp]:
    """The indices that an index, a list of indices, a mask of booleans or a slice chooses."""
    if isinstance(games, slice):
        return np.arange(*games.indices(size))
    if _is_mask(games):
        return np.flatnonzero(as_mask("a mask of games", games, size))
    indices = np.atleast_1d(as_integers("games", [games] if isinstance(games, int) else games))
    if indices.ndim != 1:
        raise ValueError(f"games must have one dimension, not shape {indices.shape}")
    stray = first_outside(indices, -size, size - 1)
    if stray is not None:
        raise no_such_game(int(indices[stray]), size)
    return indices.astype(np.intp, copy=False)


def no_such_game(index: int, size: int) -> IndexError:
    return IndexError(f"a batch of {size:,} has no game {show_integer(index)}")
