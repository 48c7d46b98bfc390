"""`supertris serve`."""

from pathlib import Path
from typing import Annotated

import typer

from supertris._apps.cli.errors import refuse_together
from supertris._base.extras import needs_extra

_DEFAULT_PORT = 8181


def serve(
    *,
    port: Annotated[
        int, typer.Option(metavar="N", help="Listen on this port; 0 takes a free one.")
    ] = _DEFAULT_PORT,
    lan: Annotated[
        bool,
        typer.Option(
            "--lan",
            help="Listen on every interface, and print an address and a QR code for phones.",
        ),
    ] = False,
    host: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Listen on this address, in place of 127.0.0.1."),
    ] = None,
    data: Annotated[
        Path | None,
        typer.Option(
            metavar="FOLDER",
            help="Keep games between friends here, in place of your user's data folder.",
        ),
    ] = None,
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
    """Play and study in the browser, alone or with a friend on another device."""
    if lan:
        refuse_together("--lan", {"--host": host})
    with needs_extra("web", "supertris serve"):
        from supertris._apps.web.addresses import EVERY_INTERFACE, LOOPBACK
        from supertris._apps.web.server import run

    if host is None:
        host = EVERY_INTERFACE if lan else LOOPBACK
    run(host, port, allowed_origins or [], data, opens_browser=not no_browser)
