"""The application: the routes and the page behind the guards, and one shape for every refusal."""

import mimetypes
from pathlib import Path
from typing import cast

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.requests import ClientDisconnect

import supertris
from supertris._apps.web.guards import KnownOriginsOnly, LimitedBodies
from supertris._apps.web.routes import router
from supertris._apps.web.searches import Searches

_PAGE = Path(__file__).parent / "page"
_LONGEST_FIELD_SHOWN = 60


def create_app(origins: list[str]) -> FastAPI:
    """`origins` are the server's own and those that the user allows."""
    app = FastAPI(
        title="supertris",
        version=supertris.__version__,
        summary="The rules and the engine of Super Tic-Tac-Toe, for front ends.",
        # FastAPI's pages of documentation load their scripts from another host.
        docs_url=None,
        redoc_url=None,
    )
    app.state.searches = Searches()
    app.include_router(router)

    mimetypes.add_type("text/javascript", ".js")  # Windows may call it plain text.
    app.mount("/page", StaticFiles(directory=_PAGE))
    app.add_route("/", lambda _: FileResponse(_PAGE / "index.html"), include_in_schema=False)

    for bad_input in (ValueError, ClientDisconnect):
        app.add_exception_handler(bad_input, _refuse_bad_input)
    app.add_exception_handler(RequestValidationError, _refuse_bad_shape)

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


async def _refuse_bad_shape(request: Request, error: Exception) -> JSONResponse:
    if "json" not in request.headers.get("content-type", ""):
        return _refusal(422, "the body must be JSON, sent with Content-Type: application/json")
    first = cast("RequestValidationError", error).errors()[0]
    field = "" if first["type"] == "json_invalid" else ".".join(map(str, first["loc"][1:]))
    return _refusal(422, f"{field[:_LONGEST_FIELD_SHOWN] or 'body'}: {first['msg']}")
