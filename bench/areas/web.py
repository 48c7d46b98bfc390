"""How long a person waits for the server to take a move, while its engines think."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack, closing
from functools import partial
from http.client import HTTPConnection
from time import perf_counter, sleep
from urllib.parse import urlsplit

from bench.processes import NATIVE
from bench.rows import BenchError, Figures, Row, Settings, Target, best_of

_LIMIT_MS = 100
_SEARCHES = 4
_MOVES = 20
_EMPTY_BOARDS = "/........." * 8


def _first_move_at(level: int) -> dict[str, object]:
    position = "(" * level + "........." + f"{_EMPTY_BOARDS})" * level + _EMPTY_BOARDS
    target = "-".join("1" * level) or "-"
    return {
        "rules": "fractal",
        "position": f"{position} x {target}",
        "moves": ["1-" * level + "5-3"],
    }


def _post(stack: ExitStack, address: str, route: str, body: object) -> HTTPConnection:
    connection = stack.enter_context(closing(HTTPConnection(address)))
    connection.request(
        "POST", f"/api/{route}", json.dumps(body), {"Content-Type": "application/json"}
    )
    return connection


def _slowest_move_ms(level: int) -> float:
    command = [sys.executable, "-m", "supertris", "serve", "--port=0", "--no-browser"]
    with ExitStack() as stack:
        server = stack.enter_context(
            subprocess.Popen(
                command,
                env=os.environ | NATIVE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                text=True,
            )
        )
        stack.callback(server.terminate)
        assert server.stdout is not None
        address = urlsplit(server.stdout.readline().strip()).netloc
        if not address:
            raise BenchError('the server did not start; it needs: pip install ".[web]"')

        def wait_ms() -> float:
            began = perf_counter()
            response = _post(stack, address, "state", _first_move_at(level)).getresponse()
            if response.status != 200:
                raise BenchError(f"the server refused a move: {response.read()!r}")
            response.read()
            return 1e3 * (perf_counter() - began)

        wait_ms()  # As the page does when it loads.
        for _ in range(_SEARCHES):
            _post(stack, address, "search", {"time": 10})
        sleep(0.2)
        return max(wait_ms() for _ in range(_MOVES))


def _measure(level: int, settings: Settings) -> Figures:
    return best_of(settings, partial(_slowest_move_ms, level), lambda: _LIMIT_MS, best=min)


ROWS = [
    Row(
        name,
        f"the server's slowest answer to a move at level {level}, during {_SEARCHES} searches",
        baseline="the limit",
        unit="ms",
        target=Target(1, at_most=True),
        measure=partial(_measure, level),
    )
    for name, level in (("web-move", 0), ("web-deep-move", 255))
]
