"""The rules as data: see tests/data/README.md."""

import pytest

import supertris as st
from support import IS_NATIVE, vectors

pytestmark = pytest.mark.isa

# The most leaves of one count, with and without `bulk`. Every line of the file has counts below it.
MOST_LEAVES = {True: float("inf"), False: 500_000} if IS_NATIVE else {True: 20_000, False: 3_000}


def each(name, label):
    return pytest.mark.parametrize("vector", vectors(name), ids=lambda vector: vector[label])


def outcome_text(board):
    return str(board.outcome() or "open")


@each("cases", "name")
def test_corner_of_the_rules(vector):
    board = st.Board(vector["before"], vector["rules"])
    board.push(vector["move"])
    assert board.position() == vector["after"]
    assert len(board.legal_moves()) == vector["legal_after"]
    assert outcome_text(board) == vector["outcome"]
    assert outcome_text(st.Board(vector["after"], vector["rules"])) == vector["outcome"]
    assert str(board.pop()) == vector["move"]
    assert board.position() == vector["before"]


@each("games", "rules")
def test_whole_game(vector):
    board = st.Board(rules=vector["rules"])
    choices = [len(board.legal_moves())]
    for move in vector["moves"].split():
        board.push(move)
        choices.append(len(board.legal_moves()))
    assert choices == vector["legal"]
    assert board.position() == vector["position"]
    assert outcome_text(board) == vector["outcome"]


@pytest.mark.parametrize("bulk", [True, False], ids=["bulk", "played"])
@each("perft", "rules")
def test_perft(vector, bulk):
    board = st.Board(vector["position"], vector["rules"])
    assert vector["counts"][0] <= MOST_LEAVES[bulk]
    for depth, count in enumerate(vector["counts"], 1):
        if count > MOST_LEAVES[bulk]:
            break
        assert st.perft(board, depth, bulk=bulk) == count, f"depth {depth}"


@each("reading", "name")
def test_reading_a_position(vector):
    if vector["reads_as"] is None:
        with pytest.raises(st.NotationError):
            st.Board(vector["text"], vector["rules"])
    else:
        assert st.Board(vector["text"], vector["rules"]).position() == vector["reads_as"]
