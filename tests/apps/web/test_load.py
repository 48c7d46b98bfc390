"""No request can stall the server: bodies of the full size, clients that leave, and Ctrl-C."""

import gzip
import json
import socket
import threading
import time
import tracemalloc
from contextlib import ExitStack
from functools import partial

import pytest

from support import sends_signals

pytest.importorskip("fastapi")

from supertris._apps.web import bodies, isolation, limits, schema
from support import PROMPTLY, wait_for

JSON = {"Content-Type": "application/json"}
SLOW_TO_READ = b"a\n" * 3_900_000
SLOW_TO_WRITE = {"comments": {"0": ["{" * 990_000] * 8}}


def filled(start, item, end):
    return start + item * ((limits.BODY_BYTES - len(start) - len(end)) // len(item)) + end


def entries(count, value):
    return b",".join(b'"%d":%b' % (number, value) for number in range(count))


# With the cause that is given. The small ones pass the count, and must stop at their first faults.
WRONG_SHAPES = {
    "numbers": (lambda: filled(b'{"comments":{"0":[', b"1,", b"1]}}"), "500,000 values"),
    "lists": (lambda: filled(b"[", b"[],", b"[]]"), "lists and objects"),
    "objects": (lambda: filled(b'{"moves":[', b"{},", b"{}]}"), "lists and objects"),
    "objects after escapes": (
        lambda: filled(b"[", b'"\\\\","\\"",{},', b"1]"),
        "lists and objects",
    ),
    "UTF-16": (lambda: ("[" + '"\\"",[],' * 400_000).encode("utf-16"), "lists and objects"),
    "one key again": (lambda: filled(b"{", b'"a":1,', b'"a":1}'), "250,000 keys"),
    "nesting": (lambda: b"[" * 200_000, "nested too deeply"),
    "a long number": (lambda: filled(b'{"rules":', b"9", b"}"), "1,000 digits"),
    "a long key": (lambda: filled(b'{"marks":{"', b"1", '😀":1}}'.encode()), "a key may have"),
    "some numbers": (lambda: b'{"comments":{"0":[' + b"1," * 20_000 + b"1]}}", "comments.0.0"),
    "some unknown keys": (lambda: b"{%b}" % entries(20_000, b"1"), "0: Extra"),
    "some tags": (lambda: b'{"tags":{%b}}' % entries(20_000, b"1"), "tags.0"),
    "some comments": (lambda: b'{"comments":{%b}}' % entries(20_000, b"[1]"), "comments.0.0"),
    "some variations": (lambda: b'{"variations":[' + b"{}," * 20_000 + b"1]}", "variations.0"),
}


@pytest.mark.parametrize("name", WRONG_SHAPES)
def test_a_wrong_shape_is_refused_in_little_memory(name):
    make, cause = WRONG_SHAPES[name]
    body = make()
    tracemalloc.start()
    try:
        with pytest.raises(bodies.ShapeError, match=cause):
            bodies.parse(body, schema.WriteRequest)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < (8_000_000 if name.startswith("some") else 50_000_000)


def test_the_longest_game_passes_the_counts():
    plies = range(1, limits.MOVES + 1)
    game = {
        "moves": ["5-5"] * limits.MOVES,
        "tags": {f"Tag{number}": "é" for number in range(1_000)},
        "comments": {ply: ['[{",:,\\'] for ply in plies},
        "marks": dict.fromkeys(plies, "!"),
    }
    parsed = bodies.parse(json.dumps(game, ensure_ascii=False).encode(), schema.WriteRequest)
    assert parsed.model_dump(include=set(game)) == game


def jobs(server):
    return server.ask("/api/status").json["jobs"]


def test_long_work_leaves_the_server_free_and_stops_with_its_client(server):
    held = [server.send("/api/read", SLOW_TO_READ), server.send("/api/write", SLOW_TO_WRITE)]
    wait_for(lambda: len(server.process.children()) == 2, 30)
    held.append(server.send("/api/read", SLOW_TO_READ))
    wait_for(lambda: jobs(server) == 3, 30)
    assert len(server.process.children()) == limits.PROCESSES_AT_ONCE
    assert server.ask("/api/state", {"moves": ["5-3"]}).status == 200
    assert server.ask("/api/read", b"5-3").status == 200
    assert server.ask("/api/write", {"tags": [1] * 100_000}).status == 422
    for connection in held:
        connection.close()
    wait_for(lambda: not (jobs(server) or server.process.children()), PROMPTLY)


def test_a_packed_file_is_held_to_the_size_of_a_body(server):
    answer = server.ask("/api/read", gzip.compress(b" " * 10_000_000) * 500)
    assert (answer.status, "8,000,000 bytes" in answer.json["detail"]) == (400, True)


def test_a_process_is_held_to_its_memory():
    grow = partial(eval, "[b'x' * 200_000_000, __import__('time').sleep(30)]")
    with pytest.raises(MemoryError):
        isolation.call(grow, 100, threading.Event())


def unfinished_upload(server, sent):
    connection = socket.create_connection(("127.0.0.1", server.port))
    head = f"POST /api/read HTTP/1.1\r\nHost: 127.0.0.1:{server.port}\r\nContent-Length: 8000000"
    connection.sendall(f"{head}\r\n\r\n".encode() + b" " * sent)
    return connection


def test_too_many_large_bodies_get_busy_and_small_ones_do_not(server):
    def status_of_a_large_one():
        return server.ask("/api/state", b"{}" + b" " * 100_000, **JSON).status

    def is_busy_under_uploads():
        """If the server is still reading them, it may refuse an upload for the request's sake."""
        with ExitStack() as uploads:
            for _ in range(limits.BYTES_HELD // limits.BODY_BYTES):
                uploads.enter_context(unfinished_upload(server, limits.BODY_BYTES - 1))
            time.sleep(0.5)
            is_busy = status_of_a_large_one() == 429
            assert server.ask("/api/state", {}).status == 200
        return is_busy

    wait_for(is_busy_under_uploads, 60, lambda _: time.sleep(0.5))
    wait_for(lambda: status_of_a_large_one() == 200, PROMPTLY)


@sends_signals
def test_ctrl_c_during_long_work_is_prompt_and_quiet(start_server):
    server = start_server()
    held = [server.send("/api/write", SLOW_TO_WRITE), unfinished_upload(server, 10)]
    wait_for(server.process.children, 30)
    (child,) = server.process.children()
    began = time.monotonic()
    server.stop()
    assert time.monotonic() - began < PROMPTLY
    assert not child.is_running()
    for connection in held:
        connection.close()
