import errno
import json
import sys
from types import SimpleNamespace

import pytest

import supertris
from supertris import Board
from supertris._apps.cli import errors


def test_version_names_the_backend_and_instruction_set(run):
    status, out, _ = run("--version")
    assert status == 0
    assert out.startswith(f"supertris {supertris.__version__} ({supertris.BACKEND} backend")
    assert supertris.BACKEND == "python" or supertris.ISA in out


@pytest.mark.parametrize("options", [[], ["--no-bulk"], ["--threads", 2]])
def test_perft_prints_the_bare_count_and_one_line_about_it(run, options):
    status, out, err = run("perft", 3, *options)
    assert (status, out) == (0, "6336\n")
    assert err.startswith("perft 3 = 6,336 in ")
    assert err.count("\n") == 1
    assert supertris.BACKEND in err


def test_divide_prints_a_line_a_move(run):
    lines = run("perft", 2, "--divide").out.splitlines()
    assert len(lines) == 81
    assert lines[:2] == ["1-1: 8", "1-2: 9"]


def test_perft_as_json(run):
    _, out, err = run("perft", 2, "--divide", "--json", "--moves", "5-3")
    fields = json.loads(out)
    assert (fields["nodes"], fields["divide"]["3-5"], err) == (79, 8, "")
    assert (fields["backend"], fields["isa"]) == (supertris.BACKEND, supertris.ISA)
    assert fields["seconds"] > 0


def test_show_draws_the_position_after_the_moves(run):
    start = Board(rules="fractal+sudoku", first="o")
    options = ["--rules", start.rules, "--position", start.position(), "--moves", "5-3, 3-5"]
    board = Board(start.position(), start.rules)
    board.push("5-3")
    board.push("3-5")
    for flags, text in [
        ([], str(board)),
        (["--counts"], board.diagram(counts=True)),
        (["--svg", "--counts"], board.svg(counts=True)),
        (["--json"], board.to_json()),
    ]:
        assert run("show", *options, *flags) == (0, text.rstrip("\n") + "\n", "")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("perft", "give a depth"),
        ("perft -1", "negative"),
        ("perft 256", "depth must be from 0 to 255"),
        ("perft three", "DEPTH"),
        ("perft 0 --divide", "depth must be from 1"),
        ("perft 1 --threads 0", "threads must be from 1"),
        ("perft 1 --max-nodes 9", "needs --suite"),
        ("perft 1 --suite a", "--suite cannot be used with a depth"),
        ("perft --suite a --rules ultra", "--suite cannot be used with --rules"),
        ("perft --suite missing.jsonl", "missing.jsonl: No such file"),
        ("perft 1 --rules fractl", "did you mean 'fractal'?"),
        ("show --position xox", "--position: "),
        ("show --moves 5-3,5-5", "--moves, move 2: 5-5 is illegal"),
        ("show --json --svg", "--json cannot be used with --svg"),
        ("shw", "shw"),
    ],
)
def test_bad_input_exits_2_with_its_cause(run, arguments, cause):
    assert run(*arguments.split()).is_refusal(cause)


@pytest.mark.parametrize(
    "arguments",
    [
        "show {}",
        "analyse {}",
        "play {}",
        "perft --suite {}",
        "perft 1 --checkpoint {}/file",
        "match uct uct --record {}/file",
        "match uct ugi:{}",
        "perft 1 {}",
        "perft --{}",
        "--{}",
        "{}",
    ],
)
def test_an_error_message_cannot_drive_the_terminal(run, arguments):
    ran = run(*arguments.format("\x1b]0;title\x07\x9b2J\u202e").split())
    assert ran.is_refusal("\\x1b")
    assert ran.err.replace("\n", "").isprintable()


def raising(error):
    def fail(*_, **__):
        raise error

    return fail


def test_running_out_of_memory_is_not_mistaken_for_no_proof(run, monkeypatch):
    monkeypatch.setattr(supertris, "solve", raising(MemoryError()))
    assert run("solve").is_refusal("out of memory")


def test_a_closed_pipe_as_windows_reports_it(run, monkeypatch):
    monkeypatch.setattr(supertris, "perft", raising(OSError(errno.EINVAL, "Invalid argument")))
    monkeypatch.setattr(errors, "sys", SimpleNamespace(platform="linux", stdout=sys.stdout))
    assert run("perft", 1).is_refusal("Invalid argument")
    errors.sys.platform = "win32"
    assert run("perft", 1) == (141, "", "")
