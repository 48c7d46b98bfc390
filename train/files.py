"""What both trainings keep in their folders: a built program, and files that appear whole."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def build_program(name: str, folder: Path) -> Path:
    build = folder / "build"
    for command in (
        ["cmake", "-S", str(ROOT), "-B", str(build), "-DSUPERTRIS_BUILD_TRAINING=ON"],
        ["cmake", "--build", str(build), "--target", name],
    ):
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return build / name


@contextmanager
def whole(path: Path) -> Iterator[Path]:
    """A file to write, which takes the path's place only once it is complete."""
    partial = path.with_suffix(".partial")
    yield partial
    partial.replace(path)
