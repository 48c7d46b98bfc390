"""The CodinGame bot, against a referee written from the protocol."""

import random

import pytest

import supertris as st
from supertris._protocols.codingame import CodinGameBot
from support import played


def cell(move):
    return f"{move.row} {move.col}"


def turn(board, offered=None):
    moves = board.legal_moves() if offered is None else map(st.Move.parse, offered)
    cells = [cell(move) for move in moves]
    random.Random(0).shuffle(cells)
    return [cell(board.history[-1]) if board.history else "-1 -1", str(len(cells)), *cells]


def answers(lines):
    said = []
    CodinGameBot(time=0, say=said.append).serve(lines)
    return said


@pytest.mark.parametrize("side", ["x", "o"])
def test_a_whole_game(side, capsys):
    board, said, choose = st.Board(rules="majority"), [], random.Random(1).choice

    def referee():
        while not board.is_over():
            if board.turn == side:
                yield from turn(board)
                board.push(st.Move.at(*map(int, said.pop().split())))
            else:
                board.push(choose(board.legal_moves()))

    CodinGameBot(time=0, seed=1, say=said.append).serve(referee())
    assert board.is_over()
    assert not said
    assert not capsys.readouterr().err


def test_it_keeps_to_the_moves_on_offer():
    lines = turn(played(""), ["5-3"]) + turn(played("5-3 3-5"), ["5-2", "5-4"])
    assert answers(lines) in (["3 5", "3 4"], ["3 5", "4 3"])


def test_noise_is_reported_and_skipped(capsys):
    assert answers(["", "hello", " -1  -1 ", "1", "", "4 4", "3 3", "5", "0 0"]) == ["4 4"]
    assert capsys.readouterr().err.count("Error: ") == 1


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["8 8", "2", "6 6", "7 7"], "9-9 is illegal"),
        (["9 9", "2", "6 6", "7 7"], "move is missing"),
        (["3 3", "2", "6 6", "7 7"], "not legal in the game so far"),
    ],
)
def test_a_game_that_cannot_be_followed_is_reported_and_not_searched(lines, cause, capsys):
    assert answers(["-1 -1", "1", "4 4", *lines]) == ["4 4", "6 6"]
    assert cause in capsys.readouterr().err
