import json
import re

import pytest

import supertris as st
from support import MISSED_WIN, deep_game, played

QUICK = ("--depth", 2, "--hash", 1)

ANNOTATED = f'[X "Zoë"]\n[Position "{MISSED_WIN}"]\n\n{{A title}} 1. 3-4 {{oops}} 4-3! 0-1\n'


@pytest.fixture
def file(tmp_path):
    def write(text):
        path = tmp_path / "games.pgn"
        path.write_text(text, "utf-8")
        return path

    return write


def test_a_position_gets_three_lines_each_after_its_score(run):
    ran = run("analyse", "--moves", "5-3", *QUICK)
    assert ran.status == 0
    assert re.fullmatch(r"([+-]0\.\d\d  3-\d( \d-\d)*\n){3}", ran.out)
    assert "scores for O; depth 2" in ran.err


@pytest.mark.parametrize(("moves", "distinct"), [("", 15), ("5-5", 2), ("5-3", 6), ("5-3 3-2", 9)])
def test_no_line_is_the_mirror_image_of_another(run, moves, distinct):
    ran = run("analyse", "--moves", moves, "--lines", 81, "--depth", 1, "--json")
    firsts = [line["move"] for line in json.loads(ran.out)["lines"]]
    keys = {played(f"{moves} {move}").canonical_key for move in firsts}
    assert len(firsts) == len(keys) == distinct


def test_a_proof_counts_the_winners_moves(run):
    lines = run("analyse", "--position", MISSED_WIN, "--lines", 7, *QUICK).out.splitlines()
    assert lines[0] == " win in 1  3-3"
    assert "loss in 1  3-4 4-3" in lines


def test_json_has_the_functions_result(run):
    options = ("--rules", "ultra", "--moves", "5-3 3-2", "--lines", 2, "--seed", 4)
    fields = json.loads(run("analyse", *options, *QUICK, "--json").out)
    result = st.Engine(hash_mb=1, seed=4).search(played("5-3 3-2", "ultra"), depth=2, lines=2)
    lines = [st.Line(line["score"], map(st.Move.parse, line["pv"])) for line in fields["lines"]]
    assert st.SearchResult(fields["score"], lines, fields["depth"], fields["nodes"], 0) == result
    assert (fields["turn"], fields["move"]) == ("x", str(result.move))


def test_a_finished_game_has_no_lines(run):
    arguments = ("analyse", "--position", MISSED_WIN, "--moves", "3-3")
    assert run(*arguments)[:2] == (0, "X wins: the game is over\n")
    fields = json.loads(run(*arguments, "--json").out)
    assert (fields["move"], fields["score"], fields["lines"]) == (None, -1, [])


def test_ctrl_c_prints_the_lines_found_so_far(run, monkeypatch):
    search = st.Engine.search

    def interrupted(engine, board, **options):
        search(engine, board, **options | {"depth": 1})
        raise KeyboardInterrupt

    monkeypatch.setattr(st.Engine, "search", interrupted)
    ran = run("analyse", "--time", "inf")
    assert (ran.status, len(ran.out.splitlines())) == (130, 3)


def test_a_review_marks_a_blunder_and_keeps_the_records_own_notes(run, file):
    ran = run("analyse", file(ANNOTATED), *QUICK)
    (record,) = st.records.loads(ran.out)
    assert (record.tags["X"], record.result) == ("Zoë", "0-1")
    assert record.board.history == played("3-4 4-3", start=MISSED_WIN).history
    assert record.marks == {1: "??", 2: "!"}
    assert record.comments == {
        0: ["A title"],
        1: ["oops", "score loss; blunder, better is 3-3 with win in 1"],
        2: ["score win"],
    }
    (better,) = record.variations[0]
    assert (better.board, better.comments) == (
        played("3-3", start=MISSED_WIN),
        {1: ["score win in 1"]},
    )
    assert (ran.status, ran.err) == (0, "game 1: X has 1 ??; O has no mistake\n")
    assert run("analyse", file(ran.out), *QUICK).out == ran.out


def test_a_review_keeps_other_peoples_variations(run, file):
    (record,) = st.records.loads(run("analyse", file(ANNOTATED), *QUICK).out)
    record.variations[0][0].comments[1].append("as I said")
    record.add_variation(0, "3-5").annotations[1] = ["$14"]
    assert run("analyse", file(str(record)), *QUICK).out == str(record)


def test_a_reviews_json_has_a_line_a_game(run, file):
    ran = run("analyse", file(f'{ANNOTATED}\n[X "Nobody"]\n\n*\n'), *QUICK, "--json")
    first, second = map(json.loads, ran.out.splitlines())
    best = {"move": "3-3", "score": 1, "ends_in": 1, "pv": ["3-3"]}
    blunder = {"ply": 1, "player": "x", "move": "3-4", "score": -1, "mark": "??", "best": best}
    assert (first["game"], first["tags"]["X"], first["moves"][0]) == (1, "Zoë", blunder)
    assert (second["game"], second["moves"]) == (2, [])


def test_every_move_of_every_game_gets_a_score_under_its_own_rules(run, file):
    games = [deep_game(2), played("5-5 5-1", "ultra"), played("1-1")]
    ran = run("analyse", file(st.records.dumps(games)), "--depth", 1, "--hash", 1)
    for record, game in zip(st.records.loads(ran.out), games, strict=True):
        assert record.board == game
        assert sorted(record.comments) == list(range(1, len(game.history) + 1))


def test_a_bare_list_of_moves_takes_the_rules_given(run, file):
    ran = run("analyse", file("5-5 5-1"), "--rules", "freedom", *QUICK)
    assert next(st.records.loads(ran.out)).board == played("5-5 5-1", "freedom")


def test_a_bad_game_stops_the_review_unless_it_is_skipped(run, file):
    path = file("1. 5-5 1-1 *\n\n1. 5-3 *\n")
    assert run("analyse", path, *QUICK).is_refusal("1-1")
    ran = run("analyse", path, *QUICK, "--skip-bad")
    assert [record.board for record in st.records.loads(ran.out)] == [played("5-3")]
    assert (ran.status, "Skipped" in ran.err, "game 2: " in ran.err) == (0, True, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--lines", 0], "lines must be"),
        (["--time", "nan"], "time must be"),
        (["--depth", 0], "depth must be"),
        (["--threads", 0], "threads must be"),
        (["--skip-bad"], "needs a file"),
        (["missing.pgn"], "missing.pgn"),
        (["missing.pgn", "--moves", "5-5"], "cannot be used with --moves"),
        (["missing.pgn", "--lines", 2], "cannot be used with --lines"),
    ],
)
def test_bad_input_is_refused(run, arguments, cause):
    assert run("analyse", *arguments).is_refusal(cause)


def test_a_review_must_have_an_end(run, file):
    assert run("analyse", file("5-3"), "--time", "inf").is_refusal("would never end")
