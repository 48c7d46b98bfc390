"""`supertris.match`."""

import math
import sys
import threading
from itertools import repeat

import pytest

import supertris as st
from support import (
    PROMPTLY,
    every_rule_combination,
    interrupt,
    played,
    random_game,
    run_python,
    sends_signals,
)


def first_move(board):
    return board.legal_moves()[0]


def games_in(file):
    return [game.board.history for game in st.records.read(file)]


@every_rule_combination
def test_a_function_plays_a_whole_game(rules):
    result = st.match(first_move, "random", games=1, rules=rules, seed=1)
    assert (result.games, result.forfeits) == (1, ())


def test_an_engine_plays_as_its_text_does_and_beats_random_moves(tmp_path):
    options = {"games": 10, "seed": 4}
    result = st.match(st.Engine(level=3), "random", **options, record=tmp_path / "object")
    assert st.match("level=3", "random", **options, record=tmp_path / "text") == result
    assert st.match("level=3", "random", **options, parallel=3) == result
    assert games_in(tmp_path / "object") == games_in(tmp_path / "text")
    assert result.score == (result.wins + result.draws / 2) / 10 > 0.6
    assert result.elo_interval[0] < result.elo <= result.elo_interval[1]


def test_an_engines_subclass_plays_within_the_limits():
    class Spy(st.Engine):
        def search(self, board, **limits):
            seen.append(limits)
            return super().search(board, **limits)

    seen = []
    st.match(Spy(hash_mb=1), "random", games=1, nodes=5, time=60)
    assert seen[0] == {"time": 60, "nodes": 5, "depth": None}


def test_a_function_gets_a_board_of_its_own_on_the_callers_thread():
    def vandal(board):
        threads.add(threading.current_thread())
        move = board.legal_moves()[0]
        while board.history:
            board.pop()
        return str(move)

    threads = set()
    options = {"games": 4, "seed": 1}
    assert st.match(vandal, "random", **options) == st.match(first_move, "random", **options)
    assert threads == {threading.current_thread()}


def test_functions_of_parallel_games_run_at_once():
    meeting = threading.Barrier(2, timeout=30)

    def meets_and_resigns(_):
        meeting.wait()

    result = st.match(meets_and_resigns, "random", games=2, parallel=2)
    assert [forfeit.reason.partition(":")[0] for forfeit in result.forfeits] == ["illegal move"] * 2


def divides_by_zero(_):
    return 1 / 0


@pytest.mark.parametrize("parallel", [1, 2])
@pytest.mark.parametrize(
    ("player", "reason", "in_traceback"),
    [
        (divides_by_zero, "crash: ZeroDivisionError", "in divides_by_zero"),
        (lambda _: sys.exit(), "crash: SystemExit", "SystemExit"),
        (lambda board: board.history[-1], "illegal move: ", "IllegalMoveError"),
        (lambda _: "resign", "illegal move: 'resign'", "NotationError"),
        (lambda _: None, "illegal move: ", "NoneType"),
    ],
)
def test_a_function_that_fails_forfeits(player, reason, in_traceback, parallel):
    result = st.match("random", player, games=2, parallel=parallel)
    assert (result.wins, result.elo) == (2, math.inf)
    assert sorted((forfeit.game, forfeit.player) for forfeit in result.forfeits) == [(1, 1), (2, 1)]
    assert result.forfeits[0].reason.startswith(reason)
    assert in_traceback in result.forfeits[0].traceback
    assert reason in str(result)


def test_openings_are_played_in_turn_and_left_alone(tmp_path):
    boards, file = [played("5-3"), played("1-2 2-9")], tmp_path / "games.pgn"
    st.match("random", "random", games=5, openings=boards, record=file)
    assert [str(history[0]) for history in games_in(file)] == ["5-3", "5-3", "1-2", "1-2", "5-3"]
    assert boards == [played("5-3"), played("1-2 2-9")]
    assert st.match("random", "random", games=3, openings=repeat(boards[0])).games == 3


def test_an_opening_may_have_a_start_and_a_ply_of_its_own(tmp_path):
    class Timed(st.Board):
        start = ply = 0.5

    opening, file = Timed(first="o"), tmp_path / "games.pgn"
    opening.push("5-3")
    st.match("random", "random", games=1, openings=[opening], record=file)
    (game,) = st.records.read(file)
    assert (game.board.start, game.board.history[0]) == (st.Board(first="o").start, opening.pop())


def test_repeated_games_get_a_warning_and_never_decide_a_test():
    def last_move(board):
        return board.legal_moves()[-1]

    with pytest.warns(RuntimeWarning, match="58 of the 60 games repeated") as caught:
        result = st.match(first_move, last_move, games=60, opening_moves=0, sprt=(0, 200))
    assert (result.repeats, result.accepted, caught[0].filename) == (58, None, __file__)


def test_a_sequential_test_stops_after_the_pair_that_decides_it():
    options = {"games": 500, "sprt": (0, 200), "seed": 1}
    better, worse = (
        st.match("level=3", "random", **options),
        st.match("random", "level=3", **options),
    )
    assert (better.accepted, worse.accepted) == ("H1", "H0")
    assert better.games == 2 * sum(better.pairs) < 50


def test_stop_gives_the_result_so_far():
    stop, seen = threading.Event(), []

    def on_progress(so_far):
        seen.append(so_far)
        if so_far.games == 3:
            stop.set()

    result = st.match("random", "random", stop=stop, on_progress=on_progress)
    assert ([so_far.games for so_far in seen], seen[-1]) == ([1, 2, 3], result)
    nothing = st.match(pytest.fail, pytest.fail, stop=stop)
    assert (nothing.games, nothing.elo_interval) == (0, (-math.inf, math.inf))
    assert math.isnan(nothing.score)
    assert math.isnan(nothing.elo)


@pytest.mark.parametrize("player", ["engine", "uct"])
def test_stop_ends_a_long_move(player):
    stop, threads = threading.Event(), threading.active_count()
    timer = threading.Timer(0.1, stop.set)
    timer.start()
    assert st.match(player, player, time=100 * PROMPTLY, parallel=2, stop=stop).games == 0
    timer.join()
    assert threading.active_count() <= threads


def test_a_callbacks_error_ends_the_match():
    with pytest.raises(ZeroDivisionError):
        st.match("random", "random", on_progress=divides_by_zero, parallel=2)


@sends_signals
def test_ctrl_c_in_a_function_is_no_forfeit():
    code = """
import time, supertris as st
try:
    st.match(lambda _: print("thinking", flush=True) or time.sleep(99), "random")
except KeyboardInterrupt:
    print("stopped")
"""
    assert interrupt(code)[0] == "stopped\n"


def test_progress_shows_in_a_terminal_or_a_notebook_unless_it_is_refused(capsys, monkeypatch):
    def output(**options):
        st.match("random", "random", games=2, **options)
        return ["\r2/2 games: +" in text for text in capsys.readouterr()]

    assert (output(), output(progress=True)) == ([False, False], [False, True])
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert (output(), output(progress=False)) == ([False, True], [False, False])
    monkeypatch.setitem(sys.modules, "ipykernel", None)
    assert output() == [True, False]


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"first": 3}, TypeError, "a player must be"),
        ({"first": "best"}, ValueError, "player 'best': a player is"),
        ({"first": st.Engine}, TypeError, "cannot be a class"),
        ({"progress": "no"}, TypeError, "progress must be"),
        ({"sprt": (False, True)}, TypeError, "sprt must be"),
        ({"games": 0}, ValueError, "games must be"),
        ({"time": "1"}, TypeError, "time must be"),
        ({"time": math.inf}, ValueError, "time must be"),
        ({"nodes": 1.5}, TypeError, "nodes must be"),
        ({"clock": 10}, TypeError, "clock must be"),
        ({"sprt": 10}, TypeError, "sprt must be"),
        ({"sprt": (5, 5)}, ValueError, "lower one first"),
        ({"sprt": (0, math.nan)}, ValueError, "sprt's bounds"),
        ({"stop": True}, TypeError, "stop must be"),
        ({"openings": st.Board()}, TypeError, "openings must be"),
        ({"openings": []}, ValueError, "openings is empty"),
        ({"openings": ["5-3"]}, TypeError, "opening 1 must be"),
        ({"openings": [st.Board(rules="wild")]}, ValueError, "under wild, but rules= is classic"),
        ({"openings": [st.Board(), random_game("classic", 0)]}, ValueError, "opening 2: the game"),
    ],
)
def test_bad_arguments_are_refused_before_any_game(options, error, cause):
    with pytest.raises(error, match=cause):
        st.match(**{"first": pytest.fail, "second": pytest.fail, **options})


def test_it_is_loaded_only_when_it_is_used():
    code = "import sys, supertris as st; print('psutil' in sys.modules, st.match.__name__)"
    assert run_python(code).stdout == "False match\n"
