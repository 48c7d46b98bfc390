"""What a client may send. page/scripts/friends/types.d.ts mirrors it."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, RootModel, StringConstraints

from supertris._apps.web import limits
from supertris._apps.web.schema import Side
from supertris._apps.web.shapes import STRICT, WHOLE

# The client makes up its own secret. So no answer ever holds one, and a player whose answer
# was lost still has the seat.
Secret = Annotated[str, StringConstraints(pattern=r"^[0-9A-Za-z_-]{22,128}$")]
Name = Annotated[
    str,
    StringConstraints(
        strip_whitespace=True,
        max_length=limits.NAME_CHARACTERS,
        pattern=r"^[^\p{Cc}\p{Zl}\p{Zp}]*$",
    ),
]


class _Strict(BaseModel):
    model_config = STRICT


class ClockChoice(_Strict):
    seconds: float = Field(ge=1, le=limits.CLOCK_SECONDS)
    increment: float = Field(0, ge=0, le=limits.CLOCK_SECONDS)


class Invitation(_Strict):
    secret: Secret
    name: Name = ""
    rules: str = "classic"
    side: Side | None = None
    clock: ClockChoice | None = None


class Hello(_Strict):
    secret: Secret | None = None


class Join(_Strict):
    do: Literal["join"]
    secret: Secret
    name: Name = ""


class Play(_Strict):
    do: Literal["play"]
    ply: Annotated[int, Field(ge=0), WHOLE]
    move: str


class Resign(_Strict):
    do: Literal["resign"]


class Rematch(_Strict):
    do: Literal["rematch"]
    wanted: bool = True


class Action(RootModel[Join | Play | Resign | Rematch]):
    root: Join | Play | Resign | Rematch = Field(discriminator="do")
