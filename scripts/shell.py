"""Running programs and reporting, in the same way on every system."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from pathlib import Path
from types import TracebackType
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
IS_WINDOWS = os.name == "nt"


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def fail(message: str) -> NoReturn:
    sys.exit(f"error: {message}")


def need(program: str, advice: str) -> str:
    """The program's full path. Windows starts one such as `npm.cmd` by no other name."""
    return shutil.which(program) or fail(f"{program} is missing: {advice}")


def run(*command: str | Path, cwd: Path | None = None, **variables: str) -> None:
    """Keywords are environment variables. If the program fails, the script ends with its status."""
    process = subprocess.Popen(_words(command), cwd=cwd, env={**os.environ, **variables})
    try:
        process.wait()
    finally:
        status = process.wait()  # Ctrl-C reaches the program too, which may have more to print.
    if status:
        sys.exit(status if status > 0 else 128 - status)


def output(*command: str | Path, **variables: str) -> str:
    """Like `run`, but returns what the program prints, without the last line end."""
    done = subprocess.run(
        _words(command), env={**os.environ, **variables}, stdout=subprocess.PIPE, check=False
    )
    if done.returncode:
        fail(f"{command[0]} ended with status {done.returncode}")
    return os.fsdecode(done.stdout).rstrip("\r\n")


def succeeds(*command: str | Path, stdin: str = "") -> bool:
    """Whether the program exists and ends with status 0. What it prints is dropped."""
    try:
        subprocess.run(command, input=stdin.encode(), capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return False
    return True


def become(*command: str | Path) -> NoReturn:
    """Replaces the script with the program, so that a signal to the one reaches the other."""
    if IS_WINDOWS:  # There, `exec` would return to the prompt while the program runs.
        run(*command)
        sys.exit()
    os.execv(command[0], _words(command))


def remove(folder: Path) -> None:
    if folder.exists():
        shutil.rmtree(folder)


def project_files(*patterns: str) -> list[str]:
    """The files that Git does not ignore, relative to the root."""
    listing = ("ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", *patterns)
    names = output("git", "-C", ROOT, *listing).split("\0")
    return [name for name in names if (ROOT / name).is_file()]


def _words(command: tuple[str | Path, ...]) -> list[str]:
    program, *arguments = map(str, command)
    return [need(program, "install it, or put it on the PATH"), *arguments]


def _report_unless_interrupted(
    kind: type[BaseException], error: BaseException, traceback: TracebackType | None
) -> None:
    if kind is not KeyboardInterrupt:
        sys.__excepthook__(kind, error, traceback)


sys.excepthook = _report_unless_interrupted
