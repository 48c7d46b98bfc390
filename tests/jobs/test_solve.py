import copy
import math
import pickle

import numpy as np
import pytest

import supertris as st
from endings import SETTINGS, endings, every_setting, long_game, result_for
from support import EMPTY_GAME, IS_NATIVE, deep_game, played, random_game, snapshot

# Nobody may mark a row or a column twice, so the game ends within a few moves.
SHORT_GAME = ("5-5 5-1 1-5 5-9 9-2 2-2", "sudoku=1")


@every_setting
def test_it_agrees_with_minimax_and_its_move_achieves_the_result(rules, level):
    assert endings(rules, level)
    for ending in endings(rules, level):
        board = ending.board
        solution = st.solve(board, hash_mb=1)
        assert result_for(board.turn, solution.winner) == ending.result, board.position()
        assert ending.results[solution.move] == ending.result, board.position()


def test_the_endings_have_every_result_and_moves_that_throw_it_away():
    seen = {
        (level > 0, ending.result, min(ending.results.values()) < ending.result)
        for rules, level in SETTINGS
        for ending in endings(rules, level)
    }
    assert seen >= {(False, 1, True), (False, 0, True), (False, -1, False)}
    assert seen >= {(True, 1, True), (True, -1, False)}


def open_cells(board):
    return sum(square[cell] is None for square in board.root if square.is_open for cell in range(9))


@pytest.mark.parametrize("rules", ["classic", "majority+freedom", "sudoku=6"])
def test_a_proof_holds_to_the_end_of_the_game_and_no_search_denies_it(rules):
    """These are too long for minimax, and pass through the tables."""
    engine = st.Engine(hash_mb=1, seed=1)
    most_cells, winners = 24 if IS_NATIVE else 14, set()
    for seed in range(8):
        board = long_game(rules, seed)
        while open_cells(board) <= most_cells:
            last = board.pop()
        if board.is_over():
            continue
        board.push(last)
        winner = st.solve(board, hash_mb=1).winner
        winners.add(winner)
        while not board.is_over():
            solution = st.solve(board, hash_mb=1)
            assert solution.winner is winner
            claim = math.trunc(engine.search(board, nodes=200).score)
            assert claim in (0, result_for(board.turn, winner))
            board.push(solution.move)
        assert board.outcome().winner is winner
    assert len(winners) > 1


def test_a_finished_game_has_its_winner_and_no_move():
    games = [random_game("classic", seed) for seed in range(12)]
    assert {game.outcome().winner for game in games} == {"x", "o", None}
    for game in games:
        assert st.solve(game, time=0) == st.Solution(game.outcome().winner, None, 0)


@pytest.mark.parametrize("board", [st.Board(), deep_game()], ids=["empty", "deep"])
@pytest.mark.parametrize("time", [0, 0.01])
def test_it_gives_up_when_time_runs_out_and_leaves_the_board_alone(board, time):
    before = snapshot(board)
    assert st.solve(board, time=time, hash_mb=1) is None
    assert snapshot(board) == before


def test_a_solution_is_an_immutable_value():
    solution = st.solve(played(*SHORT_GAME), time=math.inf, hash_mb=np.int64(1))
    assert solution.winner is st.Player.O
    assert solution.nodes > 0
    assert pickle.loads(pickle.dumps(solution)) == copy.copy(solution) == solution
    with pytest.raises(AttributeError, match="immutable"):
        solution.winner = None


@pytest.mark.parametrize(
    ("name", "value", "error"),
    [
        ("board", "5-5", TypeError),
        ("time", -1, ValueError),
        ("time", math.nan, ValueError),
        ("time", "1", TypeError),
        ("hash_mb", 0, ValueError),
        ("hash_mb", 2**20 + 1, ValueError),
        ("hash_mb", 1.0, TypeError),
        ("threads", 0, ValueError),
        ("nodes", 0, ValueError),
        ("nodes", 1e6, TypeError),
        ("checkpoint", 3, TypeError),
        ("proof", True, TypeError),
        ("executor", 2, TypeError),
        ("on_progress", "print", TypeError),
    ],
)
def test_bad_arguments_are_refused(name, value, error):
    for board in (st.Board(), random_game("classic", 1)):
        with pytest.raises(error, match=f"{name} must be"):
            st.solve(**{"board": board, name: value})


def won_boards(owners):
    return [f"{owner * 3}......" for owner in owners]


def test_a_root_that_nobody_can_win_is_a_draw_whatever_nests_in_it():
    board = st.Board("/".join([f"({EMPTY_GAME})", *won_boards("oxxoooxx")]) + " x 1", "fractal")
    assert st.solve(board, hash_mb=1).winner is None
    assert st.search(board, nodes=1_000).score == 0


def test_a_count_that_is_already_decided_still_has_a_move():
    won, empty = "xxx......", "........."
    squares = [won, won, empty, empty, won, won, won, empty, empty]
    board = st.Board("/".join(squares) + " o -", "majority")
    solution = st.solve(board)
    assert (solution.winner, board.is_legal(solution.move), solution.nodes) == ("x", True, 1)


def test_a_proof_past_the_longest_line_is_no_proof():
    """Each level has one cell left, which is played once the game nested in it has closed."""
    last_cell = "xx.xoooxo"
    game = "/".join([last_cell, *won_boards("oxxoooxo")])
    for _ in range(130):
        game = "/".join([f"({game})", *won_boards("oxx"), last_cell, *won_boards("ooxx")])
    board = st.Board(f"{game} x {'-'.join('1' * 131)}", "fractal")
    assert st.solve(board, hash_mb=1) is None
