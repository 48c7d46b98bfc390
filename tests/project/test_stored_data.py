"""The second promise: what any version has stored, every later one opens."""

import pickle
import shutil

import numpy as np
import pytest
from numpy.lib import NumpyVersion

import supertris as st
from stored_samples import (
    BOARDS,
    CHECKPOINT_DEPTH,
    CHECKPOINTED,
    ENVIRONMENTS,
    PICKLED,
    PROVED,
    RECORDED,
    STORED,
)


def meaning(value):
    """All that a value holds, some of which `==` leaves out."""
    if isinstance(value, list):
        return [meaning(item) for item in value]
    if isinstance(value, st.Board):
        history = value.history
        return value.copy(), history, [(value.pop(), value.position()) for _ in history]
    if isinstance(value, st.Batch):
        games = range(len(value))
        now = [(value.board(game), value.final_board(game)) for game in games]
        value.reset()
        return now, [value.board(game) for game in games]
    if isinstance(value, st.Engine | st.SearchResult):
        return repr(value)
    return type(value), value.args if isinstance(value, Exception) else value


def every(pattern, but=()):
    paths = [path for path in sorted(STORED.glob(f"*/{pattern}")) if path.stem not in but]
    return pytest.mark.parametrize(
        "path", paths, ids=lambda path: f"{path.parent.name}/{path.stem}"
    )


@every("*.pickle", but=ENVIRONMENTS)
def test_pickles(path):
    assert meaning(pickle.loads(path.read_bytes())) == meaning(PICKLED[path.stem]())


@every("env-*.pickle")
@pytest.mark.skipif(NumpyVersion(np.__version__) < "1.26.1", reason="the arrays are NumPy 2's")
def test_environments_play_on(path):
    pytest.importorskip("supertris.envs", exc_type=ImportError)
    env = pickle.loads(path.read_bytes())
    assert env.board.rules == ENVIRONMENTS[path.stem]().board.rules
    first, _ = env.board.history  # A seed's reply may differ between versions.
    assert str(first) == "5-5"
    move = env.board.legal_moves()[0]
    stepped = env.step(move.index)
    assert env.board.history[2] == move
    planes = stepped[0] if stepped else env.observe(env.agent_selection)["observation"]
    assert (planes == st.Batch.from_boards([env.board]).observation()[0]).all()


@every("*.json")
def test_json(path):
    assert meaning(st.Board.from_json(path.read_bytes())) == meaning(BOARDS[path.stem]())


@every("*.pgn")
def test_records(path):
    for read, sample in zip(st.records.read(path), RECORDED[path.stem](), strict=True):
        assert sample.tags.items() <= read.tags.items()  # Writing adds those that the board needs.
        assert (read.result, read.comments) == (sample.result, sample.comments)
        assert (read.annotations, read.variations) == (sample.annotations, sample.variations)
        assert (read.marks, meaning(read.board)) == (sample.marks, meaning(sample.board))


@every("*.checkpoint")
def test_checkpoints_resume(path, tmp_path):
    board, seen = CHECKPOINTED[path.stem](), []
    copy = shutil.copy(path, tmp_path)
    nodes = st.perft(board, CHECKPOINT_DEPTH, checkpoint=copy, on_progress=seen.append)
    assert nodes == st.perft(board, CHECKPOINT_DEPTH)
    assert 0 < seen[0].nodes < nodes


@every("*.proof")
def test_proofs_verify(path):
    strategy = st.Strategy.load(path)
    strategy.verify()
    assert strategy.winner == PROVED[path.stem][1]


@every("*.parts")
def test_checkpoints_of_proofs_resume(path, tmp_path):
    (make, winner), seen = PROVED[path.stem], []
    solution = st.solve(make(), checkpoint=shutil.copy(path, tmp_path), on_progress=seen.append)
    assert solution.winner == winner
    assert 0 < seen[0].nodes < solution.nodes


def test_this_version_has_stored_every_sample():
    kinds = {
        ".pickle": PICKLED | ENVIRONMENTS,
        ".json": BOARDS,
        ".pgn": RECORDED,
        ".checkpoint": CHECKPOINTED,
        ".proof": PROVED,
    }
    wanted = {name + suffix for suffix, samples in kinds.items() for name in samples}
    found = {path.name for path in (STORED / st.__version__).glob("*")}
    assert wanted <= found, "run: python tests/stored_samples.py"
