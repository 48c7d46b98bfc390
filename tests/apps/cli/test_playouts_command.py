import json

import pytest

import supertris as st
from support import played, position


def test_json_has_the_functions_result(run):
    ran = run("playouts", 70, "--rules", "ultra", "--moves", "5-3", "--seed", 4, "--json")
    fields = json.loads(ran.out)
    names = ("x_wins", "o_wins", "draws", "plies", "seed")
    expected = st.playouts(played("5-3", "ultra"), 70, seed=4)
    assert st.PlayoutResult(*(fields[name] for name in names)) == expected
    assert (ran.status, fields["games"], fields["backend"]) == (0, 70, st.BACKEND)


def test_the_table_has_shares_and_intervals(run):
    won = position(dict.fromkeys((1, 2, 3), "xxx......"), "o")
    ran = run("playouts", 10, "--position", won, "--seed", 8)
    assert ran.out.splitlines() == [
        "X wins  10  100.000%  (95% interval 72.247% to 100.000%)",
        "O wins   0    0.000%  (95% interval 0.000% to 27.753%)",
        "draws    0    0.000%  (95% interval 0.000% to 27.753%)",
        "moves    0    0.000 a game",
    ]
    assert "10 games with seed 8" in ran.err


def test_no_games_have_no_shares(run):
    ran = run("playouts", 0)
    assert (ran.status, ran.out) == (0, "X wins  0\nO wins  0\ndraws   0\nmoves   0\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([10**15], "games must be"),
        (["many"], "GAMES"),
        ([5, "--seed", -1], "seed must be"),
        ([5, "--threads", 0], "threads must be"),
    ],
)
def test_bad_input_is_refused(run, arguments, cause):
    assert run("playouts", *arguments).is_refusal(cause)
