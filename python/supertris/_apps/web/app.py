"""The application: the routes and the page behind the guards, and one shape for every refusal."""

import mimetypes
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.requests import ClientDisconnect

import supertris
from supertris._apps.web.bodies import ShapeError
from supertris._apps.web.friends import routes as friends_routes
from supertris._apps.web.friends.lobby import Lobby
from supertris._apps.web.guards import KnownOriginsOnly, LimitedBodies
from supertris._apps.web.jobs import Jobs
from supertris._apps.web.routes import body_schemas, router
from supertris._apps.web.searches import Searches

_PAGE = Path(__file__).parent / "page"
# Windows takes these from its registry, where any program may have changed them.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}


class _Application(FastAPI):
    def openapi(self) -> dict[str, Any]:
        description = super().openapi()
        description["components"]["schemas"].update(body_schemas())
        return description


def create_app(
    origins: list[str], shared_origins: Sequence[str] = (), data: Path | None = None
) -> FastAPI:
    """`origins` are the server's own and those that the user allows.

    Other devices reach it at `shared_origins`, and their games are kept in the folder `data`.
    """
    app = _Application(
        title="supertris",
        version=supertris.__version__,
        summary="The rules and the engine of Super Tic-Tac-Toe, for front ends.",
        # FastAPI's pages of documentation load their scripts from another host.
        docs_url=None,
        redoc_url=None,
    )
    app.state.jobs = Jobs()
    app.state.searches = Searches()
    app.state.lobby = Lobby(data)
    app.state.shared_origins = list(shared_origins)
    app.include_router(router)
    app.include_router(friends_routes.router)

    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/page", StaticFiles(directory=_PAGE))
    app.add_route("/", lambda _: FileResponse(_PAGE / "index.html"), include_in_schema=False)

    for bad_input in (ValueError, ClientDisconnect):
        app.add_exception_handler(bad_input, _refuse_bad_input)
    app.add_exception_handler(ShapeError, _refuse_bad_shape)
    app.add_exception_handler(MemoryError, _refuse_for_memory)

    # The last is the outermost.
    app.add_middleware(LimitedBodies)
    app.add_middleware(
        CORSMiddleware,
        allow_origins=origins,
        allow_methods=["GET", "POST"],
        expose_headers=["Retry-After"],
    )
    app.add_middleware(KnownOriginsOnly, origins=origins)
    return app


def _refusal(status: int, cause: str) -> JSONResponse:
    # JSON can carry half of a surrogate pair in, but UTF-8 cannot carry it out.
    return JSONResponse({"detail": cause.encode(errors="backslashreplace").decode()}, status)


async def _refuse_bad_input(_request: Request, error: Exception) -> JSONResponse:
    return _refusal(400, str(error))


async def _refuse_bad_shape(_request: Request, error: Exception) -> JSONResponse:
    return _refusal(422, str(error))


async def _refuse_for_memory(_request: Request, _error: Exception) -> JSONResponse:
    return _refusal(400, "this needs more memory than the server has for one request")
