"""The benchmarks' own logic. No test here depends on a speed."""

from functools import partial
from importlib import import_module

import pytest

from endings import endings
from supertris import Rules
from support import REPOSITORY


@pytest.fixture
def bench(monkeypatch):
    monkeypatch.syspath_prepend(REPOSITORY)
    import_module("bench.__main__")
    return import_module("bench")


def test_the_sides_alternate_and_each_keeps_its_best(bench):
    figures = iter([1, 50, 3, 40])
    settings = bench.rows.Settings(seed=1, rounds=2)
    best = bench.rows.best_of(settings, ours=figures.__next__, baseline=figures.__next__)
    assert (best.ours, best.baseline) == (50, 3)


def test_targets_can_be_missed_either_way(bench):
    target, figures = bench.rows.Target, bench.rows.Figures(ours=12, baseline=4)
    assert target(3).is_met(figures)
    assert not target(3.1).is_met(figures)
    assert not target(2.9, at_most=True).is_met(figures)
    assert target(8, at_most=True, excess=True).is_met(figures)
    assert not target(7, at_most=True, excess=True).is_met(figures)


def test_a_count_that_differs_from_the_yardsticks_gives_no_figure(bench, monkeypatch):
    settings = bench.rows.Settings(seed=1, rounds=1)
    monkeypatch.setattr(bench.yardstick, "run", lambda *_: (80, 1.0))
    with pytest.raises(bench.rows.BenchError, match="perft 2 after 5-3 gave both 80 and 79"):
        bench.areas.perft.compare([(["5-3"], 2)], settings, bench.processes.FALLBACK)


def test_a_proof_that_differs_from_the_baselines_gives_no_figure(bench):
    won = next(ending for ending in endings(Rules()) if ending.result == 1)
    solving, settings = bench.areas.solving, bench.rows.Settings(seed=1, rounds=1)
    ours = solving.our_solver(bench.processes.FALLBACK)
    compare = partial(solving.compare, [bench.games.move_texts(won.board)], settings, ours)
    assert compare(lambda _: (1, 2.0)).baseline == 30
    with pytest.raises(bench.rows.BenchError, match="gave both 0 and 1"):
        compare(lambda _: (0, 2.0))
