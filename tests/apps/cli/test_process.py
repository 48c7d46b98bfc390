"""What only a real process shows: signals, pipes, terminals and start-up."""

import os
import select
import signal
import subprocess
import sys

import pytest

from supertris import Board

COMMAND = [sys.executable, "-m", "supertris"]
PATIENCE = 60
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes and terminals")


def finished(command, environment=(), **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    env = {**os.environ, **dict(environment)}
    return subprocess.run(command, env=env, check=False, timeout=PATIENCE, **options)


def test_a_bad_setting_is_a_message_from_the_command_and_an_exception_in_a_program():
    bad = {"SUPERTRIS_ISA": "sse"}
    message = b"SUPERTRIS_ISA must be scalar or avx2 or avx512, not 'sse'"
    launch = "from _supertris_launcher import main; main()"  # As pip's script does.
    ran = finished([sys.executable, "-c", launch, "perft", "1"], bad)
    assert (ran.returncode, ran.stderr.splitlines()) == (2, [b"Error: " + message])
    ran = finished([*COMMAND, "perft", "1"], bad)
    assert ran.returncode != 0
    assert [message in line for line in ran.stderr.splitlines()] == [True]
    program = "import sys; sys.argv = ['supertris']; import supertris"
    assert b"ImportError: " + message in finished([sys.executable, "-c", program], bad).stderr


def test_a_piped_count_loads_nothing_slow():
    ran = finished([*COMMAND, "perft", "1"], {"PYTHONPROFILEIMPORTTIME": "1"})
    loaded = {line.rpartition(b"|")[2].strip() for line in ran.stderr.splitlines()}
    assert b"typer" in loaded
    assert not loaded & {b"numpy", b"rich.progress", b"supertris._apps.cli.suite"}


def test_a_suite_comes_from_standard_input():
    suite = f'{{"position": "{Board().position()}", "counts": [81]}}'.encode("utf-16")
    ran = finished([*COMMAND, "perft", "--suite", "-"], input=suite)
    assert ran.stdout.startswith(b"1 count checked in 1 position: 0 wrong")


def test_a_pipe_gets_utf8_in_any_locale():
    ran = finished([*COMMAND, "show"], {"PYTHONIOENCODING": "ascii"})
    assert ran.stdout.decode().splitlines() == str(Board()).splitlines()


def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as closed:
        ran = finished([*COMMAND, "perft", "2", "--divide"], stdout=closed)
    assert (ran.returncode, ran.stderr) == (141, b"")


def read_until(terminal, wanted):
    shown = b""
    while wanted not in shown:
        assert select.select([terminal], [], [], PATIENCE)[0], shown
        shown += terminal.read(4096)
    return shown


@posix_only
def test_a_terminal_gets_a_bar_and_ctrl_c_leaves_it_clean():
    ours, theirs = os.openpty()
    with (
        os.fdopen(ours, "rb", buffering=0) as terminal,
        os.fdopen(theirs, "wb") as stderr,
        subprocess.Popen(
            [*COMMAND, "perft", "16"],
            stdout=subprocess.PIPE,
            stderr=stderr,
            env={**os.environ, "TERM": "xterm"},
            # A shell's background job starts with SIGINT ignored.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # noqa: PLW1509
        ) as process,
    ):
        try:
            read_until(terminal, b"left")
            read_until(terminal, b"left")  # By the second frame the count is under way.
            process.send_signal(signal.SIGINT)
            assert process.wait(PATIENCE) == 130
        finally:
            process.kill()
        assert process.stdout.read() == b""
        os.write(theirs, b"the end")
        shown = read_until(terminal, b"the end")
    assert b"Traceback" not in shown
    assert b"\x1b[?25h" in shown  # The cursor is back.


# Once the command has long stood in one call, this marks a signal without cutting its read short,
# as one does that comes just before the read.
SIGNAL_BEFORE_A_READ = """
import _thread, signal, sys, threading, time
from supertris._apps.cli import main

def signal_when_waiting():
    frames = []
    while len(frames) < 20 or len(set(frames[-20:])) > 1:
        time.sleep(0.03)
        frames.append(sys._current_frames()[threading.main_thread().ident])
    _thread.interrupt_main()

signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Thread(target=signal_when_waiting, daemon=True).start()
main()
"""


@posix_only
@pytest.mark.parametrize("arguments", ["ugi", "codingame", "play", "show -", "perft --suite -"])
def test_ctrl_c_is_not_lost_on_a_silent_pipe(arguments):
    theirs, ours = os.pipe()
    with os.fdopen(theirs) as stdin, os.fdopen(ours, "w"):
        command = [sys.executable, "-c", SIGNAL_BEFORE_A_READ, *arguments.split()]
        assert finished(command, stdin=stdin).returncode == 130


@posix_only
@pytest.mark.parametrize(("arguments", "status"), [("ugi", 0), ("codingame", 0), ("show -", 2)])
def test_input_that_is_open_only_for_writing_is_no_hang_and_no_traceback(arguments, status):
    read_end, write_end = os.pipe()
    with os.fdopen(read_end), os.fdopen(write_end, "w") as stdin:
        ran = finished([*COMMAND, *arguments.split()], stdin=stdin)
    assert (ran.returncode, b"Traceback" in ran.stderr) == (status, False)


@posix_only
def test_one_ctrl_d_ends_a_typed_record():
    ours, theirs = os.openpty()
    with os.fdopen(ours, "wb", buffering=0) as terminal, os.fdopen(theirs) as stdin:
        terminal.write(b"5-3 3-5\n\x04")
        assert finished([*COMMAND, "show", "-"], stdin=stdin).returncode == 0
