"""The JSON routes. Their docstrings are their OpenAPI descriptions."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from fastapi.concurrency import run_in_threadpool

import supertris
from supertris._apps.web import limits, schema, texts, views
from supertris._apps.web.searches import Job, Searches

_REFUSALS = {
    400: "The request breaks the rules or the notation.",
    403: "Its Host or Origin is foreign.",
    413: f"Its body has more than {limits.BODY_BYTES:,} bytes.",
    422: "Its JSON has the wrong shape.",
}
_BUSY: dict[int | str, dict[str, Any]] = {
    429: {"model": schema.Refusal, "description": "Too many searches are under way."}
}
_ANY_TEXT = {"required": True, "content": {"text/plain": {"schema": {"type": "string"}}}}

router = APIRouter(
    prefix="/api",
    responses={
        code: {"model": schema.Refusal, "description": cause} for code, cause in _REFUSALS.items()
    },
    generate_unique_id_function=lambda route: route.name,
)


def _searches(request: Request) -> Searches:
    searches: Searches = request.app.state.searches
    return searches


@router.get("/status")
async def status(request: Request) -> schema.Status:
    """What is serving, and how busy it is."""
    return schema.Status(
        version=supertris.__version__,
        backend=supertris.BACKEND,
        searches=_searches(request).running,
    )


@router.get("/options")
async def options() -> schema.Options:
    """The options that rules are made of, for a front end to offer."""
    return schema.Options(options=views.options())


@router.post("/state")
def state(game: schema.StateRequest) -> schema.State:
    """Plays the moves, and gives all that a front end needs to draw the game and to go on."""
    return views.state_of(texts.board_of(game), game.view)


@router.post("/search", responses=_BUSY)
async def search(game: schema.SearchRequest, request: Request) -> schema.Search:
    """The engine's move and best lines. Closing the connection stops the search."""
    # A level has its own limit, which the pure-Python backend may take long to reach.
    seconds = limits.SECONDS if game.time is None and game.level else game.time

    def work(job: Job) -> schema.Search:
        found = job.engine.search(texts.board_of(game), time=seconds, lines=game.lines)
        return schema.Search(
            move=None if found.move is None else str(found.move),
            score=found.score,
            lines=[views.line_of(line) for line in found.lines],
            depth=found.depth,
            nodes=found.nodes,
        )

    return await _searches(request).run(request, work, game.level, game.seed)


@router.post("/review", responses=_BUSY)
async def review(game: schema.ReviewRequest, request: Request) -> schema.Review:
    """Scores each move and marks the mistakes. Send a long game in pieces, each with its start."""
    if len(game.moves) * max(game.time, limits.LEAST_SECONDS_A_MOVE) > limits.SECONDS:
        raise ValueError(
            f"a review may think for {limits.SECONDS:g} seconds in all; send fewer moves at once"
        )

    def work(job: Job) -> schema.Review:
        reviews = supertris.review(
            texts.board_of(game), time=game.time, engine=job.engine, on_progress=job.check
        )
        return schema.Review(moves=[views.review_of(reviewed) for reviewed in reviews])

    return await _searches(request).run(request, work, None, 0)


@router.post("/read", openapi_extra={"requestBody": _ANY_TEXT})
async def read(
    request: Request,
    rules: Annotated[str, Query(description="For a position, or moves with no tags.")] = "classic",
) -> schema.Read:
    """The games in a position of any dialect, a board's JSON, or the bytes of a record file."""
    return await run_in_threadpool(texts.read, await request.body(), rules)


@router.post("/write")
def write(game: schema.WriteRequest) -> schema.Written:
    """The game as a record, a picture, JSON or a position."""
    return schema.Written(text=texts.write(game))
