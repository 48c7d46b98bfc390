import gzip
import json
from pathlib import Path

import pytest

from supertris import Board
from support import saved_text


def case(counts=(81, 720), **fields):
    fields = {"position": Board().position(), "counts": counts, **fields}
    return json.dumps(fields, ensure_ascii=False)


@pytest.fixture
def check(run, tmp_path):
    def check(content, *options):
        path = tmp_path / "suite.jsonl"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return run("perft", "--suite", path, *options)

    return check


@pytest.mark.parametrize("name", ["tests/data/perft.jsonl", "docs/perft-from-start.jsonl"])
def test_our_own_suites_pass(run, name):
    suite = Path(__file__).parents[3] / name
    status, out, _ = run("perft", "--suite", suite, "--max-nodes", 100)
    assert status == 0
    assert ": 0 wrong" in out


def test_a_position_may_be_in_any_form_and_the_file_packed(check):
    fen = saved_text("suite-fen.jsonl").read_text()
    suite = fen + case([8, 72], position="#v=1&moves=55")
    assert check(gzip.compress(suite.encode())).out.startswith("4 counts checked in 2 positions: 0")
    assert check(case(position="#v=1", rules="ultra")).is_refusal("own rules are classic")
    assert check(Board().position()).is_refusal("reads as a position, with no counts")


def test_a_mismatch_exits_1_and_names_its_line_and_first_depth(check):
    suite = f"{case([81, 721, 1])}\n\n{case()}\n{case([80])}"
    status, out, _ = check(suite)
    assert status == 1
    assert out.splitlines()[:2] == [
        "line 1, depth 2: the suite has 721, the count is 720",
        "line 4, depth 1: the suite has 80, the count is 81",
    ]
    status, out, _ = check(suite, "--json")
    assert status == 1
    assert json.loads(out)["mismatches"][1] == {"line": 4, "depth": 1, "expected": 80, "nodes": 81}


def test_max_nodes_stops_at_the_first_larger_count(check):
    fields = json.loads(check(case([81, 720, 10**9, 0]), "--max-nodes", 720, "--json").out)
    assert (fields["checked"], fields["skipped"], fields["mismatches"]) == (2, 2, [])
    assert check(case(), "--max-nodes", 80).is_refusal("no count to check")


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_files_read_alike_however_they_were_saved(check, encoding, line_end):
    lines = ["# a title", case(name="café"), " \t", case(["81", 720.0]), case(rules="é€")]
    good = check(line_end.join(lines[:-1]).encode(encoding))
    assert good.out.startswith("4 counts checked in 2 positions: 0 wrong")
    assert check(line_end.join(lines).encode(encoding)).is_refusal("line 5: unknown rule 'é€'")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{", "one JSON object"),
        ("[81]", "one JSON object"),
        pytest.param("[" * 100_000, "one JSON object", id="deep"),
        pytest.param(" " * 2_000_001, "at most 2,000,000 characters", id="long"),
        pytest.param("1" * 5000, "at most 1,000 digits", id="huge"),
        pytest.param(case(["1" * 5000]), "at most 1,000 digits", id="huge text"),
        (case([]), "list of 1 to 255"),
        (case([-1]), "whole number"),
        (case([True]), "whole number"),
        (case([81.5]), "whole number"),
        (case(position=None), "must be text"),
        (case(Counts=[1]), "given twice"),
    ],
)
def test_a_bad_line_is_named(check, line, cause):
    ran = check(f"{case()}\n{line}\n")
    assert ran.is_refusal(cause)
    assert "suite.jsonl: line 2: " in ran.err


@pytest.mark.parametrize("content", [b"", b"\n\n", b"\xef\xbb\xbf", b"\xff\xfe"])
def test_an_empty_suite_is_refused(check, content):
    assert check(content).is_refusal("the suite is empty")


def test_truncated_utf16_is_refused(check):
    assert check(case().encode("utf-16")[:-1]).is_refusal("damaged utf-16")
