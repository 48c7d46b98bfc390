import io
import re
import shlex
import signal
import subprocess
import sys

import pytest

import supertris as st
from endings import endings
from support import TYING_ROUND, child_environment, deep_moves, played, position, sends_signals

PEOPLE = ("--o", "person")


@pytest.fixture
def play(run, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def play(typed, *arguments):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed.replace(";", "\n")))
        return run("play", *arguments)

    return play


@pytest.fixture
def resumed(play):
    """The record that the printed command leads back to."""

    def resumed(ran):
        command = shlex.split(ran.out.rpartition("To resume: ")[2])
        assert (ran.status, command[:2]) == (0, ["supertris", "play"])
        play("save resumed.pgn", *command[2:])
        return next(st.records.read("resumed.pgn"))

    return resumed


def test_you_are_x_against_the_engine(play, resumed):
    ran = play("53", "--level", 1)
    (reply,) = re.findall(r"^O plays (\S+)$", ran.out, re.MULTILINE)
    record = resumed(ran)
    assert record.board.history == played(["5-3", reply]).history
    assert (record.tags["X"], record.tags["O"]) == ("Person", "supertris level 1")
    assert "\x1b" not in ran.out


def test_undo_takes_a_moves_variations_and_chess_names_stay(play, tmp_path):
    path = tmp_path / "game.pgn"
    path.write_text('[White "Ada"]\n[Black "Bo"]\n1. 5-5 (1. 5-3) 5-1 $14 (1... 5-2)')
    play("undo;save", path)
    assert path.read_text() == '[White "Ada"]\n[Black "Bo"]\n[Result "*"]\n\n1. 5-5 (1. 5-3) *\n'


def test_a_file_in_another_form_is_not_saved_over(play, tmp_path):
    path = tmp_path / "position.txt"
    path.write_text(text := played("5-3").position())
    play("35;save", path, *PEOPLE)
    assert path.read_text() == text
    assert next(st.records.read("supertris-1.pgn")).board == played("5-3 3-5")


def test_giving_x_to_the_engine_makes_you_o(play):
    out = play("undo", "--x", 1).out
    assert ("X plays" in out, "O> " in out, "no move of yours" in out) == (True, True, True)


def test_every_way_to_type_a_move(play, resumed):
    ran = play("5-3;35; 7 ;7 1;1\u20139;QUIT;9", *PEOPLE, "--first", "o", "--rules", "freedom")
    expected = played("5-3 3-5 5-7 7-1 1-9", "freedom", st.Board(first="o").position())
    assert resumed(ran).board.to_json() == expected.to_json()


def test_moves_in_a_nested_game_can_be_short(play, resumed):
    ran = play("53;7;5-7-1", *PEOPLE, "--rules", "fractal", "--moves", " ".join(TYING_ROUND))
    assert [str(move) for move in resumed(ran).board.history[-3:]] == ["5-5-3", "5-3-7", "5-7-1"]
    assert ("level 1" in ran.out, "A move is" in ran.out) == (True, False)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("5", "free move"),
        ("53;11", "wrong board"),
        ("55;5", "taken"),
        ("50", "from 1 to 9"),
        ("5" * 300, "at most"),
        ("[bold]\x1b", r"'[bold]\x1b' is no move or command"),
        ("undo", "no move of yours"),
        ("save missing/game.pgn", "Not saved"),
    ],
    ids=lambda text: ascii(text)[:20],
)
def test_a_wrong_line_says_why_and_asks_again(play, typed, cause):
    ran = play(f"{typed};help", *PEOPLE)
    assert (ran.status, cause in ran.out, "save [FILE]" in ran.out) == (0, True, True)
    assert "\x1b" not in ran.out


def test_undo_hint_and_counts(play, resumed):
    ran = play("53;undo;hint;counts", "--level", 1, "--rules", "sudoku")
    assert resumed(ran).board.history == ()
    assert re.search(r"Took back 5-3 3-\d\n.*Hint: \d-\d\n.*sudoku limit", ran.out, re.DOTALL)


def test_engines_play_to_the_end(play):
    ran = play("", "--x", 1, "--o", "engine", "--level", 2, "--rules", "sudoku=2", "--seed", 1)
    assert (ran.status, " wins" in ran.out, "To resume" in ran.out) == (0, True, False)


def test_a_finished_game_can_be_undone(play):
    out = play("1-4;9;undo", *PEOPLE, "--rules", "sudoku=1", "--moves", "1-1 1-5 5-1").out
    assert re.search(r"X wins.*the game is over.*Took back 1-4", out, re.DOTALL)


def test_a_resumed_record_keeps_its_notes(play, tmp_path):
    path = tmp_path / "my game.pgn"
    path.write_text('[X "Ada"]\n[O "Bo"]\n1. 5-3 {good} 3-5? {bad} 1-0')
    ran = play("undo;1;save", path.name)
    (record,) = st.records.read(path)
    assert record.board == played("5-3 3-1")
    assert (record.tags["X"], record.comments, record.result) == ("Ada", {1: ["good"]}, "*")
    assert ('play "my game.pgn"' if sys.platform == "win32" else "play 'my game.pgn'") in ran.out


def test_saving_replaces_no_other_game(play, tmp_path):
    path, games = tmp_path / "games.pgn", "1. 5-3 *\n\n1. 1-1 *\n"
    path.write_text(games)
    assert "exists already" in play("save games.pgn;save", path, "--game", 1, *PEOPLE).out
    assert path.read_text() == games
    assert next(st.records.read("supertris-1.pgn")).board == played("5-3")


def test_a_file_that_has_changed_is_not_replaced(play, tmp_path, monkeypatch):
    path, lines = tmp_path / "games.pgn", iter(["save", "quit"])
    path.write_text("1. 5-3 *\n")

    def add_a_game_and_answer(_prompt):
        st.records.append(path, played("1-1"))
        return next(lines)

    monkeypatch.setattr("builtins.input", add_a_game_and_answer)
    assert "has been changed" in play("", path, *PEOPLE).out
    assert len(list(st.records.read(path))) == 3


def test_resuming_keeps_a_records_tags_and_its_engine(play, resumed, tmp_path):
    (tmp_path / "club.pgn").write_text('[Event "Club"] [X "You"] [O "supertris"] 1. 5-3 3-5')
    record = resumed(play("1", "club.pgn", "--level", 2))
    assert [record.tags[name] for name in ("Event", "X", "O")] == [
        "Club",
        "You",
        "supertris level 2",
    ]
    assert len(record.board.history) == 4


def test_a_long_game_is_resumed_from_a_file(play, resumed):
    moves = deep_moves(12)
    ran = play("", *PEOPLE, "--rules", "fractal", "--moves", " ".join(moves))
    assert "play supertris-1.pgn" in ran.out
    assert resumed(ran).board == played(moves, "fractal")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--x", "robot"], "--x must be"),
        (["--level", 11], "--level must be"),
        (["--level", 3, *PEOPLE], "needs an engine"),
        (["--first", "z"], "--first"),
        (["--game", 1], "needs a file"),
        (["missing.pgn"], "missing.pgn"),
        (["-"], "must be a file"),
    ],
)
def test_bad_options_are_refused(play, arguments, cause):
    assert play("", *arguments).is_refusal(cause)


def test_colour_is_only_for_terminals_that_want_it(play, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    colour = re.compile(r"\x1b\[[\d;]*[349]\d")
    assert colour.search(play("53", *PEOPLE).out)
    monkeypatch.setenv("NO_COLOR", "1")
    assert not colour.search(play("53", *PEOPLE).out)


@sends_signals
def test_ctrl_c_shows_how_to_resume():
    code = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "from supertris._apps.cli import main; main()"
    )
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-c", code, "play", *PEOPLE, "--moves", "5-3"]
    with subprocess.Popen(command, env=child_environment(), text=True, **pipes) as child:
        assert any("to move" in line for line in child.stdout)
        child.send_signal(signal.SIGINT)
        assert child.wait(30) == 130
        assert (child.stdout.read().endswith("--moves 5-3\n"), child.stderr.read()) == (True, "")


@pytest.fixture
def strategy(tmp_path):
    st.solve(played("5-5 5-1", "sudoku=1"), hash_mb=1, proof=tmp_path / "won.proof")
    return ("--strategy", "won.proof")


def test_a_strategy_answers_a_person_and_the_game_resumes(play, resumed, strategy):
    ran = play("1-5;undo;1-9", *strategy)
    assert "X is a person, and O is the strategy" in ran.out
    assert "--strategy=won.proof" in ran.out
    record = resumed(ran)
    assert (record.board.ply, record.tags["O"]) == (2, "supertris strategy")
    assert "O is the strategy" in play("", "resumed.pgn", *strategy).out


def test_a_strategy_beats_the_engine(play, strategy):
    assert "O wins" in play("", *strategy, "--x", "3", "--seed", 1).out


def test_a_drawing_strategy_plays_either_side(play):
    drawn = next(ending for ending in endings(st.Rules()) if ending.result == 0)
    st.solve(drawn.board, hash_mb=1, proof="drawn.proof")
    assert "O is the strategy" in play("", "--strategy", "drawn.proof").out
    assert "X is the strategy" in play("", "--strategy", "drawn.proof", *PEOPLE).out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (PEOPLE, "--o would leave the strategy no side"),
        (("--rules", "ultra"), "for sudoku=1 rules"),
        (("--level", 3), "cannot be used with --level"),
        (("--position", position({1: "x........", 5: "....x...."}, "o")), "does not reach"),
    ],
)
def test_a_strategy_refuses_another_game(play, strategy, arguments, cause):
    assert play("", *strategy, *arguments).is_refusal(cause)
