"""Everything works at level 255, under Python's default recursion limit."""

import copy
import pickle
from xml.etree import ElementTree

import pytest

import supertris as st
from support import deep_game, deep_moves, plain_perft, snapshot

DEEPEST = (4,) * 255


@pytest.fixture(scope="module")
def original():
    return deep_game()


@pytest.fixture
def board(original):
    return original.copy()


def test_its_moves(board):
    assert board.target == DEEPEST
    assert board.legal_moves() == [st.Move((*DEEPEST, *divmod(index, 9))) for index in range(81)]
    board.push(38)
    assert board.history[-1] == st.Move.at(3, 5, DEEPEST)
    assert board.line_counts(board.turn.opponent, DEEPEST)[0] == (0, 0, 0, 1, 0, 0, 0, 0, 0)


def test_a_tie_at_the_limit_stays_a_tie():
    board = deep_game(256)
    assert len(board.legal_moves()) == 63
    grid = board.root
    for step in DEEPEST:
        grid = grid[step]
    assert grid.is_game
    assert (grid[4].is_game, grid[4].is_open, grid[4].winner) == (False, False, None)


def test_it_pops_back_to_the_start(board):
    assert [str(board.pop()) for _ in deep_moves()] == deep_moves()[::-1]
    assert snapshot(board) == snapshot(st.Board(rules="fractal"))


@pytest.mark.parametrize(
    "carry_over",
    [
        pytest.param(copy.copy, id="copy"),
        pytest.param(copy.deepcopy, id="deepcopy"),
        pytest.param(lambda board: pickle.loads(pickle.dumps(board)), id="pickle"),
        pytest.param(lambda board: st.Board.from_json(board.to_json()), id="json"),
        pytest.param(lambda board: board.transformed(1).transformed(3), id="symmetry"),
    ],
)
def test_it_is_carried_over_whole(board, carry_over):
    assert snapshot(carry_over(board)) == snapshot(board)


def test_its_position_reads_back(board):
    twin = st.Board(board.position(), board.rules)
    assert (twin, twin.key, twin.root) == (board, board.key, board.root)
    assert pickle.loads(pickle.dumps(board.root)) == board.root
    with pytest.raises(st.NotationError, match="deeper than fractal=254"):
        st.Board(board.position(), "fractal=254")


@pytest.mark.isa
def test_it_is_counted(board):
    assert st.perft(board, 3) == 6336  # As from the start: no board can close so soon.
    assert sum(st.divide(board, 2, threads=2).values()) == plain_perft(board, 2) == 720


def test_it_is_drawn(board):
    assert "255" in str(board)
    assert ElementTree.fromstring(board.svg()).tag.endswith("svg")


def test_its_errors_are_short(board):
    with pytest.raises(st.IllegalMoveError, match="wrong board") as refusal:
        board.push("5-" * 254 + "1-1-1")
    assert len(str(refusal.value)) < 120
