"""The description of a player. As text it is `KIND[,NAME=VALUE...][:COMMAND]`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from supertris._base.checks import quote, wrong_type
from supertris._board import Board
from supertris._jobs.engine import Engine
from supertris._match.limits import LIMIT_NAMES, Limit, read_limit
from supertris._match.locate import import_function, read_command
from supertris._match.ugi_engine import UgiEngine
from supertris._protocols.codingame import TURN_SECONDS
from supertris._protocols.ugi_options import read_integer
from supertris._values.move import Move

MoveFunction = Callable[[Board], Move | str | int]
AnyPlayer = Engine | UgiEngine | MoveFunction | str

_DEFAULT_LIMIT = Limit(time=0.1)
_OPTION = "option."
_UGI_SETTINGS = (*LIMIT_NAMES, f"{_OPTION}NAME")
_SETTINGS = {
    "engine": (*LIMIT_NAMES, "level", "threads", "hash"),
    "uct": ("time", "nodes", "clock"),
    "random": (),
    "py": (),
    "ugi": _UGI_SETTINGS,
    "ugi-fen": _UGI_SETTINGS,
    "codingame": ("time",),
}
_WITHOUT_COMMAND = ("engine", "uct", "random")
_ENGINE_ARGUMENTS = {"level": "level", "threads": "threads", "hash": "hash_mb"}


@dataclass(frozen=True)
class Entrant:
    kind: str
    name: str
    limit: Limit = field(default_factory=Limit)
    # Which of these are set depends on the kind.
    engine: Engine | None = None
    function: MoveFunction | None = None
    command: tuple[str, ...] = ()
    ugi_options: dict[str, str] = field(default_factory=dict)


def as_entrants(first: AnyPlayer, second: AnyPlayer, limit: Limit) -> tuple[Entrant, Entrant]:
    """`limit` is for each player that needs one and has none of its own."""
    one, other = (_as_entrant(player, limit or _DEFAULT_LIMIT) for player in (first, second))
    if one.name == other.name:
        return replace(one, name=f"{one.name} (1)"), replace(other, name=f"{other.name} (2)")
    return one, other


def _as_entrant(player: AnyPlayer, default_limit: Limit) -> Entrant:
    if isinstance(player, str):
        try:
            return _with_limit(_read_entrant(player), default_limit)
        except ValueError as error:
            raise ValueError(f"player {quote(player)}: {error}") from error.__cause__
    if isinstance(player, Engine):
        name = "engine" if player.level is None else f"level={player.level}"
        return _with_limit(Entrant("engine", name, engine=player), default_limit)
    if isinstance(player, UgiEngine):
        kind = "ugi-fen" if player._notation.name == "fen" else "ugi"
        command, options = player._program.command, player._given_options
        return Entrant(kind, player.name, default_limit, command=command, ugi_options=options)
    if isinstance(player, type):
        raise TypeError(f"a player cannot be a class: make one, as in {player.__name__}()")
    if callable(player):
        return Entrant("py", getattr(player, "__name__", type(player).__name__), function=player)
    raise wrong_type("a player", "an Engine, a function or text such as 'level=3'", player)


def _with_limit(entrant: Entrant, default: Limit) -> Entrant:
    has_level = entrant.engine is not None and entrant.engine.level is not None
    if entrant.limit or has_level or entrant.kind in ("random", "py"):
        return entrant
    if entrant.kind == "uct" and default.depth:
        raise ValueError("uct has no depth: give it a limit of its own, as in uct,nodes=1000")
    is_bot = entrant.kind == "codingame"
    return replace(entrant, limit=Limit(time=TURN_SECONDS) if is_bot else default)


def _read_entrant(text: str) -> Entrant:
    head, colon, command = text.partition(":")
    parts = [part.strip() for part in head.split(",")]
    kind = "engine" if parts[0].lower().startswith("level=") else parts.pop(0).lower()
    if kind not in _SETTINGS:
        raise ValueError(
            "a player is engine, level=N, uct, random, py:MODULE:FUNCTION, ugi:COMMAND, "
            "ugi-fen:COMMAND or codingame:COMMAND"
        )
    if kind in _WITHOUT_COMMAND and colon:
        raise ValueError(f"{kind} takes no command; settings follow a comma, as in {kind},name=a")
    settings, options = _read_settings(kind, parts)
    name = settings.get("name") or " ".join((command or head).split())
    name = "".join(letter if letter.isprintable() else "?" for letter in name)

    entrant = Entrant(kind, name, read_limit(settings), ugi_options=options)
    if kind == "engine":
        arguments = {
            argument: read_integer(setting, settings[setting])
            for setting, argument in _ENGINE_ARGUMENTS.items()
            if setting in settings
        }
        return replace(entrant, engine=Engine(**arguments))
    if kind == "py":
        return replace(entrant, function=import_function(command))
    return entrant if kind in _WITHOUT_COMMAND else replace(entrant, command=read_command(command))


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
