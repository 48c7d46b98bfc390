"""The server's guards and limits, and the command that starts it."""

import mimetypes
from concurrent.futures import ThreadPoolExecutor

import pytest

from support import run_python, sends_signals, wait_for


def wait_for_searches(server, number):
    """The searches here ask for 10 seconds, so one that was not stopped outlasts this."""
    wait_for(lambda: server.ask("/api/status").json["searches"] == number, 7)


@pytest.mark.parametrize("path", ["/", "/api/status"])
@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.test"},
        {"Host": "127.0.0.1.example.test"},
        {"Origin": "http://example.test"},
        {"Origin": "http://localhost:5174"},
        {"Origin": "https://localhost:5173"},
        {"Origin": "null"},
    ],
    ids=str,
)
def test_foreign_requests_are_refused(server, path, headers):
    answer = server.ask(path, **headers)
    assert (answer.status, *(name in answer.json["detail"] for name in headers)) == (403, True)
    assert "access-control-allow-origin" not in answer.headers


def test_its_own_names_and_an_allowed_origin_are_served(server):
    own = f"localhost:{server.port}"
    assert server.ask("/api/state", {}, Host=own, Origin=f"http://{own}").status == 200
    answer = server.ask("/api/state", {"rules": "?"}, Origin="http://localhost:5173")
    assert answer.status == 400
    assert answer.headers["access-control-allow-origin"] == "http://localhost:5173"


@pytest.mark.parametrize("route", ["/api/state", "/api/read"])
def test_a_large_body_is_refused(server, route):
    assert server.ask(route, b"", **{"Content-Length": "8000001"}).status == 413
    chunks = iter([b" " * 1_000_000] * 8 + [b" "])
    assert server.ask(route, chunks).status == 413


@pytest.mark.parametrize(
    ("route", "body"), [("search", {"time": 10}), ("review", {"time": 5, "moves": ["5-5", "5-1"]})]
)
def test_an_abandoned_search_stops(server, route, body):
    connection = server.send(f"/api/{route}", body)
    wait_for_searches(server, 1)
    connection.close()
    wait_for_searches(server, 0)


def test_a_full_server_says_busy_and_still_takes_moves(server):
    held = [server.send("/api/search", {"time": 10}) for _ in range(4)]
    wait_for_searches(server, 4)
    assert server.ask("/api/state", {"moves": ["5-3"]}).status == 200
    answer = server.ask("/api/search", {"level": 1})
    assert (answer.status, answer.headers["retry-after"]) == (429, "1")
    assert answer.json["detail"].startswith("busy")
    for connection in held:
        connection.close()
    wait_for_searches(server, 0)


def test_fifty_players_get_a_move_or_busy(server):
    with ThreadPoolExecutor(50) as pool:
        answers = list(pool.map(server.ask, ["/api/search"] * 50, [{"level": 2}] * 50))
    assert {200} <= {answer.status for answer in answers} <= {200, 429}


@sends_signals
def test_ctrl_c_during_a_search_is_quiet(start_server):
    server = start_server()
    connection = server.send("/api/search", {"time": 10})
    wait_for_searches(server, 1)
    server.stop()
    assert connection.getresponse().status == 200
    connection.close()


def serve(*options, before=""):
    arguments = ["supertris", "serve", "--no-browser", *map(str, options)]
    code = f"import sys; {before}sys.argv = {arguments}; import _supertris_launcher as s; s.main()"
    ran = run_python(code)
    assert (ran.returncode, ran.stdout, ran.stderr.count("\n")) == (2, "", 1)
    return ran.stderr


def test_a_busy_port_gets_a_clear_message(server):
    assert f"port {server.port}: it is already in use" in serve("--port", server.port)


@pytest.mark.usefixtures("server")
@pytest.mark.parametrize(
    "options",
    [
        ("--port", 65536),
        ("--allow-origin", "*"),
        ("--allow-origin", "http://a.test/b"),
        ("--host", ""),
        ("--host", "http://127.0.0.1/"),
        ("--host", "127.0.0.1", "--lan"),
        ("--data", __file__, "--port", 0),
    ],
)
def test_bad_options_are_refused(options):
    assert options[0] in serve(*options)


def test_a_missing_extra_gives_its_install_command():
    assert 'pip install ".[web]"' in serve(before="sys.modules['uvicorn'] = None; ")


@pytest.mark.usefixtures("server")
def test_the_page_keeps_its_media_types_whatever_the_system_says(monkeypatch):
    """On Windows they come from the registry, which any program may have changed."""
    from supertris._apps.web import app

    mimetypes.init()
    suffixes = {file.suffix for file in app._PAGE.rglob("*.*")} - {".ts"}
    for suffix in suffixes:
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    app.create_app([])
    assert {suffix: mimetypes.guess_type(f"a{suffix}")[0] for suffix in suffixes} == {
        ".css": "text/css",
        ".html": "text/html",
        ".js": "text/javascript",
        ".json": "application/json",
        ".svg": "image/svg+xml",
    }
