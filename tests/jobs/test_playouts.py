import pickle
from math import sqrt

import pytest

import supertris as st
from supertris._backend import pure
from supertris._backend.pure.playouts import BLOCK_BITS, GAME_BITS
from support import (
    IS_NATIVE,
    PROMPTLY,
    deep_game,
    every_rule_combination,
    interrupt,
    native_only,
    played,
    random_game,
    sends_signals,
    snapshot,
)

pytestmark = pytest.mark.isa

streams = pytest.mark.parametrize("rules", ["classic", "fractal", "playable"])


def counts(result):
    return result.x_wins, result.o_wins, result.draws, result.plies


def pure_counts(board, games, seed):
    rules, twin = board.rules, pure.Core()
    twin._start(rules, 0)
    twin._read(board.position())
    return pure.playouts(twin, 0, games, seed, 1, None)


def exact_expectation(board):
    """The chances of X, O and a draw, and the mean length, over every way to finish the game."""
    if board.is_over():
        return [*(board.outcome().winner is winner for winner in (*st.Player, None)), 0]
    children = []
    for move in board.legal_moves():
        board.push(move)
        children.append(exact_expectation(board))
        board.pop()
    *chances, length = (sum(column) / len(children) for column in zip(*children, strict=True))
    return [*chances, length + 1]


@native_only
@every_rule_combination
def test_the_backends_play_the_same_games(rules):
    for plies, games in [(0, 3), (21, 3), (44, 67), (75, 2)]:
        board = random_game(rules, seed=plies, plies=plies)
        seed = 2**64 - 1 - plies
        assert counts(st.playouts(board, games, seed=seed)) == pure_counts(board, games, seed)


@native_only
@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ("classic", (20524, 18310, 11166, 2947337)),
        ("ultra", (23088, 26911, 1, 1762636)),
        ("fractal", (23843, 21221, 4936, 4419021)),
        ("fractal=1", (23600, 21037, 5363, 3933246)),
    ],
)
def test_a_seed_gives_the_games_behind_the_published_results(rules, expected):
    assert counts(st.playouts(st.Board(rules=rules), 50_000, seed=1)) == expected


@native_only
@pytest.mark.parametrize(
    "rules", ["fractal", "fractal=1+wild", "fractal+playable+freedom+sudoku=7"]
)
def test_nested_games_in_vectors_are_those_of_the_pure_backend(rules):
    board = random_game(rules, seed=1, plies=30)
    assert counts(st.playouts(board, 200, seed=2)) == pure_counts(board, 200, 2)


def test_games_climb_out_of_the_deepest_level():
    board = deep_game()
    result = st.playouts(board, 1, seed=1)
    assert result.plies > 255
    assert counts(result) == pure_counts(board, 1, 1)


@pytest.mark.parametrize(
    "rules", ["classic", "majority", "freedom", "sudoku=5", "wild", "playable"]
)
def test_results_follow_the_exact_chances(rules):
    def late_positions():
        for seed in range(1000):
            board = random_game(rules, seed)
            for _ in range(4):
                board.pop()
            if st.perft(board, 4) < 200 and st.perft(board, 7) == 0:
                yield board, exact_expectation(board)

    board, expected = next(found for found in late_positions() if max(found[1][:3]) < 0.9)
    games = 1_000_000 if IS_NATIVE else 3000
    measured = [count / games for count in counts(st.playouts(board, games, seed=1))]
    # Four standard errors, at the largest deviation that a share or a length up to 6 can have.
    assert measured[:3] == pytest.approx(expected[:3], abs=4 * 0.5 / sqrt(games))
    assert measured[3] == pytest.approx(expected[3], abs=4 * 2.5 / sqrt(games))


@pytest.mark.parametrize(("bits", "most_moves"), [(BLOCK_BITS, 81), (GAME_BITS, 729)])
def test_no_moves_chance_is_off_by_1_in_10000(bits, most_moves):
    for moves in range(1, most_moves + 1):
        for fractions in (2**bits // moves, -(-(2**bits) // moves)):  # The fewest and the most.
            assert fractions * moves / 2**bits == pytest.approx(1, abs=1e-4)


@streams
def test_one_more_game_leaves_the_others_as_they_were(rules):
    board = random_game(rules, seed=2, plies=45)
    before, after = (counts(st.playouts(board, games, seed=5)) for games in (64, 65))
    added = [new - old for old, new in zip(before, after, strict=True)]
    assert sorted(added[:3]) == [0, 0, 1]
    assert added[3] > 0


@streams
def test_threads_and_progress_change_nothing(rules):
    board, games = random_game(rules, seed=2, plies=45), 20_001 if IS_NATIVE else 201
    before, reports = snapshot(board), []
    result = st.playouts(board, games, seed=9)
    assert st.playouts(board, games, seed=9, threads=1024) == result
    assert st.playouts(board, games, seed=9, threads=2, on_progress=reports.append) == result
    assert (reports[0].games, reports[-1], result.games) == (0, result, games)
    assert len(reports) > 3
    assert counts(st.playouts(board, games, seed=10)) != counts(result)
    assert snapshot(board) == before


def test_a_fresh_seed_is_reported():
    first, second = st.playouts(st.Board(), 5), st.playouts(st.Board(), 5)
    assert first.seed != second.seed
    assert st.playouts(st.Board(), 5, seed=first.seed) == first == pickle.loads(pickle.dumps(first))


def test_a_finished_game_and_no_games_are_answered_at_once():
    board = random_game("classic", seed=0)
    expected = tuple(10**14 * share for share in exact_expectation(board))
    assert counts(st.playouts(board, 10**14)) == expected
    assert counts(st.playouts(st.Board(), 0)) == (0, 0, 0, 0)


@pytest.mark.parametrize(
    ("name", "value", "error"),
    [
        ("board", "5-3", TypeError),
        ("games", -1, ValueError),
        ("games", 10**14 + 1, ValueError),
        ("games", 1e6, TypeError),
        ("seed", -1, ValueError),
        ("seed", 2**64, ValueError),
        ("seed", True, TypeError),
        ("threads", 0, ValueError),
        ("on_progress", 1, TypeError),
    ],
)
def test_bad_arguments_are_named(name, value, error):
    with pytest.raises(error, match=f"{name} must be"):
        st.playouts(**{"board": st.Board(), "games": 1, name: value})


INTERRUPTED = """
import threading, supertris as st
try:
    # The timer's thread prints only if the games let go of the GIL.
    threading.Timer(0.2, print, ["playing"], {{"flush": True}}).start()
    st.playouts(st.Board(rules={rules!r}), 10**14, threads={threads})
except KeyboardInterrupt:
    print("stopped", flush=True)
"""


@sends_signals
@pytest.mark.parametrize(("rules", "threads"), [("classic", 1), ("fractal", 1024)])
def test_other_threads_run_and_ctrl_c_stops_promptly(rules, threads):
    line, seconds = interrupt(INTERRUPTED.format(rules=rules, threads=threads))
    assert line == "stopped\n"
    assert seconds < PROMPTLY


@pytest.mark.parametrize("rules", ["classic", "ultra+majority", "playable+wild"])
def test_a_few_games_are_the_first_of_many(rules):
    board = played("5-5", rules)
    for games in (1, 11, 12, 67):
        assert counts(st.playouts(board, games, seed=3)) == pure_counts(board, games, 3)


@every_rule_combination
def test_a_random_game_is_a_copy_played_to_its_end_alike_on_both_backends(rules):
    board = played("5-5", rules)
    game = st.random_game(board, seed=2)
    assert (board.ply, game.history[0], game.is_over()) == (1, board.history[0], True)
    twin = pure.Core()
    twin._start(rules, 0)
    twin.push("5-5")
    pure.play_randomly(twin, 2)
    assert twin._history() == game.history


def test_random_games_choose_every_move_about_equally_often():
    board = played("5-5")
    replies = [st.random_game(board, seed=seed).history[1] for seed in range(400)]
    assert all(25 < replies.count(move) < 75 for move in board.legal_moves())
    assert st.random_game(board).history != st.random_game(board).history


def test_a_subclass_sees_the_moves_of_a_random_game():
    class Counting(st.Board):
        pushes = 0

        def push(self, move):
            super().push(move)
            self.pushes += 1

    game = st.random_game(Counting(), seed=1)
    assert game.history == st.random_game(st.Board(), seed=1).history
    assert game.pushes == game.ply
