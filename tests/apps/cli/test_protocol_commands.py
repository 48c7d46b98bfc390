"""`ugi` and `codingame` as real processes."""

import signal
import subprocess
import sys

import pytest

from support import child_environment, sends_signals


def start(*arguments, **settings):
    pipe = subprocess.PIPE
    return subprocess.Popen(
        [sys.executable, "-m", "supertris", *arguments],
        env=child_environment(**settings),
        stdin=pipe,
        stdout=pipe,
        stderr=pipe,
    )


def test_ugi_takes_its_flags_and_any_bytes_and_finishes_its_search_at_the_end_of_input():
    with start("ugi", "--rules=freedom", "--level", "2", "--notation", "fen") as engine:
        out, err = engine.communicate(b"\xff\x00\r\nugi\r\ngo", timeout=60)
    for setting in (b"default freedom", b"default fen", b"Level type spin default 2"):
        assert setting in out
    assert out.splitlines()[-1].startswith(b"bestmove ")
    assert (engine.returncode, err) == (0, b"")


def test_codingame_answers_without_loading_anything_slow():
    with start("codingame", "--time", "0.01", PYTHONPROFILEIMPORTTIME="1") as bot:
        out, err = bot.communicate(b"-1 -1\n2\n4 4\n0 0\n", timeout=60)
    assert out in (b"4 4\n", b"0 0\n")
    loaded = {line.rpartition(b"|")[2].strip() for line in err.splitlines()}
    assert b"supertris" in loaded
    assert not loaded & {b"numpy", b"rich", b"typer"}


@sends_signals
def test_ctrl_c_during_a_search_is_quiet():
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)  # It may be ignored.
    engine = start("ugi")
    signal.signal(signal.SIGINT, inherited)
    with engine:
        engine.stdin.write(b"go infinite\n")
        engine.stdin.flush()
        assert engine.stdout.readline().startswith(b"info depth")
        engine.send_signal(signal.SIGINT)
        assert (engine.wait(60), engine.stderr.read()) == (130, b"")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("ugi --rules chess", "unknown rule 'chess'"),
        ("ugi --level 11", "not 11"),
        ("ugi --notation morse", "supertris, utn or fen"),
        ("ugi --rules fractal --notation fen", "cannot hold"),
        ("codingame --time nan", "time must be"),
        ("codingame --level x", "--level"),
    ],
)
def test_bad_flags(run, arguments, cause):
    assert run(*arguments.split()).is_refusal(cause)
