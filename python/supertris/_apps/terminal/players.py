"""Who plays each side: the engine at a level, or a person, whose level is `None`."""

import re
from collections.abc import Mapping

from supertris import Player

Levels = dict[Player, int | None]

_LEVELS = range(1, 11)
_DEFAULT_LEVEL = 5
_PERSON = "Person"
_ENGINE_TAG = re.compile(r"supertris(?: level (10|[1-9]))?")


def choose_levels(
    options: Mapping[Player, str | None], level: int | None, tags: Mapping[str, str]
) -> Levels:
    """The options decide first, then a record's names. By default a person is X, the engine O."""
    if level is not None and level not in _LEVELS:
        raise ValueError("--level must be from 1 to 10")
    is_named = any(tags.get(player.name) is not None for player in Player)
    levels: Levels = {}
    for player, option in options.items():
        if option is not None:
            levels[player] = _read(player, option, level or _DEFAULT_LEVEL)
        elif is_named:
            engine = _ENGINE_TAG.fullmatch(tags.get(player.name, ""))
            levels[player] = (level or int(engine[1] or _DEFAULT_LEVEL)) if engine else None
        else:
            levels[player] = None if player is Player.X else level or _DEFAULT_LEVEL
    # Whoever gives X to the engine, and says nothing of O, means to play O.
    if options[Player.O] is None and options[Player.X] and levels[Player.X] and not is_named:
        levels[Player.O] = None
    if level is not None and not any(levels.values()):
        raise ValueError("--level needs an engine to play; give it a side, as with --o engine")
    return levels


def is_plain_name(name: str) -> bool:
    return name == _PERSON or _ENGINE_TAG.fullmatch(name) is not None


def tag_for(level: int | None, old: str | None) -> str:
    """The player's name for a record. A custom name that the record already had is kept."""
    if old is not None and not is_plain_name(old):
        return old
    return _PERSON if level is None else f"supertris level {level}"


def _read(player: Player, option: str, engine_level: int) -> int | None:
    word = option.strip().lower().removeprefix("level=")
    if word in ("person", "human"):
        return None
    if word == "engine":
        return engine_level
    if word in map(str, _LEVELS):
        return int(word)
    raise ValueError(f"--{player} must be person, engine, or a level from 1 to 10")
