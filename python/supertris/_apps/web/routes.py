"""The JSON routes. Their docstrings are their OpenAPI descriptions."""

from collections.abc import Callable
from functools import partial
from threading import Event
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

import supertris
from supertris._apps.web import forced, games, limits, reading, schema, views
from supertris._apps.web.jobs import Jobs
from supertris._apps.web.searches import Job, Searches
from supertris.records._notations import NOTATIONS

_REFUSALS = {
    400: "The request breaks the rules or the notation.",
    403: "Its Host or Origin is foreign.",
    413: f"Its body has more than {limits.BODY_BYTES:,} bytes.",
    422: "Its JSON has the wrong shape.",
    429: "Too many searches, or large requests, are under way.",
}
_JSON = "application/json"
_REFERENCE = "#/components/schemas/{model}"
_ANY_TEXT = {"required": True, "content": {"text/plain": {"schema": {"type": "string"}}}}

router = APIRouter(
    prefix="/api",
    responses={
        code: {"model": schema.Refusal, "description": cause} for code, cause in _REFUSALS.items()
    },
    generate_unique_id_function=lambda route: route.name,
)
_body_models: list[type[BaseModel]] = []


def _json_route(
    path: str, body: type[BaseModel], answer: type[BaseModel]
) -> Callable[[Callable[..., Any]], Any]:
    """FastAPI would parse a body on the event loop, so these routes only describe theirs to it."""
    _body_models.append(body)
    content = {_JSON: {"schema": {"$ref": _REFERENCE.format(model=body.__name__)}}}
    described = {"requestBody": {"required": True, "content": content}}
    return router.post(path, response_model=answer, openapi_extra=described)


def body_schemas() -> Any:
    """What the descriptions of `_json_route` refer to."""
    _, schemas = models_json_schema(
        [(model, "validation") for model in _body_models], ref_template=_REFERENCE
    )
    return schemas["$defs"]


def _answer(model: BaseModel) -> Response:
    """Called on the thread that did the work, since a long answer takes long to write out."""
    return Response(model.model_dump_json(), media_type=_JSON)


def _jobs(request: Request) -> Jobs:
    jobs: Jobs = request.app.state.jobs
    return jobs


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
        jobs=len(_jobs(request).unfinished),
    )


@router.get("/options")
async def options() -> schema.Options:
    """The options that rules are made of, for a front end to offer."""
    return schema.Options(options=views.options())


@_json_route("/state", schema.StateRequest, schema.State)
async def state(request: Request) -> Response:
    """Plays the moves, and gives all that a front end needs to draw the game and to go on."""

    def work(game: schema.StateRequest, stop: Event) -> Response:
        return _answer(views.state_of(games.board_of(game, stop), game.view))

    return await _jobs(request).on_json(request, schema.StateRequest, work)


@_json_route("/search", schema.SearchRequest, schema.Search)
async def search(request: Request) -> Response:
    """The engine's move and best lines. Closing the connection stops the search."""
    game, board = await _jobs(request).on_json(
        request, schema.SearchRequest, lambda game, stop: (game, games.board_of(game, stop))
    )
    # A level has its own limit, which the pure-Python backend may take long to reach.
    seconds = limits.SECONDS if game.time is None and game.level else game.time

    def work(job: Job) -> Response:
        found = job.engine.search(board, time=seconds, lines=game.lines)
        return _answer(
            schema.Search(
                move=None if found.move is None else str(found.move),
                score=found.score,
                ends_in=found.ends_in,
                lines=[views.line_of(line) for line in found.lines],
                depth=found.depth,
                nodes=found.nodes,
            )
        )

    return await _searches(request).run(request, work, game.level, game.seed)


@_json_route("/review", schema.ReviewRequest, schema.Review)
async def review(request: Request) -> Response:
    """Scores each move and marks the mistakes. Send a long game in pieces, each with its start."""

    def prepare(game: schema.ReviewRequest, stop: Event) -> tuple[supertris.Board, float]:
        if len(game.moves) * max(game.time, limits.LEAST_SECONDS_A_MOVE) > limits.SECONDS:
            raise ValueError(
                f"a review may think for {limits.SECONDS:g} seconds in all; "
                "send fewer moves at once"
            )
        return games.board_of(game, stop), game.time

    board, seconds = await _jobs(request).on_json(request, schema.ReviewRequest, prepare)

    def work(job: Job) -> Response:
        reviews = supertris.review(board, time=seconds, engine=job.engine, on_progress=job.check)
        return _answer(schema.Review(moves=[views.review_of(reviewed) for reviewed in reviews]))

    return await _searches(request).run(request, work, None, 0)


@_json_route("/forced", forced.ForcedRequest, forced.Forced)
async def forced_results(request: Request) -> Response:
    """The moves that win or lose by force. Its time grows exponentially with `within`."""
    within, board = await _jobs(request).on_json(
        request, forced.ForcedRequest, lambda game, stop: (game.within, games.board_of(game, stop))
    )
    return await _searches(request).run(
        request, lambda job: _answer(forced.results_of(board, within, job)), None, 0
    )


@router.post("/read", response_model=schema.Read, openapi_extra={"requestBody": _ANY_TEXT})
async def read(
    request: Request,
    rules: Annotated[str, Query(description="For a position, or moves with no tags.")] = "classic",
    notation: Annotated[
        str | None, Query(description=f"How moves are written: {', '.join(NOTATIONS)}.")
    ] = None,
    encoding: Annotated[
        str | None, Query(description="If it is not UTF-8 or UTF-16.", examples=["windows-1251"])
    ] = None,
) -> Response:
    """The games in records, positions of any dialect, a link or a board's JSON, even gzipped."""
    work = partial(reading.read, rules=rules, notation=notation or None, encoding=encoding or None)
    return Response(await _jobs(request).on_bytes(request, work), media_type=_JSON)


@_json_route("/write", schema.WriteRequest, schema.Written)
async def write(request: Request) -> Response:
    """The game as a record, a picture, JSON or a position."""
    jobs = _jobs(request)
    # A body of the wrong shape must not wait for a process.
    await jobs.on_json(request, schema.WriteRequest, lambda _game, _stop: None)
    return Response(await jobs.on_bytes(request, games.write), media_type=_JSON)
