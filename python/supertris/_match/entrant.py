"""A player as the command line describes it: `KIND[,NAME=VALUE...][:COMMAND]`."""

from __future__ import annotations

import os
import shlex
import shutil
import sys
from dataclasses import dataclass, field

from supertris._base.checks import quote
from supertris._jobs.engine import Engine
from supertris._match.limits import LIMIT_NAMES, Limit, read_limit
from supertris._protocols.codingame import TURN_SECONDS
from supertris._protocols.ugi_options import read_integer

_OPTION = "option."
_UGI_SETTINGS = (*LIMIT_NAMES, f"{_OPTION}NAME")
_SETTINGS = {
    "engine": (*LIMIT_NAMES, "level", "threads", "hash"),
    "uct": ("time", "nodes", "clock"),
    "ugi": _UGI_SETTINGS,
    "ugi-fen": _UGI_SETTINGS,
    "codingame": ("time",),
}
_BUILT_IN = ("engine", "uct")
_ENGINE_ARGUMENTS = {"level": "level", "threads": "threads", "hash": "hash_mb"}


@dataclass(frozen=True)
class Entrant:
    kind: str
    name: str
    limit: Limit
    command: tuple[str, ...] = ()
    engine_arguments: dict[str, int] = field(default_factory=dict)
    ugi_options: dict[str, str] = field(default_factory=dict)


def read_entrant(text: str, default_limit: Limit) -> Entrant:
    """`default_limit` applies unless the text has a limit, or names a level or a CodinGame bot."""
    head, colon, command_text = text.partition(":")
    parts = [part.strip() for part in head.split(",")]
    kind = "engine" if parts[0].lower().startswith("level=") else parts.pop(0).lower()
    if kind not in _SETTINGS:
        raise ValueError(
            "a player is engine, level=N, uct, ugi:COMMAND, ugi-fen:COMMAND or codingame:COMMAND"
        )
    if kind in _BUILT_IN and colon:
        raise ValueError(f"{kind} takes no command; settings follow a comma, as in {kind},time=0.1")
    settings, options = _read_settings(kind, parts)
    command = () if kind in _BUILT_IN else _read_command(kind, command_text)

    arguments = {
        argument: read_integer(name, settings[name])
        for name, argument in _ENGINE_ARGUMENTS.items()
        if name in settings
    }
    Engine(**arguments)  # Raises if a setting is out of range.
    limit = read_limit(settings)
    if not limit and "level" not in settings:
        limit = Limit(time=TURN_SECONDS) if kind == "codingame" else default_limit
    if kind == "uct" and limit.depth:
        raise ValueError("uct has no depth: give it a limit of its own, as in uct,nodes=1000")
    name = settings.get("name") or " ".join((command_text or head).split())
    name = "".join(letter if letter.isprintable() else "?" for letter in name)
    return Entrant(kind, name, limit, command, arguments, options)


def _read_settings(kind: str, parts: list[str]) -> tuple[dict[str, str], dict[str, str]]:
    settings: dict[str, str] = {}
    options: dict[str, str] = {}
    known = ("name", *_SETTINGS[kind])
    for part in parts:
        name, equals, value = (piece.strip() for piece in part.partition("="))
        if not (equals and part.isprintable()):
            raise ValueError(f"a setting is NAME=VALUE, not {quote(part)}")
        if name.lower().startswith(_OPTION) and f"{_OPTION}NAME" in known:
            options[name[len(_OPTION) :]] = value
        elif name.lower() in known:
            settings[name.lower()] = value
        else:
            raise ValueError(f"{kind} has no setting {quote(name)}; it has {', '.join(known)}")
    return settings, options


def _read_command(kind: str, text: str) -> tuple[str, ...]:
    """Splits the command into words as a shell would. No shell runs it."""
    words = shlex.split(text.replace("\\", "\\\\") if sys.platform == "win32" else text)
    if not words:
        raise ValueError(f"give the program to run, as in {kind}:./bot")
    return (_find_program(words[0]), *words[1:])


def _find_program(name: str) -> str:
    """Windows starts a `.bat` only by its full name, and `which` may add no suffix to a path."""
    path = os.path.expanduser(name)  # noqa: PTH111 (a Path would drop a leading ./)
    suffixes = os.environ.get("PATHEXT", ".EXE").split(";") if sys.platform == "win32" else []
    for suffix in [*suffixes, ""]:
        if found := shutil.which(path + suffix):
            return found
    raise ValueError(f"cannot find a program {quote(name)} that may be run")
