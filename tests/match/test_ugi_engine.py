"""`UgiEngine`, with our own engine and with a program that gives fixed answers."""

import math
import shlex
import sys
import threading

import psutil
import pytest

import supertris as st
from support import MISSED_WIN, child_environment, played, random_game

OURS = shlex.join([sys.executable, "-m", "supertris", "ugi"])
SCRIPTED = """
import sys
for line in sys.stdin:
    answer = {"ugi": "ugiok", "isready": "readyok", "go": sys.argv[1]}.get(line.split()[0], "")
    print(answer.replace(";", "\\n"), flush=True)
    if answer == "exit":
        break
"""


def scripted(answer, **options):
    return st.UgiEngine(shlex.join([sys.executable, "-S", "-c", SCRIPTED, answer]), **options)


@pytest.fixture(scope="module")
def ours():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SUPERTRIS_BACKEND", child_environment()["SUPERTRIS_BACKEND"])
        with st.UgiEngine(OURS, options={"Seed": 5, "Hash": 1}) as engine:
            yield engine


@pytest.mark.parametrize("rules", ["classic", "fractal+playable+sudoku=5"])
def test_it_finds_what_the_engine_itself_does(ours, rules):
    board, seen = random_game(rules, 1, plies=6), []
    ours.new_game()
    result = ours.search(board, depth=3, lines=2, on_progress=seen.append)
    expected = st.Engine(seed=5, hash_mb=1).search(board, depth=3, lines=2)
    assert [line.pv for line in result.lines] == [line.pv for line in expected.lines]
    assert (result.depth, result.nodes) == (expected.depth, expected.nodes)
    assert result.score == pytest.approx(expected.score, abs=0.001)
    assert [so_far.depth for so_far in seen][:3] == [1, 2, 3]
    assert ours.name == f"supertris {st.__version__}"


def test_a_proof_and_a_finished_game(ours):
    board = st.Board(MISSED_WIN)
    result = ours.search(board, depth=3)
    assert (str(result.move), result.score, result.ends_in) == ("3-3", 1, 1)
    board.push(result.move)
    assert ours.search(board) == st.search(board)


def test_a_board_may_have_a_start_of_its_own(ours):
    class Timed(st.Board):
        start = 0.5

    assert str(ours.search(Timed(MISSED_WIN), depth=3).move) == "3-3"


def test_only_some_first_moves(ours):
    board = st.Board(MISSED_WIN)
    result = ours.search(board, depth=3, moves=["3-4"])
    assert (str(result.move), result.score, result.ends_in) == ("3-4", -1, 2)
    with pytest.raises(st.IllegalMoveError):
        ours.search(board, moves=["1-1"])


def test_a_search_can_be_stopped_and_leaves_no_answer_behind(ours):
    stop = threading.Event()
    result = ours.search(played("5-3"), time=math.inf, stop=stop, on_progress=lambda _: stop.set())
    assert played("5-3").is_legal(result.move)
    assert ours.search(played("5-4"), time=math.inf, stop=stop).move.path[0] == 3
    with pytest.raises(ZeroDivisionError):
        ours.search(played("5-1"), time=math.inf, on_progress=lambda _: 1 / 0)
    assert ours.search(played("5-2"), nodes=1).move.path[0] == 1


def test_it_can_enter_a_match(ours):
    result = st.match(ours, "random", games=1, nodes=1, rules="sudoku=3")
    assert (result.games, result.forfeits) == (1, ())


@pytest.mark.parametrize(
    ("answer", "score", "pv"),
    [
        ("bestmove 5-5", 0, "5-5"),
        ("info score cp 250 depth x pv 5-5 5-1 5-2;bestmove 5-5 ponder 5-1", 0.25, "5-5 5-1"),
        ("info score cp -32000 pv 1-1;info string score cp 1 pv 5-5;bestmove 5-5", -0.999, "5-5"),
        ("info pv 5-5 score mate -4;info multipv 2 score cp 9 pv 1-1;bestmove 5-5", -0.999, "5-5"),
    ],
)
def test_info_lines_as_other_programs_write_them(answer, score, pv):
    with scripted(answer) as engine:
        result = engine.search(st.Board())
    assert (result.score, result.pv, len(result.lines)) == (score, played(pv).history, 1)


def test_row_fen_and_rules_that_cannot_be_set():
    with scripted("bestmove H8", notation="fen") as engine:
        assert str(engine.search(played("5-3")).move) == "3-5"
        with pytest.warns(RuntimeWarning, match="no Rules option"):
            engine.search(played("5-3", "majority"))


@pytest.mark.parametrize(
    ("answer", "cause"),
    [("bestmove 1-1", "illegal move"), ("exit", "crash"), ("thinking", "no bestmove within")],
)
def test_a_failure_is_an_error(answer, cause):
    with scripted(answer) as engine:
        engine._timeout = 0.2 if answer == "thinking" else 30  # Starting may take longer.
        with pytest.raises(RuntimeError, match=cause):
            engine.search(played("5-3"), depth=1)


def test_the_program_ends_with_its_block_or_its_last_reference():
    before = psutil.Process().children()
    with scripted("bestmove 5-5") as engine:
        assert len(psutil.Process().children()) == len(before) + 1
    scripted("bestmove 5-5")
    assert psutil.Process().children() == before
    with pytest.raises(RuntimeError, match="closed"):
        engine.search(st.Board())


@pytest.mark.parametrize(
    ("command", "options", "cause"),
    [
        ("./no-such-program", {}, "cannot find"),
        (
            shlex.join([sys.executable, "-c", "exit(3)"]),
            {},
            "did not start: .* status 3",
        ),
        (OURS, {"notation": "morse"}, "Notation must be"),
        (OURS, {"options": {"Hash": "1\nquit"}}, "one line"),
    ],
    ids=["missing", "exits", "notation", "option"],
)
def test_bad_arguments_are_refused(command, options, cause):
    with pytest.raises(ValueError, match=cause):
        st.UgiEngine(command, **options)


@pytest.mark.parametrize(
    ("name", "value"), [("notation", None), ("options", ["Hash"]), ("options", {1: 2})]
)
def test_an_argument_of_the_wrong_type_is_named(name, value):
    with pytest.raises(TypeError, match=f"{name} must be"):
        st.UgiEngine(OURS, **{name: value})
