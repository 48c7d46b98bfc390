import subprocess
import sys

import pytest

from supertris import formats
from support import child_environment, played

GAMES = 'Final\n[X "a\\u001b[2J"]\n1. 5-3 1-0\n\n[X "b"]\n1. 5-3 5-5 *\n\n[X "c"]\n1. 1-1 *\n'


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "games.pgn"
    path.write_text(GAMES, "utf-16")
    return path


@pytest.mark.parametrize("dialect", formats.DIALECTS)
def test_positions_in_and_out_in_any_dialect(run, dialect):
    text = formats.write_position(played("5-3"), dialect)
    assert run("show", "--moves", "5-3", "--dialect", dialect) == (0, f"{text}\n", "")
    assert run("perft", 4, "--position", text).out == "5901\n"


def test_a_bad_game_stops_the_file(run, file):
    status, out, err = run("show", file)
    assert (status, out) == (2, f"Game 1\nFinal\nX: a\\x1b[2J\nResult: 1-0\n{played('5-3')}\n")
    assert err.startswith(f"Error: {file}: game 2, line 6, move 1 of O: 5-5 is illegal")


def test_bad_games_can_be_skipped(run, file):
    status, out, err = run("show", file, "--skip-bad", "--json")
    assert (status, out.splitlines()) == (0, [played("5-3").to_json(), played("1-1").to_json()])
    assert err.startswith(f"Skipped {file}: game 2, line 6")
    assert "\nGame 3\nX: c\n" in run("show", file, "--skip-bad").out


def test_standard_input():
    child = subprocess.run(
        [sys.executable, "-m", "supertris", "show", "-", "--json", "--rules", "ultra"],
        input="5\u20133, 3\u20135".encode("cp1252"),
        env=child_environment(),
        capture_output=True,
        timeout=60,
        check=True,
    )
    assert child.stdout.decode().strip() == played("5-3 3-5", "ultra").to_json()


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("", [], "there is no game in it"),
        ("5-3", ["--moves", "3-5"], "a file cannot be used with --moves"),
        ("5-3 *\n5-5 *", ["--svg"], "--svg draws one game"),
        ("5-3", ["--dialect", "pgn"], "Error: unknown dialect"),
        ("5-3", ["--dialect", "fen", "--json"], "--json cannot be used with --dialect"),
    ],
)
def test_refusals(run, file, text, options, cause):
    file.write_text(text)
    assert run("show", file, *options).is_refusal(cause)
