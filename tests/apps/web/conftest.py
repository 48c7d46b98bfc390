import http.client
import json
import os
import shutil
import signal
import subprocess
import sys
from typing import NamedTuple

import psutil
import pytest

from support import REPOSITORY, child_environment

ALLOWED_ORIGIN = "http://localhost:5173"
BROWSERS = ("chromium", "chromium-browser", "google-chrome")


class Answer(NamedTuple):
    status: int
    json: object
    headers: object


class Server:
    """The real command, on loopback."""

    def __init__(self, port=0):
        options = ["--port", str(port), "--no-browser", "--allow-origin", f"{ALLOWED_ORIGIN}/"]
        self._process = subprocess.Popen(
            [sys.executable, "-m", "supertris", "serve", *options],
            env=child_environment(),
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.url = self._process.stdout.readline().strip()
        assert self.url, self._process.communicate()
        self.port = int(self.url.rstrip("/").rpartition(":")[2])
        self.process = psutil.Process(self._process.pid)
        if sys.platform == "win32" and sys.prefix != sys.base_prefix:
            (self.process,) = self.process.children()  # A venv's python.exe starts the real one.

    def send(self, path, body=None, **headers):
        """Returns the connection without waiting for the answer."""
        if isinstance(body, dict):
            body, headers = json.dumps(body), {"Content-Type": "application/json", **headers}
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        connection.request("GET" if body is None else "POST", path, body, headers)
        return connection

    def ask(self, path, body=None, **headers):
        connection = self.send(path, body, **headers)
        try:
            response = connection.getresponse()
            data = response.read()
        finally:
            connection.close()
        is_json = response.headers["content-type"] == "application/json"
        return Answer(response.status, json.loads(data) if is_json else data, response.headers)

    def stop(self):
        """By Ctrl-C, where one can be sent. Nothing may have gone wrong, then or before."""
        if self._process.returncode is None:
            self._process.send_signal(signal.SIGTERM if sys.platform == "win32" else signal.SIGINT)
            _, errors = self._process.communicate(timeout=30)
            assert errors.splitlines()[1:] == []


@pytest.fixture(scope="session")
def server():
    pytest.importorskip("fastapi")
    running = Server()
    yield running
    running.stop()


@pytest.fixture
def start_server(server):
    """For tests that stop a server."""
    started = []

    def start(port=0):
        started.append(Server(port))
        return started[-1]

    yield start
    for each in started:
        each.stop()


def lacks(what):
    (pytest.fail if os.environ.get("SUPERTRIS_REQUIRE_BROWSER") == "1" else pytest.skip)(what)


@pytest.fixture(scope="module")
def browser():
    path = os.environ.get("SUPERTRIS_BROWSER") or next(
        filter(None, map(shutil.which, BROWSERS)), ""
    )
    if not path:
        lacks("the browser tests need Chromium on the PATH, or in SUPERTRIS_BROWSER")
    try:
        from playwright.sync_api import expect, sync_playwright
    except ImportError:
        lacks("the browser tests need Playwright")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser, server):
    """Opens the page. No script may fail, and nothing may be asked of another host."""
    contexts, faults = [], []

    def note_foreign(request):
        if not request.url.startswith(("http://127.0.0.1:", "blob:")):
            faults.append(request.url)

    def open_page(link="", url=server.url, **settings):
        contexts.append(browser.new_context(**{"reduced_motion": "reduce", **settings}))
        contexts[-1].on("weberror", lambda error: faults.append(error.error))
        contexts[-1].on("request", note_foreign)
        page = contexts[-1].new_page()
        page.goto(url + link)
        page.wait_for_selector(".square")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture(scope="session")
def axe_source():
    path = REPOSITORY / "node_modules" / "axe-core" / "axe.min.js"
    if not path.exists():
        lacks("the accessibility tests need axe-core: run npm ci")
    return path.read_text("utf-8")
