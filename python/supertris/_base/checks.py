"""Argument checks. They run above the backends, so both refuse alike and in the same words."""

from __future__ import annotations

import os
from _random import Random

from supertris._base.errors import NotationError
from supertris._base.limits import MAX_SECONDS, MAX_SEED

_LONGEST_QUOTE = 40

# Asking the system for each fresh seed would take as long as a random game. `random.seed` does not
# touch this generator, and a forked process starts it anew.
_SEEDS = Random()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_SEEDS.seed)


def quote(text: str) -> str:
    """A user's text, short and printable enough for an error message."""
    if len(text) > _LONGEST_QUOTE:
        return f"{text[:_LONGEST_QUOTE]!r}..."
    return repr(text)


def printable(text: str) -> str:
    """The text with its control characters escaped, line breaks aside: safe for a terminal."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def wrong_type(name: str, expected: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {expected}, not {type(value).__name__}")


def is_flag(value: object) -> bool:
    """Whether it is Python's boolean or NumPy's."""
    return type(value).__name__ in ("bool", "bool_")


def as_integer(name: str, value: object, expected: str = "an integer") -> int:
    """Accepts NumPy's integers too, but no booleans."""
    to_index = getattr(type(value), "__index__", None)
    if to_index is None or is_flag(value):
        raise wrong_type(name, expected, value)
    try:
        return int(to_index(value))
    except TypeError:  # An array has the method, and refuses.
        raise wrong_type(name, expected, value) from None


def show_integer(number: int) -> str:
    """Python refuses to print integers of thousands of digits, and nobody wants to read them."""
    return str(number) if abs(number) < 10**24 else "a huge number"


def integer_between(name: str, value: object, low: int, high: int) -> int:
    number = value if type(value) is int else as_integer(name, value)
    if not low <= number <= high:
        raise ValueError(f"{name} must be from {low} to {high}, not {show_integer(number)}")
    return number


def as_seed(seed: object) -> int:
    """The seed that was given, or a fresh one for `None`."""
    if seed is None:
        # 53 bits survive JSON readers that hold numbers as doubles.
        return _SEEDS.getrandbits(53)
    return integer_between("seed", seed, 0, MAX_SEED)


def as_seconds(name: str, value: object) -> float:
    """Any real number from 0 to the limit, or infinity."""
    to_float = getattr(type(value), "__float__", None)
    if to_float is None or is_flag(value) or isinstance(value, (str, bytes, complex)):
        raise wrong_type(name, "a number of seconds", value)
    try:
        seconds = float(to_float(value))
    except TypeError:  # An array has the method, and refuses.
        raise wrong_type(name, "a number of seconds", value) from None
    except OverflowError:
        shown = "a huge number"
    else:
        if 0 <= seconds <= MAX_SECONDS or seconds == float("inf"):
            return seconds
        shown = f"{seconds:.12g}"
    raise ValueError(f"{name} must be from 0 to {MAX_SECONDS} seconds, or infinite, not {shown}")


def as_flag(name: str, value: object) -> bool:
    if not is_flag(value):
        raise wrong_type(name, "True or False", value)
    return bool(value)


def require_function(name: str, value: object) -> None:
    """For an optional callback, so `None` passes."""
    if value is not None and not callable(value):
        raise wrong_type(name, "a function", value)


def as_file_name(name: str, path: object) -> str:
    text = os.fspath(path) if isinstance(path, os.PathLike) else path
    if not isinstance(text, str):
        raise wrong_type(name, "a path", path)
    if not text:
        raise ValueError(f"the {name}'s file name is empty")
    return text


def bounded_text(name: str, value: object, limit: int) -> str:
    if not isinstance(value, str):
        raise wrong_type(name, "text", value)
    if len(value) > limit:
        raise NotationError(f"{name} may have at most {limit:,} characters, not {len(value):,}")
    return value
