"""The share of a clock, with time counted and not measured."""

import pytest

import supertris as st
from supertris._protocols.clock import seconds_for_move, seconds_within
from support import IS_NATIVE, deep_moves, random_game

# What a move takes beyond its share: made at once, and after a search.
AT_ONCE, OVERRUN = (0.001, 0.006) if IS_NATIVE else (0.01, 0.02)


def clock_readings(rules, moves, left, increment):
    """What X has left after each of its moves."""
    board = st.Board(rules=rules)
    for plies, move in enumerate(moves):
        if board.turn == "x":
            share = seconds_for_move(board, plies, left, increment)
            left -= share + (OVERRUN if share else AT_ONCE)
            yield left
            left += increment
        board.push(move)


@pytest.mark.parametrize(
    ("left", "increment"), [(600 * AT_ONCE, 0), (10, 0), (600, 0), (0.1, 0.1), (1, AT_ONCE)]
)
def test_a_fractal_game_of_900_moves_is_not_lost_on_time(left, increment):
    readings = list(clock_readings("fractal", deep_moves(50), left, increment))
    assert len(readings) == 450
    assert min(readings) > 0


def test_a_long_fractal_game_still_has_time_to_think_at_its_end():
    *_, before, after = clock_readings("fractal", deep_moves(50), 600, 0)
    assert before - after > 0.05


def test_a_flat_game_uses_most_of_its_clock():
    readings = list(clock_readings("classic", random_game("classic", 0).history, 60, 0))
    assert 0 < readings[-1] < 20
    assert readings[0] > 55


def test_a_fixed_time_keeps_a_little_back():
    assert [seconds_within(time) for time in (0, 0.1, 10)] == pytest.approx([0, 0.09, 9.95])
