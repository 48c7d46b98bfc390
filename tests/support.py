"""What the tests share: the vectors, rules, random games, the deep game and child interpreters."""

import itertools
import json
import os
import random
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
from hypothesis import strategies

import supertris as st

REPOSITORY = Path(__file__).parent.parent
DATA = REPOSITORY / "tests" / "data"

IS_NATIVE = st.BACKEND == "native"
native_only = pytest.mark.native
sends_signals = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")

EMPTY_BOARD = "........."
EMPTY_GAME = "/".join([EMPTY_BOARD] * 9)

# Each option on and off, with `fractal` both at a limit that games reach and at none.
ALL_RULES = [
    st.Rules(*options, playable=playable, wild=wild)
    for playable, wild in itertools.product((False, True), repeat=2)
    for options in itertools.product((False, True), (False, True), (None, 5), (None, 1, 255))
]
# For slower tests: all without a house rule, and each house rule with each other option.
RULE_COMBINATIONS = [rules for rules in ALL_RULES if not (rules.playable or rules.wild)] + [
    st.Rules.parse(text)
    for text in (
        "playable", "wild", "playable+wild+majority", "playable+freedom+sudoku=5",
        "wild+freedom+sudoku=5", "playable+fractal", "playable+wild+fractal=1",
    )
]  # fmt: skip
every_rule_combination = pytest.mark.parametrize("rules", RULE_COMBINATIONS, ids=str)

# Ties board 5. Under `fractal` it sends the opponent into the game that replaces the board.
TYING_ROUND = (
    "5-4", "4-5", "5-2", "2-5", "5-6", "6-5", "5-7", "7-5", "5-9",
    "9-9", "9-5", "5-3", "3-5", "5-8", "8-5", "5-1", "1-5", "5-5",
)  # fmt: skip


def saved_text(name):
    """The path of a small file as someone saved it."""
    return Path(__file__).parent / "data" / "texts" / name


def vectors(name):
    """The lines of a file in tests/data."""
    lines = (DATA / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def position(squares, side="x", target="-"):
    """A position from its squares that are not empty, numbered from 1: `{5: "xxx......"}`."""
    return f"{'/'.join(squares.get(n, EMPTY_BOARD) for n in range(1, 10))} {side} {target}"


# X can win at once with 3-3, and plays 3-4, which lets O win with 4-3.
MISSED_WIN = position(
    {
        1: "xxx......",
        2: "xxx......",
        3: "xx.......",
        4: "oo.......",
        5: "ooo......",
        6: "ooo......",
    },
    target="3",
)


def played(moves, rules="classic", start=None):
    """A board after some moves, given as a list or as one text."""
    board = st.Board(start, rules)
    for move in moves.split() if isinstance(moves, str) else moves:
        board.push(move)
    return board


def random_game(rules, seed, plies=None, start=None):
    """A board after `plies` random moves, or at the end of the game if that comes first."""
    board, choose = st.Board(start, rules), random.Random(seed).choice
    for _ in itertools.count() if plies is None else range(plies):
        if board.is_over():
            break
        board.push(choose(board.legal_moves()))
    return board


def deep_moves(rounds=255):
    """Under `fractal`, each round of these moves goes one level deeper."""
    return ["5-" * level + move for level in range(rounds) for move in TYING_ROUND]


def deep_game(rounds=255, rules="fractal"):
    return played(deep_moves(rounds), rules)


def snapshot(board):
    """All that can be seen of a board, to check that it is unchanged or was carried over whole."""
    return (
        board.rules,
        board.position(),
        board.history,
        board.key,
        board.turn,
        board.target,
        board.outcome(),
        board.legal_moves(),
    )


def plain_perft(board, depth):
    """Perft by its definition, through the public moves alone."""
    if depth == 0:
        return 1
    total = 0
    for move in board.legal_moves():
        board.push(move)
        total += plain_perft(board, depth - 1)
        board.pop()
    return total


def child_environment(**settings):
    """The environment for a child process: this run's backend, unless `settings` say otherwise."""
    return {**os.environ, "SUPERTRIS_BACKEND": st.BACKEND, **settings}


def run_python(code, *, stdin=None, timeout=60, **settings):
    """Runs code in a new interpreter, with `settings` as environment variables."""
    return subprocess.run(
        [sys.executable, "-c", code],
        input=stdin,
        env=child_environment(**settings),
        capture_output=True,
        text=True,
        timeout=timeout,
        check=False,
    )


def wait_for(condition, seconds, sleep=time.sleep):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, f"it did not happen within {seconds} seconds"
        sleep(0.01)


# The seconds within which a job that would run for hours must stop, even on a busy machine.
PROMPTLY = 5


def interrupt(code):
    """Sends Ctrl-C to a new interpreter soon after its first line of output.

    Returns its next line, and the seconds that this took to come.
    """
    # A background job inherits the signal ignored.
    code = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n" + code
    with subprocess.Popen(
        [sys.executable, "-c", code], env=child_environment(), stdout=subprocess.PIPE, text=True
    ) as child:
        watchdog = threading.Timer(20, child.kill)
        watchdog.start()
        try:
            assert child.stdout.readline()
            time.sleep(0.2)
            child.send_signal(signal.SIGINT)
            sent = time.monotonic()
            return child.stdout.readline(), time.monotonic() - sent
        finally:
            watchdog.cancel()
            child.kill()


seeds = strategies.integers(0, 2**32)
any_rules = strategies.builds(
    st.Rules,
    majority=strategies.booleans(),
    freedom=strategies.booleans(),
    sudoku=strategies.none() | strategies.integers(1, 8),
    fractal=strategies.none() | strategies.sampled_from([1, 2, 3, 255]),
    playable=strategies.booleans(),
    wild=strategies.booleans(),
)


@strategies.composite
def games(draw):
    """Random games under any rules, of any length, for either first player, some inside a nest."""
    rules = draw(any_rules)
    start = st.Board(rules=rules, first=draw(strategies.sampled_from("xo")))
    if rules.fractal and not rules.sudoku:
        rounds = draw(strategies.integers(0, min(rules.fractal, 3)))
        start = played(deep_moves(rounds), rules, start.position())
    plies = draw(strategies.sampled_from([30, 0, 5, 15, 45, 55, 70, 110, 300]))
    return random_game(rules, draw(seeds), plies, start.position())
