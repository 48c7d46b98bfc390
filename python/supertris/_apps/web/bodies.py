"""From a JSON body to its model, at a cost that is bounded whatever the body holds."""

import json
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from supertris._apps.web import limits

Model = TypeVar("Model", bound=BaseModel)
_LONGEST_FIELD_SHOWN = 60
_TOO_DEEP = "body: the JSON is nested too deeply"
_BLOCK = 1 << 16
_MOST_DIGITS = 1_000
_DIGITS_AS_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)


class ShapeError(ValueError):
    """The body is not JSON of the shape that its route takes."""


def require_json(content_type: str) -> None:
    media_type = content_type.partition(";")[0].strip().lower()
    if not (media_type.startswith("application/") and media_type.endswith(("/json", "+json"))):
        raise ShapeError("the body must be JSON, sent with Content-Type: application/json")


def parse(body: bytes, model: type[Model]) -> Model:
    try:
        if (encoding := json.detect_encoding(body)) != "utf-8":
            body = body.decode(encoding, "surrogatepass").encode(errors="surrogatepass")
        _check_size(_outside_strings(body))
        if len(body) > limits.SMALL_BYTES and not body.isascii():
            # One emoji makes the whole text four times as large. Latin-1 shows the shape for less.
            model.model_validate(json.loads(body.decode("latin-1")))
        return model.model_validate(json.loads(body))
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        field = ".".join(str(step)[:_LONGEST_FIELD_SHOWN] for step in first["loc"])
        detail = f"{field[-_LONGEST_FIELD_SHOWN:] or 'body'}: {first['msg']}"
        if first["type"] == "recursion_loop":
            detail = _TOO_DEEP
    except RecursionError:
        detail = _TOO_DEEP
    except ValueError as error:
        detail = f"body: {error}"
    # Raised out here, it does not keep the first error alive, nor the parsed body with it.
    raise ShapeError(detail)


def _outside_strings(body: bytes) -> bytes:
    unescaped = body.replace(b"\\\\", b"").replace(b'\\"', b"")
    outside, is_inside = [], False
    for start in range(0, len(unescaped), _BLOCK):  # All the parts at once could be millions.
        parts = unescaped[start : start + _BLOCK].split(b'"')
        outside.append(b"".join(parts[is_inside::2]))
        is_inside ^= len(parts) % 2 == 0
    return b"".join(outside)


def _check_size(punctuation: bytes) -> None:
    """Parsing turns the three bytes of `[],` into 64, so the count must come first."""
    containers = punctuation.count(b"[") + punctuation.count(b"{")
    for what, count, most in (
        ("lists and objects", containers, limits.JSON_CONTAINERS),
        ("keys", punctuation.count(b":"), limits.JSON_KEYS),
        ("values", punctuation.count(b",") + containers, limits.JSON_VALUES),
    ):
        if count > most:
            raise ValueError(f"the JSON may have at most {most:,} {what}")
    # Reading an integer takes quadratic time.
    if b"0" * (_MOST_DIGITS + 1) in punctuation.translate(_DIGITS_AS_ZEROS):
        raise ValueError(f"a number may have at most {_MOST_DIGITS:,} digits")
