"""`stop=`, and searches under asyncio."""

import asyncio
import math
import threading
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait

import pytest

import supertris as st
from support import PROMPTLY, played, random_game

START = st.Board()


def on_an_executor(stop):
    with ThreadPoolExecutor(1) as pool:
        st.perft(START, 20, executor=pool, stop=stop)


CANCELLED = {
    "perft": lambda stop: st.perft(START, 20, stop=stop),
    "perft on threads": lambda stop: st.perft(START, 20, threads=2, hash_mb=1, stop=stop),
    "perft in parts": lambda stop: st.perft(START, 14, on_progress=id, stop=stop),
    "perft on an executor": on_an_executor,
    "divide": lambda stop: st.divide(START, 20, stop=stop),
    "count_positions": lambda stop: st.count_positions(START, 14, threads=2, stop=stop),
    "playouts": lambda stop: st.playouts(START, 10**13, stop=stop),
    "playouts in parts": lambda stop: st.playouts(START, 10**13, on_progress=id, stop=stop),
    "forced_wins": lambda stop: st.forced_wins(START, 60, stop=stop),
    "search_many": lambda stop: st.search_many([START] * 3, nodes=10**13, threads=2, stop=stop),
    "review": lambda stop: st.review(played("5-5 5-1"), time=3600, stop=stop),
}


def stopped(job, is_set_first):
    """Runs the job on a thread that no signal reaches, and sets its event from this one."""
    stop = threading.Event()
    if is_set_first:
        stop.set()
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(job, stop)
        if not is_set_first:
            assert not wait([running], 0.1).done
            stop.set()
        return running.result(PROMPTLY)


before_or_during = pytest.mark.parametrize("is_set_first", [True, False], ids=["before", "during"])


@before_or_during
@pytest.mark.parametrize("job", CANCELLED)
def test_a_job_with_no_partial_answer_is_cancelled(job, is_set_first):
    with pytest.raises(CancelledError, match="stopped"):
        stopped(CANCELLED[job], is_set_first)


@before_or_during
def test_a_search_gives_its_best_move_and_a_proof_none(is_set_first):
    found = stopped(lambda stop: st.search(START, time=math.inf, stop=stop), is_set_first)
    assert START.is_legal(found.move)
    assert stopped(lambda stop: st.solve(START, hash_mb=1, stop=stop), is_set_first) is None


def test_an_event_that_is_never_set_changes_nothing():
    stop, board = threading.Event(), random_game("classic", 1, 20)
    assert st.perft(board, 3, stop=stop) == st.perft(board, 3)
    assert st.search(board, nodes=500, seed=1, stop=stop) == st.search(board, nodes=500, seed=1)
    assert st.playouts(board, 9, seed=1, stop=stop) == st.playouts(board, 9, seed=1)


@pytest.mark.parametrize(
    "job",
    [*CANCELLED.values(), lambda s: st.search(START, stop=s), lambda s: st.solve(START, stop=s)],
)
@pytest.mark.parametrize("stop", [True, threading.Event])
def test_stop_must_be_an_event(job, stop):
    with pytest.raises(TypeError, match=r"stop must be a threading\.Event"):
        job(stop)


def test_an_awaited_search_is_the_same_search_and_reports_on_the_loop():
    threads = []

    def note(_):
        threads.append(threading.current_thread())

    found = asyncio.run(st.Engine(seed=1).search_async(START, depth=2, on_progress=note))
    assert found == st.Engine(seed=1).search(START, depth=2)
    assert threads == [threading.current_thread()] * 2


def test_cancelling_the_task_stops_the_search_and_frees_the_engine():
    engine, stop = st.Engine(), threading.Event()

    async def main():
        for seconds in (0, 0.05):
            task = asyncio.create_task(engine.search_async(START, time=math.inf, stop=stop))
            await asyncio.sleep(seconds)
            task.cancel()
            with pytest.raises(asyncio.CancelledError):
                await task
            assert engine.search(START, depth=1).move

    asyncio.run(main())
    assert not stop.is_set()


def test_an_awaited_search_raises_what_a_blocking_one_would():
    engine = st.Engine()
    with pytest.raises(ValueError, match="depth must be"):
        asyncio.run(engine.search_async(START, depth=0))
    with pytest.raises(ZeroDivisionError):
        asyncio.run(engine.search_async(START, time=math.inf, on_progress=lambda _: 1 / 0))
    assert engine.search(START, depth=1).move
