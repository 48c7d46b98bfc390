"""Bad input gets an ordinary exception with a short message, and the board is unchanged."""

import itertools
import json

import numpy as np
import pytest
from hypothesis import given, strategies

import supertris as st
from support import EMPTY_GAME, any_rules, played, position, snapshot

LONGEST_MESSAGE = 160
WON, LOST = "xxx......", "ooo......"


def game_json(**changes):
    return json.dumps(json.loads(played("5-3").to_json()) | changes)


# Each is evaluated with `board` after 5-3.
REFUSED_CALLS = {
    TypeError: {
        "Board(5)": "position must be text",
        "Board(b'x')": "position must be text",
        "Board(rules=None)": "rules must be",
        "Board(first=1)": "player must be",
        "Rules(majority='no')": "majority must be True or False",
        "Rules(sudoku=4.0)": "sudoku must be an integer",
        "Rules.parse(4)": "rules must be text",
        "Move('53')": "sequence of integers",
        "Move({4, 2})": "sequence of integers, not set",
        "board.line_counts('x', {})": "sequence of integers, not dict",
        "Move.parse(53)": "move must be text",
        "Move.at(1.0, 2)": "row must be an integer",
        "board.push(None)": "not NoneType",
        "board.push(18.0)": "not float",
        "board.push(True)": "not bool",
        "board.push(np.True_)": "not bool",
        "board.push((2, 0))": "not tuple",
        "board.push(np.array([18, 19]))": "not ndarray",
        "board.is_legal(None)": "not NoneType",
        "board.line_counts('x', 4)": "sequence of integers",
        "board.transformed('1')": "symmetry must be an integer",
        "board.copy(history='no')": "history must be",
        "board.root['1']": "index must be an integer",
        "Board.from_json({})": "must be text",
        "perft('5-3', 1)": "board must be a Board",
        "perft(board, 2.0)": "depth must be an integer",
        "perft(board, True)": "depth must be an integer",
        "perft(board, 1, threads=None)": "threads must be an integer",
        "divide(board, 1, bulk='no')": "bulk must be",
    },
    ValueError: {
        "Board(board.position(), first='o')": "not both",
        "Rules(sudoku=0)": "from 1 to 8",
        "Rules(sudoku=9)": "from 1 to 8",
        "Rules(fractal=-1)": "from 1 to 255",
        "Rules(fractal=10**5000)": "from 1 to 255",
        "Move([4])": "a board and a cell",
        "Move([4, 9])": "from 0 to 8",
        "Move(itertools.repeat(4))": "at most 257 steps",
        "Move.at(0, -1)": "col must be from 0 to 8",
        "board.line_counts('x', (4,))": "not a nested game",
        "board.transformed(8)": "from 0 to 7",
        "perft(board, -1)": "depth must be from 0 to 255",
        "perft(board, 256)": "depth must be from 0 to 255",
        "perft(board, 2**64)": "depth must be from 0 to 255",
        "divide(board, 0)": "depth must be from 1 to 255",
        "perft(board, 1, threads=0)": "threads must be from 1 to 1024",
        "perft(board, 1, threads=1025)": "threads must be from 1 to 1024",
        "board.__setstate__((2,))": "upgrade supertris",
    },
    st.IllegalMoveError: {
        "board.push(2**32 + 18)": "from 0 to 80",
        "board.push(2**64 + 18)": "from 0 to 80",
        "board.push(-10**5000)": "from 0 to 80",
        "board.push('3-' * 256 + '3')": "not a nested game",
        "Board.from_json(game_json(moves=['5-3', '5-3']))": "move 2 .* wrong board",
    },
    st.NotationError: {
        "Board(first='z')": "x or o",
        "Board(rules='majorty')": "did you mean 'majority'",
        "Board(rules='fractal,sudoku')": "joined by",
        "Board(rules='q' * 900)": "unknown rule",
        "Board(rules='sudoku=' + '9' * 900)": "from 1 to 8",
        "Board(rules='classic+' * 200)": "at most 1,000 characters",
        "Board('.' * 1_000_001)": "at most 1,000,000 characters",
        "board.push('nonsense')": "not a move",
        "board.push('3-1\\0')": "not a move",
        "board.push('\\ud800')": "not a move",
        "board.push('3-' * 257 + '3')": "at most 255 levels",
        "board.push('3-' * 10**6)": "at most 1,000 characters",
        "Board.from_json('')": "not valid JSON",
        "Board.from_json(b'\\xff')": "not valid JSON",
        "Board.from_json('1' * 5000)": "huge number|must be an object",
        "Board.from_json('[]')": "must be an object",
        "Board.from_json('[' * 500_000)": "nested too deeply|not valid JSON",
        "Board.from_json(' ' * 32_000_001)": "at most 32,000,000",
        "Board.from_json('{}')": "no 'version'",
        "Board.from_json(game_json(version=2))": "only version 1",
        "Board.from_json(game_json(moves='5-3'))": "must be a list",
        "Board.from_json(game_json(moves=[38]))": "move 1 .* must be text",
        "Board.from_json(game_json(moves=['5-4']))": "do not lead to its position",
    },
}

REFUSED_POSITIONS = [
    ("", "classic", "3 fields"),
    (f"{EMPTY_GAME} x", "classic", "3 fields"),
    (f"{EMPTY_GAME[10:]} x -", "classic", "needs 9 squares, not 8"),
    (f"{EMPTY_GAME}/......... x -", "classic", "more than 9 squares"),
    (position({2: "...."}), "classic", "board 2 needs 9 cells, not 4"),
    (position({2: "." * 900_000}), "classic", "board 2 needs 9 cells"),
    (position({2: "0........"}), "classic", "board 2 holds '0'"),
    (position({2: "é........"}), "classic", "cannot hold the character"),
    (position({2: "\0........"}), "classic", "cannot hold the character"),
    (position({}, side="z"), "classic", "side to move"),
    (position({}, target="0"), "classic", "the target must be"),
    (position({}, target="5-3"), "classic", "does not name"),
    (position({}, target="5-" * 400_000 + "5"), "fractal", "does not name"),
    (position({1: "xxxooo..."}), "classic", "both players have a line in board 1"),
    (position({1: WON, 2: WON, 3: WON, 4: LOST, 5: LOST, 6: LOST}), "classic", "line in the root"),
    (position({1: WON, 4: LOST}), "sudoku=2", "both players are over the sudoku limit"),
    (position({1: f"({EMPTY_GAME})"}), "classic", "needs the fractal rule"),
    (position({1: f"({EMPTY_GAME}"[:-10] + ")"}), "fractal", "game 1 needs 9 squares"),
    (position({9: f"({EMPTY_GAME}"}), "fractal", "never closed"),
    (position({9: ".........)"}), "fractal", "has no"),
    (position({1: "(" * 900_000}), "fractal", "nested deeper than fractal=255"),
    (position({1: "xoxxoooxx"}), "fractal", "board 1 is tied"),
    (position({1: f"(x{EMPTY_GAME[1:]})"}), "fractal", "must hold the target"),
]


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        pytest.param(call, error, cause, id=call)
        for error, calls in REFUSED_CALLS.items()
        for call, cause in calls.items()
    ],
)
def test_a_bad_call(call, error, cause):
    board = played("5-3")
    before = snapshot(board)
    names = {**vars(st), "board": board, "game_json": game_json, "itertools": itertools, "np": np}
    with pytest.raises(error, match=cause) as refusal:
        eval(call, names)
    assert refusal.type is error
    assert len(str(refusal.value)) <= LONGEST_MESSAGE
    assert snapshot(board) == before


@pytest.mark.parametrize(
    ("text", "rules", "cause"), REFUSED_POSITIONS, ids=[cause for *_, cause in REFUSED_POSITIONS]
)
def test_a_bad_position(text, rules, cause):
    with pytest.raises(st.NotationError, match=cause) as refusal:
        st.Board(text, rules)
    assert len(str(refusal.value)) <= LONGEST_MESSAGE


@given(strategies.text(max_size=60) | strategies.text("xo./() -5", max_size=60), any_rules)
def test_text_too_short_for_a_position_is_refused_whatever_it_holds(text, rules):
    with pytest.raises(st.NotationError):
        st.Board(text, rules)


def test_the_librarys_errors_are_value_errors():
    assert issubclass(st.NotationError, ValueError)
    assert issubclass(st.IllegalMoveError, ValueError)
