"""Finding the program or the Python function that a player's text names."""

from __future__ import annotations

import os
import shlex
import shutil
import sys
from collections.abc import Callable
from functools import reduce
from importlib import import_module
from pathlib import Path
from typing import Any

from supertris._base.checks import quote


def read_command(text: str) -> tuple[str, ...]:
    """Splits the command into words as a shell would, and finds its program. No shell runs it."""
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if sys.platform == "win32":
        lexer.escape = ""  # A backslash separates folders.
    words = list(lexer)
    if not words:
        raise ValueError("give the program to run, as in ./bot")
    return (_find_program(words[0]), *words[1:])


def _find_program(name: str) -> str:
    """Windows starts a `.bat` only by its full name, and `which` may add no suffix to a path."""
    path = os.path.expanduser(name)  # noqa: PTH111 (a Path would drop a leading ./)
    suffixes = os.environ.get("PATHEXT", ".EXE").split(";") if sys.platform == "win32" else []
    for suffix in [*suffixes, ""]:
        if found := shutil.which(path + suffix):
            return found
    raise ValueError(f"cannot find a program {quote(name)} that may be run")


def import_function(text: str) -> Callable[..., Any]:
    """Reads `MODULE:FUNCTION`. The module may be in the current folder, or be a `.py` file."""
    module_name, _, name = (part.strip() for part in text.rpartition(":"))
    if not (module_name and name):
        raise ValueError("give the module and the function, as in py:bot:choose")
    file = Path(module_name).expanduser().resolve() if module_name.endswith(".py") else None
    folder = str(file.parent if file else Path.cwd())
    if folder not in sys.path:
        sys.path.insert(0, folder)  # It stays, since the function may import more when it runs.
    try:
        module = import_module(file.stem if file else module_name)
        function: object = reduce(getattr, name.split("."), module)
    except (Exception, SystemExit) as error:  # Importing runs the user's code.
        raise ValueError(f"cannot import it: {error!r}") from error
    if file and Path(getattr(module, "__file__", None) or "").resolve() != file:
        raise ValueError(f"the name {quote(file.stem)} is another module's; rename the file")
    if not callable(function):
        raise ValueError(f"{quote(name)} is not a function")
    return function
