"""The sequential test."""

import random
from functools import cache
from math import log

import pytest

from supertris._match.result import elo_of
from supertris._match.sprt import LLR_BOUND, Sprt

cached_llr = cache(Sprt.llr)


def elo_with(chances):
    return elo_of(sum(halves * chance for halves, chance in enumerate(chances)) / sum(chances) / 4)


def accepts_h1(test, chances, draw):
    pairs = [0] * 5
    while abs(llr := cached_llr(test, tuple(pairs))) < LLR_BOUND:
        pairs[draw(range(5), chances)[0]] += 1
    return llr > 0


def test_with_two_results_it_is_walds_test_of_a_coin():
    test = Sprt(elo_of(0.5), elo_of(0.6))
    expected = 70 * log(0.6 / 0.5) + 30 * log(0.4 / 0.5)
    assert test.llr([30, 0, 0, 0, 70]) == pytest.approx(expected, abs=0.001)


def test_a_few_pairs_that_end_alike_decide_nothing():
    for halves in range(5):
        assert abs(Sprt(0, 10).llr([10 * (halves == other) for other in range(5)])) < 0.5


@pytest.mark.parametrize(
    ("weaker", "stronger"),  # The chances of 0, 1/2, 1, 3/2 and 2 points from an opening.
    [((1, 4, 6, 4, 1), (1, 2, 6, 8, 6)), ((1, 0, 2, 0, 1), (1, 0, 6, 0, 9))],
)
def test_each_error_is_made_about_5_times_in_100_at_most(weaker, stronger):
    test, draw = Sprt(elo_with(weaker), elo_with(stronger)), random.Random(0).choices
    assert sum(accepts_h1(test, weaker, draw) for _ in range(200)) <= 16
    assert sum(not accepts_h1(test, stronger, draw) for _ in range(200)) <= 16
