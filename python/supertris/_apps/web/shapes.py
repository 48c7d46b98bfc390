"""The types that requests are made of. Each stops at its first few faults.

Left alone, pydantic builds an error for every bad item, at a thousand times the item's size.
"""

from collections.abc import Callable, Set
from itertools import islice
from typing import Annotated, Any, TypeVar

from pydantic import BeforeValidator, ConfigDict, Field, WrapValidator

_Item = TypeVar("_Item")
_Key = TypeVar("_Key")
_ABOUT_A_FIELD = ("title", "description", "default", "examples")
_ENTRIES_AT_ONCE = 100
_LONGEST_KEY = 1_024  # Room for a tag's name. An error holds a copy of each key on the way to it.


def _whole(value: object) -> object:
    """Some languages have only floats, and send 7 as 7.0."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _in_batches(entries: object, validate: Callable[[object], dict[Any, Any]]) -> dict[Any, Any]:
    if not isinstance(entries, dict):
        return validate(entries)
    if max(map(len, entries), default=0) > _LONGEST_KEY:
        raise ValueError(f"a key may have at most {_LONGEST_KEY:,} characters")
    if len(entries) <= _ENTRIES_AT_ONCE:
        return validate(entries)
    checked, rest = {}, iter(entries.items())
    while batch := dict(islice(rest, _ENTRIES_AT_ONCE)):
        checked.update(validate(batch))
    return checked


def given_fields(known: Set[str], fields: object) -> object:
    """Leaves out the nulls, which stand for the defaults, and all but the first unknown key."""
    if not isinstance(fields, dict) or (fields.keys() <= known and None not in fields.values()):
        return fields
    given = {name: fields[name] for name in known if fields.get(name) is not None}
    unknown = (name[:_LONGEST_KEY] for name in fields if name not in known)
    return given | dict.fromkeys(islice(unknown, 1))


def _allow_nulls(schema: dict[str, Any]) -> None:
    """Says in OpenAPI what `given_fields` accepts."""
    null = {"type": "null"}
    for name, field in schema["properties"].items():
        if name not in schema.get("required", ()) and null not in field.get("anyOf", ()):
            shape = {key: field.pop(key) for key in list(field) if key not in _ABOUT_A_FIELD}
            field["anyOf"] = [shape, null]


STRICT = ConfigDict(strict=True, extra="forbid", json_schema_extra=_allow_nulls)
WHOLE = BeforeValidator(_whole)  # It follows the range, or OpenAPI would not show that.

List = Annotated[list[_Item], Field(fail_fast=True)]
Map = Annotated[dict[_Key, _Item], WrapValidator(_in_batches)]
Ply = Annotated[int, Field(strict=False)]  # It may be a whole float or, as a key, text.
