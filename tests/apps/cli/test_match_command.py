"""`supertris match`. Nothing here depends on who plays better."""

import json
import os
import shlex
import signal
import subprocess
import sys
import time
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from supertris import records
from supertris._match import locate
from support import child_environment, played, random_game, sends_signals

OURS = shlex.join([sys.executable, "-m", "supertris"])
QUICK = "uct,nodes=1"
PATIENT = ("--margin", 60, "--timeout", 60)


@pytest.fixture
def match(run, tmp_path):
    """Gives the JSON and the games, in the order of their rounds."""

    def match(*arguments):
        file = tmp_path / "games.pgn"
        file.unlink(missing_ok=True)
        ran = run("match", *arguments, "--json", "--record", file)
        assert ran.status == 0, ran.err
        games = sorted(records.read(file), key=lambda game: int(game.tags["Round"]))
        return json.loads(ran.out), games

    return match


class Faulty:
    def __init__(self, folder):
        self.folder = folder

    def player(self, protocol, fault):
        script = Path(__file__).with_name("faulty_program.py")
        command = shlex.join([sys.executable, "-S", str(script), fault, str(self.folder)])
        return f"{protocol},name=faulty:{command}"

    def started(self):
        return [file.name for file in self.folder.iterdir()]

    def running(self):
        return list(filter(is_running, self.started()))


def is_running(process):
    try:
        return psutil.Process(int(process)).status() not in ("zombie", "dead")
    except psutil.NoSuchProcess:
        return False


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.01)
    return condition()


@pytest.fixture
def faulty(tmp_path_factory):
    """Fails a test that leaves any of these programs, or their children, behind."""
    programs = Faulty(tmp_path_factory.mktemp("processes"))
    yield programs
    assert eventually(lambda: not programs.running())


def histories(games):
    return [game.board.history for game in games]


def test_an_odd_number_of_games_with_colours_swapped(match):
    report, games = match(f"{QUICK},name=a", f"{QUICK},name=b", "--games", 5, "--seed", 3)
    assert [game.tags["X"] + game.tags["O"] for game in games] == ["ab", "ba", "ab", "ba", "ab"]
    openings = [history[:2] for history in histories(games)]
    assert (openings[0], openings[2], len(set(openings))) == (openings[1], openings[3], 3)
    winners = [
        winner and game.tags[winner.name]
        for game in games
        for winner in [game.board.outcome().winner]
    ]
    counts = [report[name] for name in ("games", "wins", "losses", "draws")]
    assert counts == [5, *map(winners.count, ("a", "b", None))]
    assert sum(report["pairs"]) == 2
    assert report["score_interval"][0] <= report["score"] <= report["score_interval"][1]


def test_a_seed_repeats_the_games_however_many_run_at_once(match):
    arguments = ("engine,nodes=1,hash=1", QUICK, "--games", 4, "--rules", "sudoku=4", "--seed")
    games = histories(match(*arguments, 1)[1])
    assert histories(match(*arguments, 1, "--parallel", 3)[1]) == games
    assert histories(match(*arguments, 2)[1]) != games


def test_the_report_for_people(run):
    ran = run("match", "level=1", "level=1", "--games", 1, "--seed", 5, "--rules", "sudoku=3")
    lines = ran.out.splitlines()
    assert lines[0] == "level=1 (1) against level=1 (2): 1 game of sudoku=3, seed 5"
    assert [line.split()[0] for line in lines[1:4]] == ["result", "score", "Elo"]
    assert (ran.status, ran.err) == (0, "")


def test_a_record_file_is_added_to(run, tmp_path):
    file = tmp_path / "old.pgn"
    file.write_text("1. 5-3 3-5 *")
    run("match", f'{QUICK},name=a "b" \\ {{c}}', QUICK, "--games", 1, "--record", file)
    old, new = records.read(file)
    assert old.board.history == played("5-3 3-5").history
    assert new.tags["X"] == 'a "b" \\ {c}'


@pytest.mark.parametrize(
    ("player", "rules"),
    [
        (f"ugi,nodes=1:{OURS} ugi", "fractal+freedom+sudoku=4"),
        (f"ugi-fen,clock=0.01+0.001:{OURS} ugi", "sudoku=5"),
    ],
    ids=["ugi", "ugi-fen"],
)
def test_our_engine_as_an_outside_program_from_a_position(match, player, rules):
    start = random_game(rules, 0, plies=4).position()
    arguments = ("--rules", rules, "--position", start, "--games", 2, *PATIENT)
    _, games = match(player, QUICK, *arguments)
    assert [game.board.is_over() for game in games] == [True, True]


def test_our_codingame_bot_is_given_its_opening(match):
    bot = f"codingame:{OURS} codingame --time 0"
    report, games = match(bot, QUICK, "--games", 2, "--opening-moves", 3, *PATIENT)
    assert report["rules"] == "majority"
    assert [game.board.is_over() for game in games] == [True, True]
    assert len({history[:3] for history in histories(games)}) == 1


@pytest.mark.parametrize(
    ("protocol", "fault", "reason"),
    [
        ("ugi", "crash", "crash: it exited with status 1, after writing 'out of ideas'"),
        ("ugi", "nonsense", "illegal move: 'resign' is not a move"),
        ("ugi", "stubborn", "illegal move: 5-5 is illegal"),
        ("codingame", "crash", "crash: it exited with status 1"),
        ("codingame", "nonsense", "illegal move: 'resign' is not a row and a column"),
        ("codingame", "stubborn", "illegal move: 5-5 is illegal"),
    ],
)
def test_a_fault_forfeits_each_game(match, faulty, protocol, fault, reason):
    arguments = ("--games", 2, "--opening-moves", 0, "--parallel", 2, *PATIENT)
    report, games = match(faulty.player(protocol, fault), QUICK, *arguments)
    assert [player["forfeits"] for player in report["players"]] == [2, 0]
    assert (report["losses"], report["elo"]) == (2, None)
    assert [game.result for game in games] == ["0-1", "1-0"]
    for game, loser in zip(games, "XO", strict=True):
        assert game.tags["Termination"].startswith(f"{loser} forfeits, {reason}")


@pytest.mark.parametrize("fault", ["hang", "chatter"])
def test_a_late_program_forfeits_and_is_started_afresh(run, faulty, fault):
    limits = ("--time", 0.01, "--margin", 0.1)
    ran = run("match", faulty.player("ugi", fault), QUICK, "--games", 2, *limits)
    assert ran.err.count("faulty forfeits, late answer: no bestmove within") == 2
    assert "0 won, 0 drawn, 2 lost" in ran.out


@pytest.mark.parametrize(
    ("protocol", "fault", "timeout", "cause"),
    [
        ("ugi", "mute", 0.1, "no ugiok within"),
        ("ugi", "broken", 60, "it exited with status 1, after writing 'no such file'"),
        ("codingame", "broken", 60, "it exited with status 1"),
    ],
)
def test_a_program_that_never_starts_is_an_error(run, faulty, protocol, fault, timeout, cause):
    player = faulty.player(protocol, fault)
    ran = run("match", QUICK, player, "--parallel", 2, "--timeout", timeout)
    assert ran.is_refusal(f"faulty did not start: {cause}")


def test_a_program_that_has_started_once_forfeits_if_it_does_not_start_again(match, faulty):
    _, games = match(faulty.player("ugi", "once"), QUICK, "--games", 2, *PATIENT)
    assert "illegal move" in games[0].tags["Termination"]
    assert "no such file" in games[1].tags["Termination"]


def test_a_program_that_cannot_be_told_the_rules_gets_one_warning(run, faulty):
    arguments = ("match", faulty.player("ugi", "nonsense"), QUICK, "--games", 2, *PATIENT)
    assert run(*arguments, "--rules", "ultra").err.count("Warning: faulty has no Rules option") == 1
    assert "Warning" not in run(*arguments).err


def test_windows_finds_a_program_without_its_suffix(tmp_path, monkeypatch):
    for name in ("rival", "rival.EXE", "bot.BAT"):
        (tmp_path / name).touch(0o755)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("PATHEXT", ".EXE;.BAT")
    monkeypatch.setattr(locate, "sys", SimpleNamespace(platform="win32"))
    found = [locate._find_program(name) for name in ("./rival", "bot")]
    assert [Path(path).name for path in found] == ["rival.EXE", "bot.BAT"]
    words = locate.read_command(r"""bot a\b "\\c d\" 'e\f' #""")
    assert words[1:] == (r"a\b", "\\\\c d\\", r"e\f", "#")


@pytest.mark.skipif(sys.platform != "win32", reason="runs a batch file")
@pytest.mark.parametrize("name", ["bot", "./bot", r".\bot.bat"])
def test_a_batch_file_plays(match, tmp_path, monkeypatch, name):
    (tmp_path / "bot.bat").write_text(f'@"{sys.executable}" -m supertris ugi\n')
    monkeypatch.chdir(tmp_path)
    _, (game,) = match(f"ugi,nodes=1:{name}", QUICK, "--games", 1, *PATIENT)
    assert game.board.is_over()


def test_repeated_games_widen_the_interval_and_get_a_warning(run):
    start = next(game for game in last_positions() if len(game.legal_moves()) == 1)
    ran = run("match", QUICK, QUICK, "--games", 60, "--position", start.position(), "--json")
    report = json.loads(ran.out)
    assert report["repeats"] == 58
    assert "Warning: 58 of the 60 games repeated" in ran.err
    low, high = report["score_interval"]
    assert high - low > 0.5  # Sixty independent games would give about 0.25.


def last_positions():
    for seed in count():
        board = random_game("classic", seed)
        board.pop()
        yield board


def test_chess_tags_are_those_that_rating_tools_look_for(run, tmp_path):
    drawn = next(
        game for seed in count() if (game := random_game("classic", seed)).outcome().winner is None
    )
    drawn.pop()
    file = tmp_path / "games.pgn"
    options = ("--position", drawn.position(), "--games", 1, "--record", file, "--chess-tags")
    run("match", "engine,name=a", "engine,name=b", *options)
    assert {'[White "a"]', '[Black "b"]', '[Result "1/2-1/2"]'} <= {*file.read_text().splitlines()}


def test_a_bot_that_ignores_its_offers_gets_no_opening(run, faulty):
    arguments = ("match", faulty.player("codingame", "stubborn"), QUICK, "--games", 1, *PATIENT)
    assert "Every game starts from the empty board" in run(*arguments).err
    assert run(*arguments, "--opening-moves", 2).is_refusal("ignores the list of moves")


@sends_signals
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_every_program_and_prints_the_result_so_far(faulty, number):
    players = [faulty.player("ugi", "hang"), "engine"]
    command = [*shlex.split(OURS), "match", *players, "--time", "999", "--parallel", "2", "--json"]
    with subprocess.Popen(
        command,
        env=child_environment(),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),  # noqa: PLW1509 - it may be ignored.
    ) as referee:
        # One program hangs, with a child. The other waits for the engine.
        is_under_way = eventually(lambda: len(faulty.started()) == 3)
        referee.send_signal(number)
        out, err = referee.communicate(timeout=60)
    assert is_under_way
    assert (referee.returncode, err) == (128 + number, b"")
    assert json.loads(out)["complete"] is False


BOT = """
print("loading")
def first(board):
    print("thinking")
    return board.legal_moves()[0]
def broken(board):
    return 1 / 0
"""


def test_a_python_function_from_the_current_folder_or_a_file(run, match, tmp_path, monkeypatch):
    (tmp_path / "my_first_bot.py").write_text(BOT)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [path for path in sys.path if path])
    report, games = match("py:my_first_bot:first", "random", "--games", 2)
    assert (report["players"][0]["name"], report["players"][0]["limit"]) == (
        "my_first_bot:first",
        "",
    )
    assert all(game.board.is_over() for game in games)
    ran = run("match", "random", f"py:{tmp_path / 'my_first_bot.py'}:broken", "--games", 3)
    assert ran.err.count("forfeits, crash: ZeroDivisionError: division by zero") == 3
    assert ran.err.count("line 7, in broken") == 1
    assert "3 won" in ran.out


def test_openings_from_a_file_of_positions_or_of_records(run, match, tmp_path):
    boards, file = [played(moves, "ultra") for moves in ("5-3", "1-2 2-9")], tmp_path / "book"
    arguments = ("random", "random", "--games", 6, "--openings", file)
    file.write_text("\n".join(board.position() for board in boards))
    report, games = match(*arguments, "--rules", "ultra")
    expected = [boards[index] for index in (0, 0, 1, 1, 0, 0)]
    assert [game.tags["Position"] for game in games] == [board.position() for board in expected]
    assert report["opening_moves"] == 0

    records.write(file, boards)
    report, games = match(*arguments)
    assert [game.board.history[0] for game in games] == [board.history[0] for board in expected]
    assert report["rules"] == "freedom+sudoku=4"
    assert run("match", *arguments, "--rules", "classic").is_refusal("the match is under classic")
    records.append(file, random_game("ultra", 0))
    assert run("match", *arguments).is_refusal("opening 3: the game is already over")


def test_a_sequential_test_ends_the_match(run, match):
    arguments = ("level=3", "random", "--games", 200, "--seed", 1, "--sprt", "-50,200")
    report, games = match(*arguments)
    assert (report["sprt"]["accepted"], report["complete"]) == ("H1", True)
    assert report["games"] == len(games) < 50
    assert "SPRT    accepts neither yet" in run("match", *arguments, "--games", 2).out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["best"], "a player is engine"),
        (["random,time=1"], "no setting 'time'"),
        (["py:json"], "give the module and the function"),
        (["py:no_such_module:choose"], "No module named 'no_such_module'"),
        (["py:json:choose"], "no attribute 'choose'"),
        (["py:json:__name__"], "not a function"),
        (["py:json.py:loads"], "another module's"),
        (["uct", "--sprt", "10"], "two Elo bounds"),
        (["uct", "--sprt", "10,0"], "lower one first"),
        (["uct", "--openings", "missing.txt"], "missing.txt: No such file"),
        (["uct", "--openings", "a", "--moves", "5-5"], "cannot be used with --moves"),
        (["level=11"], "level must be from 1 to 10"),
        (["engine,speed=3"], "no setting 'speed'"),
        (["engine:time=3"], "takes no command"),
        (["engine,hash=1000000"], "memory"),
        (["engine,hash=1000", "--games", 1024, "--parallel", 1024], "this match needs"),
        (["ugi"], "give the program"),
        (["ugi:./no-such-program"], "cannot find"),
        (["uct", "--depth", 3], "uct has no depth"),
        (["uct", "--time", "nan"], "time must be"),
        (["uct", "--clock", "1+x"], "increment"),
        (["uct", "--games", 0], "--games"),
        (["uct", "--record", os.curdir], os.curdir),
        (["uct", "--position", random_game("classic", 0).position()], "already over"),
        ([f"ugi-fen:{OURS}", "--rules", "fractal"], "cannot hold"),
        ([f"codingame:{OURS}", "--rules", "classic"], "only majority"),
        ([f"codingame:{OURS}", "--position", played("5-3").position()], "cannot give a position"),
    ],
)
def test_bad_input_is_refused_before_any_game(run, arguments, cause):
    assert run("match", QUICK, *arguments).is_refusal(cause)
