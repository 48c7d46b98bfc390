"""`count_positions`, against plain sets of texts."""

import csv
import threading
from concurrent.futures import CancelledError
from itertools import islice

import pytest

import supertris as st
from supertris._backend import backend
from supertris._values.symmetry import transform_position
from support import (
    EMPTY_GAME,
    IS_NATIVE,
    PROMPTLY,
    REPOSITORY,
    deep_game,
    every_rule_combination,
    interrupt,
    native_only,
    played,
    position,
    random_game,
    run_python,
    sends_signals,
    snapshot,
)

START = st.Board()
NEARLY_TIED = "xoxxooox."
TWO_OPEN_BOARDS = dict.fromkeys(range(2, 9), "xoxxoooxx")


def layers(board, most):
    """The texts at each depth from 0, until there are none or more than `most` in all."""
    texts = {board.position()}
    while True:
        yield texts
        most -= len(texts)
        if not texts or most < 0:
            return
        before, texts = texts, set()
        for text in before:
            parent = st.Board(text, board.rules)
            for move in parent.legal_moves():
                parent.push(move)
                texts.add(parent.position())
                parent.pop()


def up_to_symmetry(texts):
    left, count = set(texts), 0
    while left:
        text = left.pop()
        left.difference_update(transform_position(text, k) for k in range(1, 8))
        count += 1
    return count


def count_in_bytes(board, depth, symmetry, size):
    """With less memory than users can ask for, so that small counts have to be cut up too."""
    return backend.count_positions(board, depth, symmetry, size, 1, id)


def check(board, most):
    games = 1 + board.position().count("(")
    for depth, texts in enumerate(layers(board, most)):
        size = games * (1024 if IS_NATIVE else 2048 + 200 * len(texts))
        for symmetry, expected in ((False, len(texts)), (True, up_to_symmetry(texts))):
            assert st.count_positions(board, depth, symmetry=symmetry) == expected
            assert count_in_bytes(board, depth, symmetry, size) == expected


@every_rule_combination
def test_the_middle_and_the_end_of_a_game(rules):
    board = random_game(rules, 3)
    for back in (0, 4, 6, 10):
        for _ in range(back):
            board.pop()
        check(board, 60 if IS_NATIVE else 6)


def test_the_published_counts():
    folder = REPOSITORY / "docs" / "counting"
    page = (folder / "results.md").read_text("utf-8")
    _, *rows = csv.reader((folder / "positions-from-start.csv").read_text("utf-8").splitlines())
    for depth, positions, classes in (map(int, row) for row in rows):
        assert f"| {depth} | {positions:,} | {classes:,} |" in page
        if depth <= (6 if IS_NATIVE else 3):
            assert st.count_positions(START, depth) == positions
            assert st.count_positions(START, depth, symmetry=True) == classes


def test_a_free_move_is_not_a_move_sent_to_the_only_open_board():
    won = dict(zip((2, 3, 4, 5, 6, 7, 8, 9), "xooxxxoo", strict=True))
    squares = {square: mark * 3 + "......" for square, mark in won.items()}
    check(st.Board(position({**squares, 2: "xoxxoooxx", 5: "xoxxoooxx"})), 100)


def test_positions_that_differ_only_in_who_won_a_board_differ():
    board = st.Board(position({**TWO_OPEN_BOARDS, 1: "xx.oo....", 9: "xo.ox...."}), "playable")
    texts = next(islice(layers(board, 10_000), 4, None))
    assert any(text.replace("x:", "o:") in texts for text in texts if "x:" in text)
    assert st.count_positions(board, 4) == len(texts)


def test_a_tie_wipes_out_the_difference_between_positions():
    board = st.Board(position({1: "xo.xooox.", 3: "xxx......", 9: "ooo......"}), "fractal")
    check(board, 100)


# Each has more positions at its last depth than a megabyte holds, and images that meet.
LARGE = {
    "one symmetry": played("1-5"),
    "none, but images meet": played("5-2 2-5 5-6 6-5 5-4"),
    "free moves": st.Board(position(dict.fromkeys((2, 4, 5, 6, 8), "xoxxoooxx"))),
    "fractal": st.Board(position({1: NEARLY_TIED, 9: "xo.xooox."}, target="5"), "fractal"),
    "nested": st.Board(position({5: f"({EMPTY_GAME})"}, target="5-5"), "fractal=1"),
}


@pytest.mark.parametrize("name", LARGE)
def test_images_of_the_start_and_of_its_buckets(name):
    check(LARGE[name], 30)


@native_only
@pytest.mark.parametrize("name", LARGE)
def test_a_count_that_does_not_fit_is_the_same(name):
    *_, (depth, texts) = enumerate(layers(LARGE[name], 2000))
    for symmetry, expected in ((False, len(texts)), (True, up_to_symmetry(texts))):
        count = st.count_positions(LARGE[name], depth, symmetry=symmetry, memory_mb=1, threads=4)
        assert count == expected


@native_only
@pytest.mark.parametrize("symmetry", [False, True])
def test_a_bucket_is_cut_further_where_the_boards_tell_few_positions_apart(symmetry):
    board, depth = st.Board(position(TWO_OPEN_BOARDS)), 5
    whole = st.count_positions(board, depth, symmetry=symmetry)
    assert whole > 10_000
    assert st.count_positions(board, depth, symmetry=symmetry, memory_mb=1, threads=4) == whole


@native_only
def test_positions_with_the_same_cells_marked_are_cut_by_their_hashes():
    """Tic-tac-toe has 62 wins that fill the board, or 12 up to symmetry. Every tie here leaves an
    empty nested game, with the target on it or on the root."""
    squares = {n: "xo"[n % 2] * 9 for n in range(1, 10) if n != 5}
    board = st.Board(position(squares), "fractal")
    assert count_in_bytes(board, 9, False, 1 << 11) == 62 + 2
    assert count_in_bytes(board, 9, True, 1 << 11) == 12 + 2


def test_the_deepest_game():
    check(deep_game(), 0)
    assert st.count_positions(deep_game(), 1, memory_mb=1) == 81


def test_a_depth_past_the_end_of_the_game_has_no_positions():
    assert st.count_positions(START, 82) == 0


@pytest.mark.parametrize("depth", [9, 255])
def test_memory_stays_within_the_limit(depth):
    ran = run_python(f"""
import psutil, supertris as st, time
process, used, deadline = psutil.Process(), [], time.monotonic() + 0.7
def watch(progress):
    used.append(process.memory_info().rss)
    if time.monotonic() > deadline:
        raise SystemExit(print(max(used) - used[0]))
st.count_positions(st.Board(rules="fractal"), {depth}, memory_mb=1, on_progress=watch)
""")
    assert int(ran.stdout) < 3 << 20


def test_progress_rises_to_the_total():
    board, reports = st.Board(), []
    before = snapshot(board)
    total = st.count_positions(board, 7 if IS_NATIVE else 4, on_progress=reports.append)
    assert reports[0] == st.PerftProgress(0, 0.0)
    assert reports[-1] == st.PerftProgress(total, 1.0)
    assert all(report.fraction < 1 for report in reports[:-1])
    for values in ([report.nodes for report in reports], [report.fraction for report in reports]):
        assert values == sorted(values)
    assert snapshot(board) == before


def test_progress_comes_on_the_callers_thread_and_can_stop_the_count():
    stop, threads = threading.Event(), set()

    def watch(progress):
        threads.add(threading.current_thread())
        if progress.nodes > 0 and progress.fraction > 0:
            stop.set()

    with pytest.raises(CancelledError):
        st.count_positions(START, 10 if IS_NATIVE else 6, threads=2, on_progress=watch, stop=stop)
    assert threads == {threading.current_thread()}


@sends_signals
def test_ctrl_c_stops_it():
    line, seconds = interrupt("""
import supertris as st
try:
    print("counting", flush=True)
    st.count_positions(st.Board(), 14, threads=2, memory_mb=8)
except KeyboardInterrupt:
    print("stopped")
""")
    assert line == "stopped\n"
    assert seconds < PROMPTLY


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ({"board": "5-5"}, TypeError, "board"),
        ({"depth": -1}, ValueError, "depth must be from 0 to 255"),
        ({"depth": 1.0}, TypeError, "depth"),
        ({"symmetry": "no"}, TypeError, "symmetry"),
        ({"memory_mb": 0}, ValueError, "memory_mb must be from 1"),
        ({"memory_mb": 2**20}, ValueError, "this machine allows"),
        ({"threads": 0}, ValueError, "threads must be from 1"),
        ({"on_progress": 1}, TypeError, "on_progress"),
        ({"stop": True}, TypeError, "stop"),
    ],
)
def test_bad_arguments_are_refused(arguments, error, cause):
    with pytest.raises(error, match=cause):
        st.count_positions(**{"board": START, "depth": 1, **arguments})


def test_a_position_too_large_for_the_memory_is_refused():
    squares = position({5: "x........"}).split()[0]
    for _ in range(200):
        squares = f"({squares})/({EMPTY_GAME})" + "/........." * 7
    board = st.Board(f"{squares} o {'-'.join('1' * 201)}", "fractal")
    with pytest.raises(
        ValueError, match="memory_mb must be at least 2 for a position of 401 games"
    ):
        st.count_positions(board, 1, memory_mb=1)
    assert st.count_positions(board, 1, memory_mb=2) == 9
