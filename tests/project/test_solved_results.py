"""The published winners are the same in the manual and the CSV file, and are proved again."""

import csv
import re

import pytest

import supertris as st
from support import IS_NATIVE, REPOSITORY, native_only, played

DOCS = REPOSITORY / "docs" / "counting"
ROWS = list(csv.DictReader((DOCS / "solved-from-start.csv").read_text("utf-8").splitlines()))
SUDOKU_3 = list(csv.DictReader((DOCS / "sudoku-3.csv").read_text("utf-8").splitlines()))
CHEAP = ["sudoku=1", "freedom+sudoku=1", *(["sudoku=2", "freedom+sudoku=2"] if IS_NATIVE else [])]


def test_the_manual_has_the_files_rows_for_every_different_first_move():
    lines = (DOCS / "results.md").read_text("utf-8").splitlines()
    firsts = {row["first move"] for row in ROWS} - {""}
    assert len({played(move).canonical_key for move in firsts}) == len(firsts) == 15
    for move in firsts:
        rows = [row for row in ROWS if row["first move"] == move]
        cells = [f"{row['winner'].upper()} wins with {row['winning reply']}" for row in rows]
        assert any(line.startswith(f"| {move} | {' | '.join(cells)} |") for line in lines)


@pytest.mark.parametrize("rules", CHEAP)
def test_the_cheap_results_are_proved_and_verified(rules, tmp_path):
    rows = [row for row in ROWS if row["rules"] == rules]
    assert len(rows) == 16
    for row in rows if IS_NATIVE and "sudoku=1" in rules else rows[::5]:
        board = played(f"{row['first move']} {row['winning reply']}", rules)
        st.solve(board, proof=tmp_path / "p")
        strategy = st.Strategy.load(tmp_path / "p")
        strategy.verify()
        assert strategy.winner == row["winner"], row


def test_every_reply_is_listed_for_the_first_moves_that_lose_under_sudoku_3():
    section = (DOCS / "results.md").read_text("utf-8").partition("### `sudoku=3`")[2]
    openings = re.findall(r"^\| (\d-\d) \| (\d-\d) \|", section, re.MULTILINE)
    assert openings
    listed = {played(row["moves"], "sudoku=3").canonical_key for row in SUDOKU_3}
    for opening in map(" ".join, openings):
        for reply in played(opening, "sudoku=3").legal_moves():
            assert played(f"{opening} {reply}", "sudoku=3").canonical_key in listed


@native_only
def test_the_cheapest_results_under_sudoku_3_are_proved_again():
    for row in sorted(SUDOKU_3, key=lambda row: int(row["nodes"]))[:3]:
        board = played(f"{row['moves']} {row['winning reply']}", "sudoku=3")
        assert st.solve(board, nodes=5_000_000).winner == "o", row
