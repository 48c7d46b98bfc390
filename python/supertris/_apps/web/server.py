"""Running the application on 127.0.0.1."""

import asyncio
import errno
import gc
import os
import socket
import sys
import threading
import webbrowser

import uvicorn

from supertris._apps.web.app import create_app
from supertris._apps.web.guards import as_origin

_ADDRESS = "127.0.0.1"
_LAST_PORT = 65_535
_SECONDS_TO_FINISH = 0.3
# At the usual 700, collecting takes a third of the time that a large body takes to parse.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def run(port: int, allowed_origins: list[str], *, opens_browser: bool) -> None:
    """Prints the page's address, and serves it until Ctrl-C."""
    origins = [as_origin(url) for url in allowed_origins]
    with _listen(port) as listener:
        port = listener.getsockname()[1]
        own = [as_origin(f"http://{host}:{port}") for host in (_ADDRESS, "localhost")]
        app = create_app([*own, *origins])

        class Server(uvicorn.Server):
            async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
                app.state.searches.stop_all()  # They answer with what they have.
                asyncio.get_running_loop().call_later(_SECONDS_TO_FINISH, self.hang_up)
                await super().shutdown(sockets)

            def hang_up(self) -> None:
                """Work stops as if its client had left. Uvicorn's timeout logs tracebacks."""
                for connection in list(self.server_state.connections):
                    connection.transport.abort()

        server = Server(uvicorn.Config(app, log_level="error", ws="none", lifespan="off"))
        url = f"{own[0]}/"
        print(url, flush=True)
        print("Serving supertris at that address. Ctrl-C stops it.", file=sys.stderr)
        if opens_browser:
            # A browser that runs in the terminal would not return.
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        server.run([listener])


def _listen(port: int) -> socket.socket:
    if not 0 <= port <= _LAST_PORT:
        raise ValueError(f"--port must be from 0 to {_LAST_PORT}")
    try:
        listener = socket.create_server((_ADDRESS, port), backlog=1024)
    except OSError as error:
        is_busy = error.errno == errno.EADDRINUSE
        cause = "it is already in use" if is_busy else os.strerror(error.errno or 0).lower()
        raise ValueError(
            f"cannot listen on port {port}: {cause}. Choose another with --port"
        ) from None
    # Connections inherit this. Without it, each small answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
