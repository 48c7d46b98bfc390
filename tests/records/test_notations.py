"""The ways to write a move."""

import pytest

import supertris as st
from supertris import formats, records
from support import TYING_ROUND, played, random_game, saved_text

POINTS = ["NW", "N", "NE", "W", "C", "E", "SW", "S", "SE"]
UNAIDED = [
    ("utn", lambda move: str(move).replace("-", "")),
    ("fen", lambda move: formats.write_move(move, "fen")),
    ("fen", lambda move: formats.write_move(move, "fen").upper()),
    ("compass", lambda move: "/".join(POINTS[step] for step in move.path)),
]
NAMED = [
    ("codingame", lambda move: f"{move.row} {move.col}"),
    ("codingame", lambda move: f"{move.row},{move.col}"),
    ("codingame", lambda move: f"({move.row}, {move.col})"),
    ("utttai", lambda move: str(move.index)),
    ("ultimattt", lambda move: formats.write_move(move, "ultimattt")),
]
LAYOUTS = pytest.mark.parametrize(("number", "gap"), [("", " "), ("", "\n"), ("{}. ", " ")])


def text_of(board, write, number, gap):
    words = [
        ("" if ply % 2 else number.format(ply // 2 + 1)) + write(move)
        for ply, move in enumerate(board.history)
    ]
    return f"A title\n{gap.join(words)} ({write(board.history[-1])} {{again}})\n"


@LAYOUTS
@pytest.mark.parametrize(("notation", "write"), UNAIDED + NAMED)
def test_a_game_reads_in_its_notation(notation, write, number, gap):
    board = random_game("classic", 5)
    text = text_of(board, write, number, gap)
    (record,) = records.loads(text, notation=notation)
    ((variation,),) = record.variations.values()
    assert record.board.history == variation.board.history == board.history
    if (notation, write) in UNAIDED:
        assert list(records.loads(text)) == [record]
    else:
        with pytest.raises(records.RecordError, match=f"{notation}.* --notation"):
            list(records.loads(text))


@pytest.mark.parametrize("move", ["519", "C/NW/SE"])
def test_a_move_in_a_nested_game(move):
    (record,) = records.loads(" ".join([*TYING_ROUND, move]), rules="fractal")
    assert record.board == played([*TYING_ROUND, "5-1-9"], "fractal")


def test_a_named_notation_is_the_only_one():
    path = saved_text("row-col-pairs.pgn")
    assert next(records.read(path, notation="CodinGame")).board == played("5-5 5-1 1-9")
    assert next(records.loads("5-5 51", notation="supertris")).board == played("5-5 5-1")
    with pytest.raises(records.RecordError, match="'3-5' is not a move in codingame notation"):
        list(records.loads('[X "a"]\n\n3-5 *\n\n[X "b"]\n', notation="codingame"))
    with pytest.raises(st.NotationError, match="unknown notation 'pgn'"):
        records.read(path, notation="pgn")
