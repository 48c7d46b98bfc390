"""How long a person waits for the server to take a move, while its engines think.

Also how long the server takes to refuse a large body of the wrong shape.
"""

import json
import os
import subprocess
from contextlib import ExitStack, closing
from functools import partial
from http.client import HTTPConnection
from time import perf_counter, sleep
from urllib.parse import urlsplit

from bench.processes import NATIVE
from bench.rows import PYTHON, BenchError, Figures, Row, Settings, Target, best_of

LIMIT_MS = 100
_REFUSAL_LIMIT_MS = 1_000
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


def start_server(stack: ExitStack, *options: str) -> str:
    """Gives its address."""
    server = stack.enter_context(
        subprocess.Popen(
            [PYTHON.get(), "-m", "supertris", "serve", "--port=0", "--no-browser", *options],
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
    return address


def _slowest_refusal_ms() -> float:
    """The first two fail the count of values. The others pass it, and the last fails at its end."""
    bodies: tuple[object, ...] = (
        {"comments": {"0": [1] * 2_600_000}},
        {"moves": [[]] * 1_900_000},
        {f"key {number}": 1 for number in range(240_000)},
        {"variations": [{"ply": 0, "moves": ["5-5"]}] * 100_000 + [1]},
    )
    waits = []
    with ExitStack() as stack:
        address = start_server(stack)
        _post(stack, address, "state", {}).getresponse()
        for body in bodies:
            connection = _post(stack, address, "write", body)
            began = perf_counter()
            if (status := connection.getresponse().status) != 422:
                raise BenchError(f"the server answered {status} to a body of the wrong shape")
            waits.append(1e3 * (perf_counter() - began))
    return max(waits)


def _slowest_move_ms(level: int) -> float:
    with ExitStack() as stack:
        address = start_server(stack)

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
    return best_of(settings, partial(_slowest_move_ms, level), lambda: LIMIT_MS, best=min)


def _measure_refusal(settings: Settings) -> Figures:
    return best_of(settings, _slowest_refusal_ms, lambda: _REFUSAL_LIMIT_MS, best=min)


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
] + [
    Row(
        "web-refusal",
        "the server's slowest refusal of a large body of the wrong shape",
        baseline="the limit",
        unit="ms",
        target=Target(1, at_most=True),
        measure=_measure_refusal,
    )
]
