"""`supertris match`. Nothing here depends on who plays better."""

import json
import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from supertris import records
from support import child_environment, played, random_game

OURS = shlex.join([sys.executable, "-m", "supertris"])
QUICK = "uct,nodes=1"
PATIENT = ("--margin", 60, "--timeout", 60)
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="looks for processes in /proc")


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
        return Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[0] not in "ZX"
    except OSError:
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


@linux_only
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


@linux_only
@pytest.mark.parametrize(
    ("fault", "limit", "awaited"),
    [
        ("hang", "--margin", "bestmove"),
        ("chatter", "--margin", "bestmove"),
        ("mute", "--timeout", "ugiok"),
    ],
)
def test_a_late_program_forfeits_and_is_started_afresh(run, faulty, fault, limit, awaited):
    ran = run("match", faulty.player("ugi", fault), QUICK, "--games", 2, "--time", 0.01, limit, 0.1)
    assert ran.err.count(f"faulty forfeits, late answer: no {awaited} within") == 2
    assert "0 won, 0 drawn, 2 lost" in ran.out


@linux_only
def test_a_bot_that_ignores_its_offers_gets_no_opening(run, faulty):
    arguments = ("match", faulty.player("codingame", "stubborn"), QUICK, "--games", 1, *PATIENT)
    assert "Every game starts from the empty board" in run(*arguments).err
    assert run(*arguments, "--opening-moves", 2).is_refusal("ignores the list of moves")


@linux_only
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


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["random"], "a player is engine"),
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
