"""`--scheduler`, on a real Dask cluster of processes that listen on loopback only."""

import json
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest

from supertris import Board, perft
from support import IS_NATIVE, child_environment, native_only, wait_for

PATIENCE = 60
PERFT = [sys.executable, "-m", "supertris", "perft"]
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def start(tmp_path):
    """Starts processes, which end with the test."""
    environment = child_environment(DASK_TEMPORARY_DIRECTORY=str(tmp_path))
    with ExitStack() as cleanup:

        def start(*command, **options):
            process = subprocess.Popen(command, env=environment, text=True, **options)
            cleanup.enter_context(process)
            cleanup.callback(process.kill)
            return process

        yield start


def text_of(path):
    return path.read_text() if path.exists() else ""


def test_a_count_waits_for_workers_and_outlives_one(start, tmp_path):
    dask, details = [sys.executable, "-m", "dask"], tmp_path / "scheduler.json"
    start(*dask, "scheduler", *LOOPBACK, "--port", "0", "--scheduler-file", details)
    wait_for(lambda: text_of(details).rstrip().endswith("}"), PATIENCE)
    address = json.loads(details.read_text())["address"]
    worker = [*dask, "worker", address, *LOOPBACK, "--no-nanny", "--nthreads", "1"]

    depth, saved = 11 if IS_NATIVE else 6, tmp_path / "count.txt"
    options = ["--scheduler", address, "--checkpoint", saved]
    count = start(*PERFT, str(depth), *options, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    assert "no workers; waiting" in count.stderr.readline()

    doomed = start(*worker)
    wait_for(lambda: " = " in text_of(saved), PATIENCE)
    doomed.kill()
    assert text_of(saved).count(" = ") < 81  # A part a first move, so the count is not over.
    start(*worker)
    out, _ = count.communicate(timeout=PATIENCE)
    assert (count.returncode, int(out)) == (0, perft(Board(), depth, hash_mb=1))
    assert perft(Board(), depth, checkpoint=saved) == int(out)

    options = ["--rules", "sudoku=1", "--scheduler", address]
    proof = start(*PERFT[:-1], "solve", *options, stdout=subprocess.PIPE)
    assert proof.communicate(timeout=PATIENCE)[0].startswith("O wins")


@native_only  # It takes seconds, and counts nothing.
def test_an_unreachable_scheduler_is_one_message(start):
    with socket.socket() as deaf:  # Ours, so nothing else can answer on the port.
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        count = start(*PERFT, "3", "--scheduler", address, stderr=subprocess.PIPE)
        _, err = count.communicate(timeout=PATIENCE)
    assert count.returncode == 2
    [message] = err.splitlines()
    assert f"cannot reach a Dask scheduler at '{address}'" in message


@native_only
def test_a_malformed_address_is_one_message(start):
    count = start(*PERFT, "3", "--scheduler", "foo://127.0.0.1:x", stderr=subprocess.PIPE)
    [message] = count.communicate(timeout=PATIENCE)[1].splitlines()
    assert "is not a scheduler's address" in message


def test_a_missing_extra_gives_its_install_command(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.delitem(sys.modules, "supertris._apps.cli.cluster", raising=False)
    assert run("perft", 3, "--scheduler", "").is_refusal('pip install ".[dask]"')


def test_the_options_of_a_long_count(run, tmp_path):
    saved = tmp_path / "count.txt"
    assert run("perft", 3, "--hash", 1, "--checkpoint", saved).out == "6336\n"
    assert run("perft", 2, "--checkpoint", saved).is_refusal("belongs to another count")
    assert run("perft", 2, "--hash", 10**9).is_refusal("of memory")
    assert run("perft", "--suite", saved, "--checkpoint", saved).is_refusal("--checkpoint")
