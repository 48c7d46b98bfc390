"""Checkpoints: resuming, refusing and surviving damage."""

import os
import random
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256

import pytest

from supertris import Board, divide, perft
from supertris._jobs.perft import local, parts, tally
from support import deep_game, every_rule_combination, random_game, run_python

PERFT_4 = 55_080
HEADER = f"supertris perft checkpoint 1; depth 4; rules classic; position {Board().position()}\n"


class StoppedError(Exception):
    pass


def interrupt(path, steps, board=None, depth=4, **options):
    """Stops a count after so many parts, and gives its last report."""
    seen = []

    def watch(progress):
        seen.append(progress)
        if len(seen) > steps:
            raise StoppedError

    with pytest.raises(StoppedError):
        perft(board or Board(), depth, checkpoint=path, on_progress=watch, **options)
    return seen[-1]


def line(fact):
    return f"{fact} {sha256((HEADER + fact).encode()).hexdigest()[:16]}\n"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "count.txt"


@pytest.fixture
def tiny_parts(monkeypatch):
    """As in a very long count, every part is too slow and is split again."""
    monkeypatch.setattr(local, "first_task_depth", lambda _: 2)
    monkeypatch.setattr(tally, "_QUICK_SECONDS", 0)


@pytest.mark.parametrize("before", [0, 1])
@pytest.mark.parametrize("after", [0, 1])
def test_a_count_resumes_where_it_stopped_with_other_options(path, tiny_parts, before, after):
    last = interrupt(path, 30, hash_mb=before)
    seen = []
    options = {"hash_mb": after, "threads": 2, "on_progress": seen.append}
    assert perft(Board(), 4, checkpoint=path, **options) == PERFT_4
    # Without a table, the mirror images of a half-counted part start afresh.
    assert seen[0].nodes >= last.nodes / (8 if before > after else 1) > 0
    if before == after:
        assert (seen[0].nodes, seen[0].fraction) == (last.nodes, pytest.approx(last.fraction))


def test_a_finished_file_answers_at_once_and_stays_as_it_is(path, monkeypatch):
    assert perft(Board(), 4, checkpoint=path, hash_mb=1) == PERFT_4
    expected, saved = divide(Board(), 4), path.read_bytes()
    monkeypatch.setattr(local, "timed_count", None)
    assert divide(Board(), 4, checkpoint=str(path)) == expected
    assert path.read_bytes() == saved


@every_rule_combination
def test_merged_and_resumed_parts_divide_rightly(path, rules, tiny_parts):
    board = random_game(rules, seed=1, plies=12)
    interrupt(path, 2, board, 3, hash_mb=1)
    assert divide(board, 3, checkpoint=path, hash_mb=1) == divide(board, 3)


def test_level_255_and_the_shallowest_counts(tmp_path):
    for name, (board, depth) in enumerate([(deep_game(), 2), (Board(), 0), (Board(), 1)] * 2):
        assert perft(board, depth, checkpoint=tmp_path / str(name % 3)) == perft(board, depth)


def test_mirrored_parts_are_counted_once():
    firsts = [(move,) for move in Board().legal_moves()]
    assert len(parts.group_equivalents(Board(), firsts)) == 15
    assert divide(Board(), 3, hash_mb=1) == divide(Board(), 3)


def test_the_split_may_change_between_runs(path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(parts, "_SPLIT_WHILE", ((500, 1),))
        last = interrupt(path, 20)
    assert interrupt(path, 0).nodes == last.nodes
    last = interrupt(path, 5)
    monkeypatch.setattr(parts, "_SPLIT_WHILE", ((500, 1),))
    assert interrupt(path, 0).nodes == last.nodes
    assert perft(Board(), 4, checkpoint=path) == PERFT_4


def test_version_1_is_read_and_believed(path):
    true = divide(Board(), 4)[Board().legal_moves()[0]]
    path.write_text(HEADER + line(f"1-1 = {true + 1}"))
    assert perft(Board(), 4, checkpoint=path) == PERFT_4 + 1
    path.write_text(HEADER + line("1-1 = 1") + line("1-1 = 2"))
    with pytest.raises(ValueError, match="recorded as both 1 and 2"):
        perft(Board(), 4, checkpoint=path)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEADER.replace("depth 4", "depth 5"), "another count: depth 5"),
        (HEADER.replace("classic", "freedom"), "another count: depth 4 under freedom"),
        (HEADER.replace(" x ", " o "), "from another position"),
        (HEADER.replace("checkpoint 1", "checkpoint 2"), "version 2; upgrade"),
        (HEADER.replace("/", "", 1), "first line is damaged"),
        ("my notes\n", "not a perft checkpoint"),
    ],
)
def test_any_other_file_is_refused_untouched(path, text, cause):
    path.write_text(text)
    with pytest.raises(ValueError, match=f"count.txt: .*{cause}"):
        perft(Board(), 4, checkpoint=path)
    assert path.read_text() == text


def test_bad_paths(tmp_path):
    for path, error in [(3, TypeError), ("", ValueError), (tmp_path, ValueError)]:
        with pytest.raises(error, match="checkpoint"):
            perft(Board(), 1, checkpoint=path)
    with pytest.raises(FileNotFoundError):
        perft(Board(), 1, checkpoint=tmp_path / "missing" / "count.txt")


def test_damage_never_gives_a_wrong_number(path):
    perft(Board(), 2, checkpoint=path)
    whole, chance, answered = path.read_bytes(), random.Random(1), 0
    for _ in range(40):
        a, b = sorted(chance.sample(range(len(whole)), 2))
        lines = whole.splitlines(keepends=True)
        for damaged in (
            whole[:a],
            whole[:a] + bytes([whole[a] ^ 1 << chance.randrange(8)]) + whole[a + 1 :],
            whole[:a] + whole[b:],
            whole[:b] + whole[a:],
            whole[:a] + whole[b:] + whole[a:b],
            lines[0] + b"".join(chance.choices(lines, k=90)),
        ):
            path.write_bytes(damaged)
            try:
                nodes = perft(Board(), 2, checkpoint=path)
            except ValueError:
                assert not damaged.startswith(lines[0])
                assert path.read_bytes() == damaged
            else:
                assert nodes == 720
                answered += 1
    assert answered > 200


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_goes_on(path, encoding):
    interrupt(path, 3)
    path.write_text(path.read_text(), encoding, newline="\r\n")
    last = interrupt(path, 3)
    assert last.fraction == pytest.approx(6 / 81)
    assert interrupt(path, 0).nodes == last.nodes


def test_two_counts_may_share_a_file(path):
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(lambda _: perft(Board(), 4, checkpoint=path), "ab")) == [PERFT_4] * 2
    assert interrupt(path, 0).nodes == PERFT_4


@pytest.mark.skipif(os.name != "posix", reason="needs signals and resource limits")
@pytest.mark.parametrize(
    ("setup", "watch", "complaint"),
    [
        ("", "p.fraction > 0.5 and os.kill(os.getpid(), 9)", ""),
        ("resource.setrlimit(resource.RLIMIT_FSIZE, (1500, 1500))", "0", "count.txt"),
    ],
    ids=["kill -9", "full disk"],
)
def test_a_process_that_dies_keeps_its_parts(path, setup, watch, complaint):
    child = run_python(
        f"import os, resource, supertris as st\n{setup}\n"
        f"st.perft(st.Board(), 4, checkpoint={str(path)!r}, on_progress=lambda p: {watch})",
        SUPERTRIS_BACKEND="python",
    )
    assert child.returncode
    assert complaint in child.stderr
    assert 0.5 < interrupt(path, 0).fraction < 0.7
    assert perft(Board(), 4, checkpoint=path) == PERFT_4


def test_a_count_too_long_to_finish_still_saves_parts(path):
    assert interrupt(path, 3, depth=20).nodes == interrupt(path, 0, depth=20).nodes > 0
