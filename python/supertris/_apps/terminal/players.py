"""Who plays each side: the engine at a level, a `STRATEGY`, or a person, whose level is `None`."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Final, Literal

from supertris import Board, Player

if TYPE_CHECKING:
    from supertris import Strategy

STRATEGY: Final = "strategy"
Level = int | Literal["strategy"] | None
Levels = dict[Player, Level]

_LEVELS = range(1, 11)
_DEFAULT_LEVEL = 5
_PERSON = "Person"
_STRATEGY_TAG = "supertris strategy"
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


def sides_against(
    strategy: Strategy, options: Mapping[Player, str | None], tags: Mapping[str, str]
) -> Levels:
    """A winning strategy plays the winner. A drawing one plays the side that no option gives away,
    or else the one that a record names, or else O. Its opponent is a person by default."""
    sides = [player for player in Player if strategy.winner in (None, player)]
    free = [player for player in sides if options[player] in (None, STRATEGY)]
    if not free:
        taken = " and ".join(f"--{player}" for player in sides)
        raise ValueError(f"{taken} would leave the strategy no side to play")
    named = [p for p in free if options[p] == STRATEGY or tags.get(p.name) == _STRATEGY_TAG]
    side = (named or free)[-1]
    levels: Levels = dict.fromkeys(Player, STRATEGY)
    levels[side.opponent] = _read(side.opponent, options[side.opponent] or "person", _DEFAULT_LEVEL)
    return levels


def require_on_course(strategy: Strategy, board: Board, levels: Levels) -> None:
    """Refuses a game in which the strategy could be left without a move."""
    if levels[board.turn] == STRATEGY:
        if not board.is_over():
            strategy.move(board)
        return
    for move in board.legal_moves():
        after = board.copy(history=False)
        after.push(move)
        require_on_course(strategy, after, levels)


def describe(level: Level) -> str:
    if level == STRATEGY:
        return "the strategy"
    return "a person" if level is None else f"the engine at level {level}"


def is_plain_name(name: str) -> bool:
    return name in (_PERSON, _STRATEGY_TAG) or _ENGINE_TAG.fullmatch(name) is not None


def tag_for(level: Level, old: str | None) -> str:
    """The player's name for a record. A custom name that the record already had is kept."""
    if old is not None and not is_plain_name(old):
        return old
    if level == STRATEGY:
        return _STRATEGY_TAG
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
