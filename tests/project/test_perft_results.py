"""The published counts are the same in the manual, the CSV file and the suite."""

import csv
import json

from support import REPOSITORY

DOCS = REPOSITORY / "docs"


def test_the_three_forms_agree():
    with (DOCS / "counting/perft-from-start.csv").open(encoding="utf-8", newline="") as stream:
        rows = [
            (row["rules"], int(row["depth"]), int(row["count"])) for row in csv.DictReader(stream)
        ]
    suite = (DOCS / "perft-from-start.jsonl").read_text(encoding="utf-8").splitlines()
    assert rows == [
        (case["rules"], depth, int(count))
        for case in map(json.loads, suite)
        for depth, count in enumerate(case["counts"], 1)
    ]
    words = (DOCS / "counting/results.md").read_text(encoding="utf-8").split()
    assert {f"{count:,}" for _, _, count in rows} <= set(words)
