"""`supertris serve`."""

from typing import Annotated

import typer

from supertris._base.extras import needs_extra

_DEFAULT_PORT = 8181


def serve(
    *,
    port: Annotated[
        int, typer.Option(metavar="N", help="Listen on this port of 127.0.0.1; 0 takes a free one.")
    ] = _DEFAULT_PORT,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open the page.")] = False,
    allowed_origins: Annotated[
        list[str] | None,
        typer.Option(
            "--allow-origin",
            metavar="URL",
            help="Also answer pages from here, as in http://localhost:5173. May be repeated.",
        ),
    ] = None,
) -> None:
    """Play and study in the browser."""
    with needs_extra("web", "supertris serve"):
        from supertris._apps.web.server import run

    run(port, allowed_origins or [], opens_browser=not no_browser)
