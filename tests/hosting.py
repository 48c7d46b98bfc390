"""A static host on loopback, for the built site and the npm package's pages."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

SUB_PATH = "/someone/games/"


class _Handler(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        return super().translate_path(path.removeprefix(SUB_PATH) if SUB_PATH in path else "absent")

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=600")  # As GitHub Pages does.
        super().end_headers()

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 128  # A page asks for all its scripts at once.


class Host:
    """Serves a folder under a sub-path, and nothing at the root."""

    def __init__(self, folder):
        self._server = _Server(("127.0.0.1", 0), partial(_Handler, directory=folder))
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        self.url = f"http://127.0.0.1:{self._server.server_port}{SUB_PATH}"

    def stop(self):
        self._server.shutdown()
        self._server.server_close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
