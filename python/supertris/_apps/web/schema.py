"""The JSON of the routes, from which OpenAPI is made. page/scripts/types.d.ts mirrors it."""

from __future__ import annotations

from functools import partial
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, Field, create_model, model_validator, with_config
from typing_extensions import NotRequired, TypedDict

from supertris._apps.web import limits
from supertris._apps.web.shapes import STRICT, WHOLE, List, Map, Ply, given_fields
from supertris._values.rules import OPTIONS

Side = Literal["x", "o"]
Seconds = Annotated[float, Field(ge=0, le=limits.SECONDS, allow_inf_nan=False)]
Moves = Annotated[List[str], Field(max_length=limits.MOVES)]


class Game(BaseModel):
    """A game. The server keeps none, so each request carries its own."""

    model_config = STRICT

    rules: str = Field("classic", examples=["fractal+sudoku=5"])
    position: str | None = Field(None, description="Where the moves start, in any dialect.")
    first: Side | None = Field(None, description="Who starts on an empty board; X by default.")
    moves: Moves = Field([], examples=[["5-3", "3-5"]])

    @model_validator(mode="before")
    @classmethod
    def _given(cls, fields: object) -> object:
        return given_fields(cls.model_fields.keys(), fields)


class StateRequest(Game):
    view: str | None = Field(
        None,
        description='The path of the game to describe: "" is the root. By default, that in play.',
    )


class SearchRequest(Game):
    level: Annotated[int, Field(ge=1, le=10), WHOLE] | None = Field(
        None, description="Full strength by default. Levels misjudge scores on purpose."
    )
    time: Seconds | None = Field(None, description="By default 1, or the work of the level.")
    lines: Annotated[int, Field(ge=1, le=limits.LINES), WHOLE] = 1
    seed: Annotated[int, Field(ge=0, lt=2**64), WHOLE] | None = None


class ReviewRequest(Game):
    time: Seconds = Field(
        0.1, description=f"For each move, and {limits.SECONDS:g} seconds in all at most."
    )


@with_config(STRICT)
class Variation(TypedDict):
    """Other moves in place of those after the first `ply`. Every ply counts from the start."""

    # A game may have 100,000 of these, and a model takes several times the memory of a dict.
    ply: Ply
    moves: Annotated[Moves, Field(min_length=1)]
    comments: NotRequired[Map[Ply, List[str]]]
    marks: NotRequired[Map[Ply, str]]
    annotations: NotRequired[Map[Ply, List[str]]]
    variations: NotRequired[Variations]
    result: NotRequired[str]
    comments_above: NotRequired[
        Annotated[
            int,
            Field(ge=0, description="How many of the replaced move's comments precede it."),
            WHOLE,
        ]
    ]


Variations = List[
    Annotated[Variation, BeforeValidator(partial(given_fields, Variation.__annotations__.keys()))]
]


class NotedGame(Game):
    """A game with what was said about it. Its notes go by the number of moves played."""

    tags: Map[str, str] = {}
    comments: Map[Ply, List[str]] = {}
    marks: Map[Ply, str] = {}
    annotations: Map[Ply, List[str]] = Field({}, examples=[{"1": ["$14", "+-"]}])
    variations: Variations = []


class WriteRequest(NotedGame):
    format: str = Field(
        "record", description="record, svg, json, position (our own notation), or a dialect."
    )
    counts: bool = Field(False, description="Adds the marks per row and column to an SVG.")


class Written(BaseModel):
    text: str


class Read(BaseModel):
    games: list[NotedGame]
    errors: list[str] = Field(description="One for each game that could not be read.")
    warnings: list[str] = Field([], description="What may have been misread. Absent if nothing.")


_OPTION_FIELDS: dict[str, Any] = {
    option.word: (int | None if option.highest else bool, Field(description=option.summary))
    for option in OPTIONS
}


class Rules(create_model("Options", **_OPTION_FIELDS)):  # type: ignore[misc]
    text: str


class Option(BaseModel):
    word: str
    summary: str
    usual: int | None = Field(description="The limit that the word alone means; null for a flag.")
    highest: int | None


class Options(BaseModel):
    options: list[Option]


class Outcome(BaseModel):
    winner: Side | None
    reason: Literal["line", "majority", "sudoku", "draw"]


class Grid(BaseModel):
    """A board has `cells`. A game has `squares`, unless it lies too deep below the view."""

    is_game: bool
    takes_marks: bool = Field(description="Whether a move may yet be played in it.")
    outcome: Outcome | None
    line: list[int] | None = Field(description="The three indices, from 0, that won it.")
    cells: list[Side | None] | None = None
    squares: list[Grid] | None = None


class Counts(BaseModel):
    rows: list[int]
    columns: list[int]


class View(BaseModel):
    path: str
    game: Grid = Field(description="With its squares, and theirs.")
    counts: dict[Side, Counts] = Field(description="Each player's marks in this game.")
    parents: list[str] = Field(
        description="The games that hold it, from the root, with a character for each square: "
        "x or o for its winner, = if it is tied, and . if it is open."
    )


class LegalMove(BaseModel):
    move: str
    target: str | None = Field(description="Where it sends the opponent; null if the game ends.")
    loses: bool = Field(description="Whether it loses its own game by sudoku.")
    closes: str | None = Field(description="The path of the outermost grid that it closes, if any.")
    outcome: Outcome | None = Field(description="That of the grid that it closes.")
    starts_game: bool = Field(description="Whether it ties a board that a nested game replaces.")


class State(BaseModel):
    """Paths are written as moves are, and the root's is empty."""

    rules: Rules
    position: str
    turn: Side
    target: str
    in_play: str = Field(description="The path of the innermost game that is or holds the target.")
    outcome: Outcome | None
    legal_moves: list[LegalMove]
    last_move: LegalMove | None = Field(description="What the last of the request's moves did.")
    view: View


class Line(BaseModel):
    move: str
    score: float = Field(description="From -1 to 1 for the mover; exactly so only when proved.")
    ends_in: int | None = Field(description="With a proof, the moves of both sides until the end.")
    text: str = Field(description="The score in words: +0.25, or win in 3, in the winner's moves.")
    pv: list[str]


class Search(BaseModel):
    move: str | None = Field(description="null if the game is over.")
    score: float
    ends_in: int | None
    lines: list[Line]
    depth: int
    nodes: int


class MoveReview(BaseModel):
    ply: int = Field(description="From 1, among the request's moves.")
    player: Side
    move: str
    score: float
    mark: str | None = Field(description="?!, ? or ?? for a move that gave away too much.")
    comment: str
    best: Line


class Review(BaseModel):
    moves: list[MoveReview]


class Status(BaseModel):
    version: str
    backend: str
    searches: int = Field(description="How many are under way.")
    jobs: int = Field(description="How many other requests are being worked on, or wait for it.")


class Refusal(BaseModel):
    detail: str = Field(description="The cause.")
