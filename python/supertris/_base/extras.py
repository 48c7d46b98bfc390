"""Importing what an optional extra installs."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager


class MissingExtraError(ImportError):
    """The message gives the command that installs the extra."""


@contextmanager
def needs_extra(extra: str, feature: str) -> Iterator[None]:
    """Wraps the imports that `feature` needs from `extra`."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"{feature} needs the {extra} extra ({error}). "
            f'In a clone of supertris, run: pip install ".[{extra}]"',
            name=error.name,
        ) from None
