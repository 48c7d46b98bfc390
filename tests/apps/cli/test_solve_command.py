import json

import pytest

import supertris as st
from endings import endings
from support import played, position

SHORT_GAME = ("--rules", "sudoku=1", "--moves", "5-5 5-1 1-5 5-9 9-2 2-2", "--hash", 1)


def test_it_prints_the_winner_and_a_winning_move(run):
    ran = run("solve", *SHORT_GAME)
    verdict, move = ran.out.split(": play ")
    assert (ran.status, verdict) == (0, "O wins")
    assert st.solve(played(f"{SHORT_GAME[3]} {move}", "sudoku=1"), hash_mb=1).winner == "o"
    assert "nodes in" in ran.err


def test_json_has_the_functions_result(run):
    fields = json.loads(run("solve", *SHORT_GAME, "--json").out)
    expected = st.solve(played(SHORT_GAME[3], "sudoku=1"), hash_mb=1)
    assert st.Solution(fields["winner"], st.Move.parse(fields["move"]), fields["nodes"]) == expected
    assert (fields["solved"], fields["backend"]) == (True, st.BACKEND)


def test_a_draw_is_solved_with_no_winner(run):
    drawn = next(ending for ending in endings(st.Rules()) if ending.result == 0)
    arguments = ("solve", "--position", drawn.board.position(), "--hash", 1)
    assert run(*arguments).out.startswith("draw: play ")
    fields = json.loads(run(*arguments, "--json").out)
    assert (fields["solved"], fields["winner"]) == (True, None)


def test_a_finished_game_has_no_move(run):
    arguments = ("solve", "--position", position(dict.fromkeys((1, 2, 3), "xxx......"), "o"))
    assert run(*arguments)[:2] == (0, "X wins: the game is over\n")
    fields = json.loads(run(*arguments, "--json").out)
    assert (fields["solved"], fields["winner"], fields["move"]) == (True, "x", None)


def test_running_out_of_time_exits_1(run):
    assert run("solve", "--time", 0)[:2] == (1, "unknown\n")
    assert run("solve", "--nodes", 5)[:2] == (1, "unknown\n")
    ran = run("solve", "--time", 0, "--json")
    fields = json.loads(ran.out)
    assert (ran.status, fields["solved"], fields["winner"], fields["move"]) == (
        1,
        False,
        None,
        None,
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--time", "nan"], "time must be"),
        (["--time", "soon"], "--time"),
        (["--hash", 0], "hash_mb must be"),
        (["--nodes", 0], "nodes must be"),
        (["--threads", 0], "threads must be"),
        (["--proof", "."], "folder"),
        (["--moves", "5-5 1-1"], "1-1"),
        (["--rules", "chess"], "chess"),
    ],
)
def test_bad_input_is_refused(run, arguments, cause):
    assert run("solve", *arguments).is_refusal(cause)
