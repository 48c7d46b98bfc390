"""Every command finds what a text holds in the same way."""

import gzip
import json

import pytest

from stored_samples import STORED
from supertris import Board, formats, records
from support import played, position, saved_text

GAME = played("5-5 5-1")
FEN = formats.write_position(GAME, "fen")
POSITIONS = [formats.write_position(GAME, dialect) for dialect in formats.DIALECTS]
TEXTS = [
    *POSITIONS,
    f'"{FEN}"',
    f"\u201c{POSITIONS[0]}\u201d,",
    POSITIONS[0].replace("/", " /", 1),
    f"position fen {FEN}",
    "position fen 9/9/9/9/4x4/9/9/9/9 O 0 e5 moves d6",
    "position startpos moves e5 d6",
    GAME.to_json(),
    json.dumps({"position": FEN, "counts": [9]}),
    "http://127.0.0.1:8000/#v=1&rules=classic&x=0&o=5&moves=55.51",
    "localhost:8000/#v=1&moves=55.51",
    "#v=1&moves=55.51",
    "Look at this: localhost/#v=1&amp;moves=55.51",
    "[our game](http://localhost/#v=1&moves=55.51)",
    "uttt.org/analysis?moves=5-5+5-1",
]
WHOLE_FILES = [
    POSITIONS[0].replace(" ", "\n"),
    json.dumps(json.loads(GAME.to_json()), indent=2),
    records.dumps(GAME),
    '{"Best": said Ada}\n1. 5-5 5-1',
    f"{POSITIONS[0]}\nuttt.org/analysis?moves=1-1\n{records.dumps(GAME)}",
]


@pytest.fixture
def show(run, tmp_path):
    def show(content, *options):
        path = tmp_path / "text"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return run("show", path, "--dialect", "utn", *options)

    return show


@pytest.mark.parametrize("text", TEXTS + WHOLE_FILES)
def test_as_a_file_and_as_a_position(run, show, text):
    expected = (0, f"{GAME.position()}\n", "")
    assert run("show", "--position", text, "--dialect", "utn") == expected
    assert show(text) == show(gzip.compress(f"{text}\r\n".encode("utf-16"))) == expected


def test_one_a_line(show):
    ran = show("My wins/losses\nBest was 1-9\n\n# from the club\n" + "\n".join(TEXTS))
    assert ran.out == f"{GAME.position()}\n" * len(TEXTS)


def test_a_position_whose_boards_name_their_winners(show):
    text = position({1: "o:xxxooo..."}, target="1")
    board = Board(text, "playable")
    ran = show(f"{text}\n'{text}'", "--rules", "playable", "--dialect", "utttai")
    assert ran.out == f"{formats.write_position(board, 'utttai')}\n" * 2


def test_a_bad_line_is_named_and_can_be_skipped(show):
    text = f"{FEN.replace('9', '8', 1)}\n{FEN}\n"
    assert show(text).is_refusal("line 1: row 1 of this fen position needs 9 cells")
    assert show(text, "--skip-bad").out == f"{GAME.position()}\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (POSITIONS[0].replace(".", "q", 1), "'q'"),
        (POSITIONS[0].replace("..", ". .", 1), "position"),
        ("#v=2&moves=55", "newer supertris"),
        ("#v=1&moves=55.11", "move 2 of the link: 1-1 is illegal"),
        ("#v=1&moves=55&moves=11", "gives a field twice"),
        ('{"version": 1', "not valid JSON"),
    ],
)
def test_a_damaged_text_gets_its_own_kinds_complaint(run, show, text, cause):
    assert show(text).is_refusal(cause)
    assert run("show", "--position", text).is_refusal(cause)


@pytest.mark.parametrize(
    "text", [f"{FEN}\n1. 1-1", f"{FEN}\nmoves c7", f"{FEN}\nThen 1-9 9-5", "a/#v=1&moves=55\n51"]
)
def test_moves_below_a_position_are_neither_dropped_nor_played_from_the_empty_board(show, text):
    assert "needs a Position tag" in show(text).err


def test_a_stored_link_opens_whole_or_where_it_stands(run):
    path = STORED / "0.1.0" / "nested.link"
    whole = Board.from_json(run("show", path, "--json").out)
    shown = Board.from_json(run("show", "--position", path.read_text(), "--json").out)
    assert (str(whole.history[-1]), shown.history) == ("5-5-5-5-1-9", whole.history[:3])


@pytest.mark.parametrize(
    "options",
    [
        ["--moves", "1. 5-5 5-1"],
        ["--moves", "5-5+5-1"],
        ["--moves", "55,51! {good} *"],
        ["--moves", "C/C C/NW"],
        ["--moves", "4 4 3 3", "--notation", "codingame"],
        ["--position", saved_text("position.txt").read_text(), "--moves", "d6"],
    ],
)
def test_moves_are_written_as_in_a_record(run, options):
    assert run("perft", 1, *options).out == "9\n"
    assert run("show", *options, "--dialect", "utn").out == f"{GAME.position()}\n"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--moves", "5-5 ea"], "--moves, move 2: 'ea' is not a move: if the moves are in ulti"),
        (["--moves", "oops"], "--moves, move 1: 'oops' is not a move"),
        (["--moves", "5-5 *\n1. 5-1"], "more than one game"),
        (["--position", f"{FEN}\n{FEN}"], "more than one game"),
        (["--position", "#v=1", "--rules", "ultra"], "own rules are classic"),
        (["--notation", "pgn"], "--notation: unknown notation"),
        (["--encoding", "cp1251"], "--encoding needs a file"),
        ([saved_text("row-col-pairs.pgn")], "--notation"),
    ],
)
def test_refusals(run, options, cause):
    assert run("show", *options).is_refusal(cause)


def test_a_file_that_is_not_utf8(run):
    path = saved_text("windows-1251.pgn")
    assert "not UTF-8" in run("show", path).err
    ran = run("show", path, "--encoding", "cp1251")
    assert ("X: Иван" in ran.out, ran.err) == (True, "")
