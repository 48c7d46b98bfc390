import sys
import threading

import pytest
from hypothesis import given

import supertris as st
from support import (
    IS_NATIVE,
    PROMPTLY,
    every_rule_combination,
    games,
    interrupt,
    native_only,
    plain_perft,
    played,
    random_game,
    sends_signals,
    snapshot,
)

pytestmark = pytest.mark.isa

FROM_THE_START = [1, 81, 720, 6336, 55080, 473256, 4020960, 33782544, 281067408, 2317018992]


def test_from_the_start():
    expected = FROM_THE_START if IS_NATIVE else FROM_THE_START[:6]
    assert [st.perft(st.Board(), depth) for depth in range(len(expected))] == expected


@given(games())
def test_it_counts_what_push_and_pop_find(game):
    before = snapshot(game)
    depth = 3 if len(game.legal_moves()) < 20 else 2
    assert st.perft(game, depth) == st.perft(game, depth, bulk=False) == plain_perft(game, depth)
    assert snapshot(game) == before


@native_only
@every_rule_combination
def test_closed_forms_equal_playing_every_move_near_the_end(rules):
    for seed in range(8):
        board = random_game(rules, seed)
        for _ in range(min(len(board.history), 24)):
            board.pop()
            for depth in range(1, 6 if len(board.legal_moves()) < 20 else 4):
                assert st.perft(board, depth) == st.perft(board, depth, bulk=False), (board, depth)


@every_rule_combination
def test_threads_change_no_count(rules):
    board = random_game(rules, seed=3, plies=25)
    depth = 7 if IS_NATIVE else 3
    assert st.perft(board, depth, threads=3) == st.perft(board, depth) > 0


@every_rule_combination
def test_divide_splits_the_count_by_first_move(rules):
    board = random_game(rules, seed=4, plies=35)
    parts = st.divide(board, 3, threads=2)
    assert list(parts) == board.legal_moves()
    for move, count in parts.items():
        assert count == plain_perft(played([move], rules, board.position()), 2)
    assert st.divide(board, 1, bulk=False) == dict.fromkeys(parts, 1)


def test_a_finished_game_has_no_moves():
    board = random_game("classic", seed=0)
    assert [st.perft(board, depth) for depth in (0, 1, 255)] == [1, 0, 0]
    assert st.divide(board, 1) == {}


def test_a_depth_that_no_game_reaches_is_answered_at_once():
    assert st.perft(st.Board(), 82) == 0


@native_only
def test_other_threads_run_during_a_count():
    # With a long switch interval, this thread runs again only when the other one gives up the GIL.
    counts = []
    counter = threading.Thread(target=lambda: counts.append(st.perft(st.Board(), 7, bulk=False)))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(60)
    try:
        counter.start()
        counts_meanwhile = list(counts)
    finally:
        sys.setswitchinterval(interval)
        counter.join()
    assert (counts_meanwhile, counts) == ([], [FROM_THE_START[7]])


INTERRUPTED_COUNT = """
import supertris as st
board = st.Board(rules={rules!r})
try:
    print("counting", flush=True)
    st.{call}
except KeyboardInterrupt:
    print("stopped", board == st.Board(rules={rules!r}), st.perft(board, 2), flush=True)
"""


@sends_signals
@pytest.mark.parametrize(
    ("rules", "call"),
    [
        ("classic", "perft(board, 14)"),
        ("classic", "perft(board, 60, threads=2)"),
        ("ultra", "divide(board, 14, bulk=False)"),
        ("fractal", "perft(board, 255, threads=2)"),
    ],
)
def test_ctrl_c_stops_a_count_promptly(rules, call):
    line, seconds = interrupt(INTERRUPTED_COUNT.format(rules=rules, call=call))
    assert line == "stopped True 720\n"
    assert seconds < PROMPTLY
