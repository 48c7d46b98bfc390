"""Running the application, and saying where it is."""

import asyncio
import gc
import socket
import sys
import threading
import webbrowser
from io import StringIO
from pathlib import Path

import segno
import uvicorn
from rich.console import Console
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from supertris._apps.web import addresses, limits
from supertris._apps.web.app import create_app
from supertris._apps.web.guards import as_origin

_SECONDS_TO_FINISH = 0.3
# At the usual 700, collecting takes a third of the time that a large body takes to parse. At
# 100,000, each collection holds up every game between friends for 60 ms.
_OBJECTS_BETWEEN_COLLECTIONS = 20_000
_OPEN_FILES = 4 * limits.CONNECTIONS  # Each page also makes plain requests.


def run(
    host: str, port: int, allowed_origins: list[str], data: Path | None, *, opens_browser: bool
) -> None:
    """Prints the page's address, and serves it until Ctrl-C."""
    allowed = [as_origin(url) for url in allowed_origins]
    with addresses.listen(host, port) as listener:
        origins = addresses.origins_of(host, *listener.getsockname()[:2])
        app = create_app([*origins.own, *allowed], origins.shared, data)
        if data or origins.shared:
            app.state.lobby.open()  # Friends are expected, so a bad folder is better reported now.

        class Server(uvicorn.Server):
            async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
                app.state.searches.stop_all()  # They answer with what they have.
                asyncio.get_running_loop().call_later(_SECONDS_TO_FINISH, self.hang_up)
                await super().shutdown(sockets)
                app.state.lobby.close()

            def hang_up(self) -> None:
                """Work stops as if its client had left. Uvicorn's timeout logs tracebacks."""
                for connection in list(self.server_state.connections):
                    connection.transport.abort()

        config = uvicorn.Config(
            app,
            log_level="error",
            lifespan="off",
            ws=WebSocketsSansIOProtocol,
            ws_max_size=limits.MESSAGE_BYTES,
            ws_ping_interval=limits.SILENT_SECONDS,
            ws_ping_timeout=limits.SILENT_SECONDS,
            ws_per_message_deflate=False,
        )
        url = f"{origins.local}/"
        print(url, flush=True)
        print("Serving supertris at that address. Ctrl-C stops it.", file=sys.stderr)
        if origins.shared:
            _print_for_other_devices(origins.shared)
        elif host == addresses.EVERY_INTERFACE:
            print("This machine is on no network, so no other device can join.", file=sys.stderr)
        if opens_browser:
            # A browser that runs in the terminal would not return.
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        _allow_open_files()
        Server(config).run([listener])


def _print_for_other_devices(origins: list[str]) -> None:
    likeliest, *others = (f"{origin}/" for origin in origins)
    code = StringIO()
    segno.make_qr(likeliest).terminal(code, compact=True)
    console = Console(highlight=False)
    console.out(f"\nOn another device, open {likeliest} or scan this:\n")
    # The light parts are the ones drawn, so a light terminal would show the code's negative.
    console.out(code.getvalue(), style="bright_white on black")
    if others:
        console.out(f"If that does not answer, try {' or '.join(others)}")


def _allow_open_files() -> None:
    """macOS starts a process with room for 256, and Linux for 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
