"""The training code's own arithmetic. `.ci/run` also runs two tiny rounds of each command."""

import shutil
import subprocess

import numpy as np
import pytest

import supertris as st
from support import REPOSITORY, native_only

pytestmark = native_only  # Only that backend has the networks.

NETWORK = REPOSITORY / "cpp/src/search/network.bin"
SAMPLE = np.dtype(
    [("words", "u4", (2, 13)), ("flags", "u1"), ("target", "u1"), ("score", "f4")], align=True
)
ALWAYS = 64  # The rule flag that every position has.


@pytest.fixture
def torch(monkeypatch):
    monkeypatch.syspath_prepend(REPOSITORY)
    return pytest.importorskip("torch", reason="training needs the train extra")


@pytest.fixture(scope="module")
def gradient_library(tmp_path_factory):
    pytest.importorskip("torch", reason="training needs the train extra")
    if not shutil.which("g++"):
        pytest.skip("training needs GCC or Clang")
    library = tmp_path_factory.mktemp("gradient") / "gradient.so"
    flags = ["-std=c++20", "-O1", "-shared", "-fPIC", "-Wno-psabi", "-Icpp/src", "-Icpp/include"]
    subprocess.run(["g++", *flags, "train/gradient.cpp", "-o", library], cwd=REPOSITORY, check=True)
    return library


@pytest.fixture
def learner(torch, gradient_library):
    from train.fit import Learner

    return Learner(gradient_library)


def random_samples(count):
    random = np.random.default_rng(1)
    samples = np.zeros(count, SAMPLE)
    samples["words"] = random.choice([0, 0, 0, 0, 1, 0o421, 5 << 9, 9 << 18], (count, 2, 13))
    samples["flags"] = ALWAYS | random.integers(ALWAYS, size=count)
    samples["target"] = random.integers(10, size=count)
    samples["score"] = np.where(samples["words"][:, 0, 4] == 0, 0.5, -0.5)
    return samples


def test_the_gradient_is_the_slope_of_the_error(torch, learner):
    from train.model import random_model

    torch.manual_seed(1)
    model, samples = random_model(), random_samples(500)
    _, gradients = learner.measure(model, samples)
    for (name, part), gradient in zip(model.items(), gradients, strict=True):
        step = 0.001 * (gradient / gradient.norm()).view(part.shape)
        part.weights += step
        above, _ = learner.measure(model, samples)
        part.weights -= 2 * step
        below, _ = learner.measure(model, samples)
        part.weights += step
        assert (above - below) / 0.002 == pytest.approx(float(gradient.norm()), rel=0.03), name


def test_fitting_lowers_the_error_and_keeps_the_symmetry(torch, learner):
    from train.model import random_model

    torch.manual_seed(1)
    model, samples = random_model(), random_samples(500)
    before, _ = learner.measure(model, samples)
    learner.fit(model, samples, shown=0, rate=0.02, seed=1)
    assert learner.measure(model, samples)[0] < before / 2
    for part in model.values():
        torch.testing.assert_close(part.averaged(part.weights), part.weights)


def test_the_shipped_file_is_written_as_it_is_read(torch):
    from train.network_file import experts_in, quantised

    shipped = NETWORK.read_bytes()
    assert quantised(experts_in(shipped)) == shipped


@pytest.mark.parametrize(
    ("expert", "rules", "flags"),
    [("general", "majority", 1), ("sudoku", "sudoku", 4), ("playable", "playable+wild", 48)],
)
def test_a_shipped_expert_read_back_scores_as_the_engine_does(learner, expert, rules, flags):
    from train.network_file import experts_in

    model = experts_in(NETWORK.read_bytes())[expert]
    for line in st.search(st.Board(rules=rules), depth=1, lines=81).lines:
        board, cell = line.move.path
        sample = np.zeros(1, SAMPLE)
        sample["words"][0, 1, board] = 1 << cell  # O is to move, and sees only X's mark.
        sample["flags"], sample["target"], sample["score"] = ALWAYS | flags, cell, -line.score
        assert learner.measure(model, sample)[0] < 0.01**2


def test_all_weights_that_ship_fit_in_two_megabytes():
    sizes = {path.name: path.stat().st_size for path in (REPOSITORY / "cpp/src").rglob("*.bin")}
    assert set(sizes) == {"network.bin", "flat_clues.bin", "sudoku_clues.bin"}
    assert sum(sizes.values()) < 2_000_000


def test_no_exported_guide_can_overflow_the_solvers_sums(torch):
    from train.guide.model import Model

    clues, rows, units = 34, 5, 32
    model = Model(clues, rows, heads=2)
    with torch.no_grad():
        model.rows.fill_(1e3)
        model.heads.weight.fill_(1e3)
    numbers = np.frombuffer(model.quantised().partition(b"\n")[2], "<i2").astype(np.int64)
    hidden = clues * numbers[:units]
    assert 2**14 < hidden.max() < 2**15
    assert 2**30 < hidden @ numbers[rows * units :][:units] < 2**31
