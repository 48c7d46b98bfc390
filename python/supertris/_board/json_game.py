"""The fields of a whole game as JSON."""

from __future__ import annotations

import json
from typing import Any

from supertris._base.checks import bounded_text
from supertris._base.errors import NotationError
from supertris._base.limits import MAX_JSON_TEXT

_VERSION = 1
_FIELDS = {"version": int, "rules": str, "start": str, "moves": list, "position": str}
_TYPE_NAMES = {int: "an integer", str: "text", list: "a list"}


def write_fields(**fields: str | list[str]) -> str:
    return json.dumps({"version": _VERSION, **fields})


def read_fields(text: str | bytes) -> dict[str, Any]:
    if isinstance(text, (bytes, bytearray)):
        if len(text) > MAX_JSON_TEXT:
            raise NotationError(f"a game's JSON may have at most {MAX_JSON_TEXT:,} bytes")
    else:
        text = bounded_text("a game's JSON", text, MAX_JSON_TEXT).removeprefix("\ufeff")
    try:
        game = json.loads(text)
    except RecursionError:
        raise NotationError("the game's JSON is nested too deeply") from None
    except (json.JSONDecodeError, UnicodeError) as error:
        raise NotationError(f"the game is not valid JSON: {error}") from None
    except ValueError:  # Python reads no integer of thousands of digits.
        raise NotationError("the game's JSON holds a huge number") from None
    if not isinstance(game, dict):
        raise NotationError("a game's JSON must be an object")
    for name, kind in _FIELDS.items():
        if name not in game:
            raise NotationError(f"the game's JSON has no {name!r}")
        if type(game[name]) is not kind:
            raise NotationError(f"the game's {name!r} must be {_TYPE_NAMES[kind]}")
        if name == "version" and game[name] != _VERSION:
            raise NotationError(f"this release reads only version {_VERSION} of a game's JSON")
    return game
