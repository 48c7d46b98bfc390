"""A program may end while one of its daemon threads is counting."""

import pytest

from support import run_python

ENDS_DURING_A_COUNT = """
import sys, threading, time, supertris as st

class SlowToClose:  # Keeps the interpreter shutting down while the thread asks for the GIL.
    def __del__(self, sleep=time.sleep):
        sleep(0.2)

def count():
    while True:
        st.perft(st.Board(), {depth}, threads={threads})

threading.Thread(target=count, daemon=True).start()
sys.slow_to_close = SlowToClose()
time.sleep(0.1)
"""


@pytest.mark.parametrize(("depth", "threads"), [(5, 1), (14, 1), (14, 2)])
def test_a_program_ends_cleanly_during_a_count(depth, threads):
    child = run_python(ENDS_DURING_A_COUNT.format(depth=depth, threads=threads))
    assert (child.returncode, child.stderr) == (0, "")
