"""Elo, its interval, and the openings."""

import random
from itertools import islice
from math import inf

import pytest

import supertris as st
from supertris._match.game import Game
from supertris._match.openings import openings
from supertris._match.result import elo_of
from supertris._match.standings import Standings, score_interval


def test_elo():
    scores = (0, 0.25, 0.5, 10 / 11, 1)
    assert list(map(elo_of, scores)) == pytest.approx([-inf, -190.85, 0, 400, inf], abs=0.01)


def test_a_long_match_of_coin_flips_has_the_textbook_interval():
    low, high = score_interval([1250, 0, 2500, 0, 1250])
    assert (low, high) == pytest.approx((0.5 - 0.0098, 0.5 + 0.0098), abs=1e-4)


def test_openings_that_decide_games_narrow_the_interval_but_never_close_it():
    low, high = score_interval([0, 0, 200, 0, 0])
    assert 0.48 < low < 0.495 < 0.505 < high < 0.52
    assert 0.5 < score_interval([0, 0, 0, 0, 10])[0] < 0.9


@pytest.mark.parametrize("pairs", [5, 100])
@pytest.mark.parametrize(
    "chances",  # Of 0, 1/2, 1, 3/2 and 2 points from an opening.
    [(1, 4, 6, 4, 1), (1, 0, 0, 0, 1), (1, 2, 30, 5, 2), (0, 1, 4, 15, 80)],
)
def test_the_interval_holds_the_true_score_about_95_times_in_100(pairs, chances):
    truth = sum(halves * chance for halves, chance in enumerate(chances)) / sum(chances) / 4
    draw = random.Random(0).choices
    intervals = [
        score_interval([*map(draw(range(5), chances, k=pairs).count, range(5))]) for _ in range(400)
    ]
    assert sum(low <= truth <= high for low, high in intervals) >= 0.92 * 400


def standings_after(*games):
    standings = Standings(0, None)
    for number, moves in enumerate(games, 1):
        game = Game(number, st.Board(), (0, 0), winner=st.Player.X)
        for move in moves.split():
            game.board.push(move)
        standings.add(game)
    return standings.result()


def test_repeats_and_their_mirror_images_are_worth_one_game():
    once = standings_after("5-1", "5-2")
    often = standings_after(*["5-1", "5-2", "5-9", "5-4"] * 25)
    assert (once.repeats, often.repeats) == (0, 98)
    assert often.score_interval == pytest.approx(once.score_interval)
    assert standings_after("5-1", "5-1").repeats == 0  # The colours differ.


def test_openings_do_not_repeat_while_there_are_others():
    boards = list(islice(openings([st.Board()], 2, seed=1), 300))
    assert len({board.position() for board in boards}) == 300


def test_an_opening_never_ends_the_game():
    boards = islice(openings([st.Board(rules="sudoku=2")], 100, seed=1), 20)
    assert not any(board.is_over() for board in boards)
