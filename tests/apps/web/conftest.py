import http.client
import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import psutil
import pytest

from hosting import Host
from support import REPOSITORY, child_environment

ALLOWED_ORIGIN = "http://localhost:5173"
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
HERE = Path(__file__).parent
SITE = os.environ.get("SUPERTRIS_SITE")


def pytest_collection_modifyitems(config, items):
    """With SUPERTRIS_SITE, runs static/, and on that site each test of the page that can."""

    def is_wanted(item):
        if item.path.is_relative_to(HERE / "static"):
            return bool(SITE)
        return not SITE or ("visit" in item.fixturenames and "server" not in item.fixturenames)

    config.hook.pytest_deselected(items=[item for item in items if not is_wanted(item)])
    items[:] = filter(is_wanted, items)


class Answer(NamedTuple):
    status: int
    json: object
    headers: object


class Server:
    """The real command, on loopback. `before` is Python that its process runs first."""

    def __init__(self, port, data, *options, before=""):
        options += ("--port", str(port), "--data", str(data), "--no-browser")
        options += ("--allow-origin", f"{ALLOWED_ORIGIN}/")
        launch = f"{before}\nimport _supertris_launcher\n_supertris_launcher.main()"
        start = ("-c", launch) if before else ("-m", "supertris")
        self._process = subprocess.Popen(
            [sys.executable, *start, "serve", *options],
            env=child_environment(),
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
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

    def kill(self):
        """As by `kill -9`. Gives all that it had printed."""
        self.process.kill()
        # `communicate` would skip whatever `readline` has buffered.
        return self._process.stdout.read() + self._process.communicate(timeout=30)[1]

    def stop(self):
        """By Ctrl-C, where one can be sent. Nothing may have gone wrong, then or before."""
        if self._process.returncode is None:
            self._process.send_signal(signal.SIGTERM if sys.platform == "win32" else signal.SIGINT)
            _, errors = self._process.communicate(timeout=30)
            assert errors.splitlines()[1:] == []


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    pytest.importorskip("fastapi")
    running = Server(0, tmp_path_factory.mktemp("data"))
    yield running
    running.stop()


@pytest.fixture
def start_server(server, tmp_path):
    """For tests that stop a server."""
    started = []

    def start(port=0, *options, before=""):
        started.append(Server(port, tmp_path / "data", *options, before=before))
        return started[-1]

    yield start
    for each in started:
        each.stop()


@pytest.fixture(scope="session")
def site():
    return Path(SITE).resolve()


@pytest.fixture(scope="session")
def home(request):
    """The page's address: on the server, or on a static host if SUPERTRIS_SITE names a build."""
    if not SITE:
        yield request.getfixturevalue("server").url
        return
    with Host(request.getfixturevalue("site")) as host:
        yield host.url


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
def visit(browser, home):
    """Opens the page. No script may fail, and nothing may be asked of another host."""
    contexts, faults = [], []

    def note_foreign(request):
        if not request.url.startswith(("http://127.0.0.1:", "blob:")):
            faults.append(request.url)

    def open_page(link="", url=home, **settings):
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
