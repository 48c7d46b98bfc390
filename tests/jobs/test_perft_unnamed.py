"""Perft without naming the squares, through the public API. tests/cpp has the small endings."""

import csv
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from supertris import Board, divide, perft
from supertris._backend import backend
from support import EMPTY_BOARD, REPOSITORY, native_only, played

pytestmark = native_only

PERFT_11 = 154_878_629_296

turns_the_switch = pytest.mark.skipif(
    sys.platform == "win32", reason="MinGW's C runtime keeps its own copy of the environment"
)


def goes_unnamed(board, depth):
    return backend.Counter(1, 1, True, False, None).goes_unnamed(board, depth)


@pytest.mark.parametrize("rules", ["classic", "freedom", "fractal"])
def test_it_finds_the_published_counts(rules):
    with (REPOSITORY / "docs/counting/perft-from-start.csv").open(
        encoding="utf-8", newline=""
    ) as stream:
        counts = {(row["rules"], int(row["depth"])): row["count"] for row in csv.DictReader(stream)}
    for depth in range(9, 13):
        assert goes_unnamed(Board(rules=rules), depth)
        assert perft(Board(rules=rules), depth, hash_mb=16, threads=2) == int(counts[rules, depth])


@turns_the_switch
def test_the_private_switch_leaves_a_count_to_the_kernel(monkeypatch):
    board = played("5-3")
    assert goes_unnamed(board, 10)
    by_move = divide(board, 10, hash_mb=16)
    monkeypatch.setenv("SUPERTRIS_PERFT_KERNEL_ONLY", "1")
    assert not goes_unnamed(board, 10)
    assert divide(board, 10, hash_mb=16) == by_move


def test_it_reports_progress_by_reply_and_runs_on_an_executor():
    seen = []
    with ThreadPoolExecutor(2) as pool:
        assert perft(Board(), 11, hash_mb=16, executor=pool, on_progress=seen.append) == PERFT_11
    assert len(seen) == 1 + 102  # The openings of two moves that differ by more than a symmetry.
    assert [step.nodes for step in seen] == sorted({step.nodes for step in seen})


@turns_the_switch
@pytest.mark.parametrize("kernel_first", [False, True])
def test_each_method_resumes_the_checkpoint_of_the_other(kernel_first, tmp_path, monkeypatch):
    def stop_halfway(progress):
        if progress.fraction > 0.5:
            raise InterruptedError

    options = {"hash_mb": 16, "checkpoint": tmp_path / "count"}
    monkeypatch.setenv("SUPERTRIS_PERFT_KERNEL_ONLY", str(int(kernel_first)))
    with pytest.raises(InterruptedError):
        perft(Board(), 11, on_progress=stop_halfway, **options)
    monkeypatch.setenv("SUPERTRIS_PERFT_KERNEL_ONLY", str(int(not kernel_first)))
    seen = []
    assert perft(Board(), 11, on_progress=seen.append, **options) == PERFT_11
    assert PERFT_11 / 4 < seen[0].nodes < PERFT_11


def test_a_count_past_64_bits_is_exact():
    """Three tied boards give many free moves, and block every line of squares."""
    squares = ["xoxoxxoxo" if square % 4 == 0 else EMPTY_BOARD for square in range(9)]
    board = Board("/".join(squares) + " x -", "playable")
    counter = backend.Counter(1, 64, True, True, None)
    parts = []
    for move in board.legal_moves():
        board.push(move)
        parts.append(counter.count(board, 14))
        board.pop()
    assert max(parts) < 2**64 < sum(parts) == counter.count(board, 15)
