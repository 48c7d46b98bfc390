"""Long proofs: limits, progress, checkpoints and executors."""

import multiprocessing
import random
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import supertris as st
from endings import endings, every_setting, result_for
from supertris._jobs.parts import workers
from supertris._jobs.solve import long_proof
from support import (
    PROMPTLY,
    child_environment,
    interrupt,
    played,
    sends_signals,
    wait_for,
)

START = played("5-5", "sudoku=1")


@pytest.fixture(autouse=True)
def tiny_parts(monkeypatch):
    monkeypatch.setattr(long_proof, "_FEWEST_NODES", 2)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "proof.txt"


@pytest.fixture(params=["plain", "checkpoint", "executor"])
def way(request, path):
    with ThreadPoolExecutor(2) as pool:
        ways = {"plain": {}, "checkpoint": {"checkpoint": path}, "executor": {"executor": pool}}
        yield {"hash_mb": 1, **ways[request.param]}
    assert not workers._stops


@every_setting
def test_parts_agree_with_minimax_and_make_a_proof(tmp_path, rules, level):
    for number, ending in enumerate(endings(rules, level)[:: 4 if level < 255 else 16]):
        board, files = ending.board, {"checkpoint": tmp_path / str(number), "hash_mb": 1}
        solution = st.solve(board, **files)
        assert result_for(board.turn, solution.winner) == ending.result, board.position()
        assert ending.results[solution.move] == ending.result, board.position()
        assert st.solve(board, proof=tmp_path / "p", **files) == solution
        st.Strategy.load(tmp_path / "p").verify()


def test_each_way_reports_progress_and_writes_a_proof(way, tmp_path):
    seen = []
    solution = st.solve(START, threads=2, on_progress=seen.append, proof=tmp_path / "p", **way)
    assert solution.winner == "o"
    assert (seen[0].nodes, seen[-1].nodes) == (0, solution.nodes)
    assert [step.seconds for step in seen] == sorted(step.seconds for step in seen)
    st.Strategy.load(tmp_path / "p").verify()


def test_each_way_gives_up_at_its_limits(way):
    stop, seen = threading.Event(), []

    def stop_later(progress):
        seen.append(progress.nodes)
        if progress.nodes > seen[0]:
            stop.set()

    reports = []
    assert st.solve(st.Board(), nodes=50, on_progress=reports.append, **way) is None
    assert reports[-1].nodes > 0
    assert st.solve(st.Board(), time=0.02, **way) is None
    assert st.solve(st.Board(), stop=stop, on_progress=stop_later, **way) is None
    assert seen == sorted(seen)
    with pytest.raises(ZeroDivisionError):
        st.solve(st.Board(), on_progress=lambda so_far: 1 / (so_far.seconds < 0.05), **way)


def test_short_runs_add_up_to_a_proof(path):
    runs = 1
    while (solution := st.solve(START, nodes=20, hash_mb=1, checkpoint=path)) is None:
        runs += 1
    assert (solution.winner, runs > 1) == ("o", True)
    before = path.read_bytes()
    assert st.solve(START, nodes=1, hash_mb=1, checkpoint=path) == solution
    assert path.read_bytes() == before


def test_mirror_images_are_one_part(path):
    st.solve(START, hash_mb=1, checkpoint=path)
    parts = [line.split("=")[0].split() for line in path.read_text().splitlines()[1:]]
    assert 1 <= len({moves[0] for moves in parts if moves}) <= 2  # An edge and a corner.


def test_lines_may_be_lost_damaged_repeated_or_out_of_order(path, tmp_path):
    st.solve(START, hash_mb=1, checkpoint=path)
    header, *lines = path.read_text().splitlines()
    chance = random.Random(1)
    lines = [line.replace(" no ", " yes 1-1 ") if chance.random() < 0.2 else line for line in lines]
    path.write_text("\n".join([header, *chance.choices(lines, k=len(lines))])[:-5])
    assert st.solve(START, hash_mb=1, checkpoint=path, proof=tmp_path / "p").winner == "o"
    st.Strategy.load(tmp_path / "p").verify()


def test_another_jobs_checkpoint_is_refused_and_left_alone(path, tmp_path):
    st.solve(START, nodes=5, hash_mb=1, checkpoint=path)
    before = path.read_bytes()
    with pytest.raises(ValueError, match="another proof: under sudoku=1 rules, from this"):
        st.solve(played("5-5"), checkpoint=path)
    with pytest.raises(ValueError, match="from another position"):
        st.solve(played("5-3", "sudoku=1"), checkpoint=path)
    with pytest.raises(ValueError, match="not a perft checkpoint"):
        st.perft(START, 1, checkpoint=path)
    assert path.read_bytes() == before
    st.perft(START, 1, checkpoint=tmp_path / "count")
    with pytest.raises(ValueError, match="not a solve checkpoint"):
        st.solve(START, checkpoint=tmp_path / "count")


def test_an_untrue_checkpoint_makes_no_proof(path, tmp_path):
    start = played("5-5 5-1 1-5 5-9", "sudoku=1")
    journal = long_proof.Journal(path, "solve", start, None, print)
    journal.append(["= 0 1 no"])
    journal.close()
    with pytest.raises(ValueError, match="checkpoint is untrue"):
        st.solve(start, hash_mb=1, checkpoint=path, proof=tmp_path / "p")
    assert not (tmp_path / "p").exists()


def test_time_runs_out_while_a_proof_is_written(path, tmp_path):
    """The checkpoint claims a result that nobody can prove, so the writing never ends."""
    journal = long_proof.Journal(path, "solve", st.Board(), None, print)
    journal.append(["= 1 1 yes 5-5"])
    journal.close()
    assert st.solve(st.Board(), time=0.1, hash_mb=1, checkpoint=path, proof=tmp_path / "p") is None
    assert not (tmp_path / "p").exists()


def test_a_checkpoint_survives_kill_9(path):
    code = f"""
import time, supertris as st
from supertris._jobs.solve import long_proof
long_proof._FEWEST_NODES, examine = 2, long_proof.examine
long_proof.examine = lambda *part: time.sleep(0.02) or examine(*part)
st.solve(st.Board({START.position()!r}, "sudoku=1"), checkpoint={str(path)!r})
"""
    with subprocess.Popen([sys.executable, "-c", code], env=child_environment()) as child:
        try:
            wait_for(lambda: path.exists() and path.read_text().count("\n") > 6, 30)
        finally:
            child.kill()
    seen = []
    solution = st.solve(START, hash_mb=1, checkpoint=path, on_progress=seen.append)
    assert solution.winner == "o"
    assert 0 < seen[0].nodes < solution.nodes


def test_processes_prove_the_same(path):
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert st.solve(START, hash_mb=1, executor=pool, checkpoint=path).winner == "o"


@sends_signals
def test_ctrl_c_stops_a_proof_in_parts(path):
    line, seconds = interrupt(f"""
import supertris as st
print("started", flush=True)
try:
    st.solve(st.Board(), checkpoint={str(path)!r})
except KeyboardInterrupt:
    print("stopped", flush=True)
""")
    assert (line, seconds < PROMPTLY) == ("stopped\n", True)
