"""How long a win takes: `forced_wins`, `ends_in` and proved lines. Also `search(moves=)`."""

import math

import pytest

import supertris as st
from endings import endings, every_setting, long_game
from support import MISSED_WIN, native_only, played, position


def plies_to_win(board, winner):
    """By the definition: the winner hurries and the loser delays. Infinite if there is no win."""
    if board.is_over():
        return 0 if board.outcome().winner is winner else math.inf
    choose = min if board.turn is winner else max
    return choose(lengths_by_move(board, winner).values())


def lengths_by_move(board, winner):
    lengths = {}
    for move in board.legal_moves():
        board.push(move)
        lengths[move] = 1 + plies_to_win(board, winner)
        board.pop()
    return lengths


def assert_runs_to_the_end(board, line):
    end = played(line.pv, board.rules, board.position())
    assert end.outcome().winner is (board.turn if line.score > 0 else board.turn.opponent)
    assert line.ends_in == len(line.pv)


@every_setting
def test_forced_wins_and_proved_lines_agree_with_minimax(rules, level):
    for ending in endings(rules, level)[:: 1 if level < 255 else 4]:
        board = ending.board
        lengths = lengths_by_move(board.copy(), board.turn)
        for within in (0, 1, 2, 3, 5, 100):
            wins = {move: length for move, length in lengths.items() if length <= within}
            assert list(st.forced_wins(board, within).items()) == list(wins.items())
        losses = lengths_by_move(board.copy(), board.turn.opponent)
        for line in st.search(board, nodes=3_000, lines=3, seed=1).lines:
            if abs(line.score) < 1:
                assert line.ends_in is None
                continue
            assert_runs_to_the_end(board, line)
            assert line.ends_in >= (lengths if line.score > 0 else losses)[line.move]


@native_only
@pytest.mark.parametrize("rules", ["classic", "majority", "ultra", "playable+wild", "fractal=1"])
def test_a_long_proof_runs_to_the_end_even_if_its_search_is_cut_short(rules):
    proofs = 0
    for seed in range(6):
        board, engine = long_game(rules, seed), st.Engine(hash_mb=1, seed=seed)
        for _ in range(min(22, board.ply - 1)):
            board.pop()
            for nodes in (150, 600, 2_500):
                found = engine.search(board, nodes=nodes)
                if abs(found.score) == 1:
                    assert_runs_to_the_end(board, found)
                    proofs += found.ends_in > 4
    assert proofs > 20


def test_a_finished_game():
    board = played("3-3", start=MISSED_WIN)
    assert (st.forced_wins(board, 9), st.search(board).ends_in) == ({}, 0)
    assert st.search(board, moves=[]).move is None


@native_only
def test_a_count_that_is_settled_early_still_gets_its_length():
    won = "xxx......"
    board = st.Board(position(dict.fromkeys((1, 2, 5, 6, 7), won)), "majority")
    found = st.search(board, depth=1, moves=["3-3"])
    assert found.score == 1
    assert_runs_to_the_end(board, found)


def test_only_the_given_first_moves_are_searched():
    board = st.Board(MISSED_WIN)
    found = st.search(board, depth=3, lines=9, moves=["3-4", st.Move.parse("3-9"), 21])
    assert sorted(str(line.move) for line in found.lines) == ["3-4", "3-9"]
    lost = st.search(board, depth=3, moves=["3-4"])
    assert (lost.score, [str(move) for move in lost.pv]) == (-1, ["3-4", "4-3"])


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda b: st.search(b, moves=["1-9"]), st.IllegalMoveError, "1-9 is illegal: wrong board"),
        (lambda b: st.search(b, moves=[]), ValueError, "moves is empty"),
        (lambda b: st.search(b, moves="3-3"), TypeError, "moves must be a sequence of moves"),
        (lambda b: st.forced_wins(b, -1), ValueError, "within must be from 0 to 120"),
        (lambda b: st.forced_wins(b, 1.0), TypeError, "within must be an integer"),
    ],
)
def test_bad_arguments_are_refused(call, error, cause):
    with pytest.raises(error, match=cause):
        call(st.Board(MISSED_WIN))
