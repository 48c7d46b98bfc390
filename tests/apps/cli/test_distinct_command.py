"""`supertris perft --distinct`."""

import json

import pytest


def test_it_prints_the_bare_count_and_one_line_about_it(run):
    status, out, err = run("perft", 2, "--distinct", "--symmetry", "--threads", 2, "--memory", 1)
    assert (status, out) == (0, "102\n")
    assert err.startswith("102 positions up to symmetry at depth 2 in ")


def test_it_takes_a_position_and_prints_json(run):
    fields = json.loads(run("perft", 2, "--distinct", "--moves", "5-3", "--json").out)
    assert (fields["depth"], fields["nodes"]) == (2, 79)
    assert fields["seconds"] >= 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--distinct", "give a depth"),
        ("1 --symmetry", "--symmetry needs --distinct"),
        ("1 --memory 8", "--memory needs --distinct"),
        ("1 --distinct --memory 0", "memory_mb must be from 1"),
        ("1 --distinct --hash 8", "--hash; its limit is --memory"),
        ("1 --distinct --divide", "--distinct cannot be used with --divide"),
        ("1 --distinct --no-bulk", "--distinct cannot be used with --no-bulk"),
        ("1 --distinct --checkpoint a", "--distinct cannot be used with --checkpoint"),
        ("1 --distinct --scheduler a", "--distinct cannot be used with --scheduler"),
        ("--distinct --suite a", "--distinct cannot be used with --suite"),
    ],
)
def test_flags_that_do_not_go_together_are_refused(run, arguments, cause):
    assert run("perft", *arguments.split()).is_refusal(cause)
