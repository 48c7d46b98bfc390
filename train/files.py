"""Files that appear whole or not at all, so that a training can resume."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def whole(path: Path) -> Iterator[Path]:
    """A file to write, which takes the path's place only once it is complete."""
    partial = path.with_suffix(".partial")
    yield partial
    partial.replace(path)
