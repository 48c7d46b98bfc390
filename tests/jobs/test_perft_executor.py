"""`executor=`, on the standard library's pools. tests/apps/cli/test_cluster.py has Dask."""

import multiprocessing
import time
from concurrent.futures import (
    CancelledError,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
)

import pytest

from supertris import Board, divide, perft
from supertris._jobs.parts import executors, workers
from supertris._jobs.perft import local, worker
from support import deep_game, random_game


class Stalled(Executor):
    """Ends its first task as it is told to, and never starts another."""

    def __init__(self, end):
        self.end, self.futures = end, []

    def submit(self, *_):
        self.futures.append(Future())
        if len(self.futures) == 1:
            self.end(self.futures[0])
        return self.futures[-1]


@pytest.mark.parametrize("hash_mb", [0, 1])
def test_threads_give_the_same_counts_and_keep_no_table(hash_mb, tmp_path):
    seen = []
    with ThreadPoolExecutor(3) as pool:
        options = {"executor": pool, "hash_mb": hash_mb, "on_progress": seen.append}
        assert divide(Board(), 4, checkpoint=tmp_path / "c", **options) == divide(Board(), 4)
    assert (seen[-1].nodes, seen[-1].fraction) == (55_080, 1)
    assert not workers._idle


def test_processes_give_the_same_counts():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        for board, depth in [(random_game("ultra", 1, 20), 3), (deep_game(), 1), (Board(), 0)]:
            assert perft(board, depth, executor=pool, hash_mb=1) == perft(board, depth)


def test_a_worker_keeps_its_table_between_parts_but_not_for_ever(monkeypatch):
    task = ("id", (1, 1, True, False), Board().position(), "classic", 1)
    worker.count_part(*task)
    [kept] = workers._idle.values()
    monkeypatch.setattr(workers, "_KEEP_SECONDS", 0.3)
    worker.count_part(*task)
    [(timer, again)] = workers._idle.items()
    assert again[1] is kept[1]
    timer.join()
    assert not workers._idle


@pytest.mark.parametrize(
    ("end", "error"),
    [
        (lambda future: future.set_exception(MemoryError()), MemoryError),
        (lambda future: future.set_exception(KeyboardInterrupt()), KeyboardInterrupt),
        (Future.cancel, CancelledError),
    ],
)
def test_work_in_flight_is_bounded_and_a_failure_cancels_it(end, error):
    executor = Stalled(end)
    with pytest.raises(error):
        perft(Board(), 11, executor=executor)
    assert len(executor.futures) == executors._FIRST_IN_FLIGHT
    assert all(future.cancelled() for future in executor.futures[1:])


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_the_parts_on_a_pools_threads(monkeypatch, threads):
    def interrupt(*_):
        while not workers._stops:
            time.sleep(0.001)
        raise KeyboardInterrupt

    monkeypatch.setattr(local, "first_task_depth", lambda _: 99)  # No part could ever end.
    monkeypatch.setattr(executors, "_next", interrupt)
    with pytest.raises(KeyboardInterrupt), ThreadPoolExecutor(1) as pool:
        perft(Board(), 18, executor=pool, threads=threads)
    assert not workers._stops  # And the pool has shut down, which waits for its running part.


def test_bad_options_are_refused_before_a_file_is_made(tmp_path):
    for options, error, message in [
        ({"executor": 4}, TypeError, "executor must be a concurrent.futures.Executor"),
        ({"hash_mb": -1}, ValueError, "hash_mb must be from 0"),
        ({"hash_mb": 2**30}, ValueError, "hash_mb needs 1,073,741,824 MB"),
    ]:
        with pytest.raises(error, match=message):
            perft(Board(), 2, checkpoint=tmp_path / "c", **options)
    assert not list(tmp_path.iterdir())


def test_a_part_whose_result_the_executor_garbles_is_counted_again():
    class Garbling(ThreadPoolExecutor):
        garbled = 0

        def submit(self, function, *arguments):
            if self.garbled == 3:
                return super().submit(function, *arguments)
            self.garbled += 1
            return super().submit(int, "not a result")

    with Garbling(2) as pool:
        assert perft(Board(), 4, executor=pool) == 55_080
    assert pool.garbled == 3
