"""The training code's own arithmetic. `.ci/run` also runs two tiny rounds of each command."""

import numpy as np
import pytest

from support import REPOSITORY, native_only

pytestmark = native_only  # No backend is involved, so once is enough.


@pytest.fixture
def torch(monkeypatch):
    monkeypatch.syspath_prepend(REPOSITORY)
    return pytest.importorskip("torch", reason="training needs the train extra")


def test_the_hand_written_gradient_equals_pytorchs(torch):
    from train import model, samples

    random = np.random.default_rng(1)
    positions = np.zeros(50, samples._SAMPLE)
    bits = random.random((50, 768)) < 0.07
    positions["features"] = np.packbits(bits, axis=1, bitorder="little")
    targets = positions["target"] = random.integers(10, size=50)
    flags = positions["flags"] = random.integers(16, size=50)
    dense = torch.tensor(np.hstack([bits, np.eye(10)[targets], np.eye(16)[flags]])).float()
    torch.manual_seed(1)
    rows = (0.1 * torch.randn(794, 512)).requires_grad_()
    heads = torch.randn(160, 512).requires_grad_()

    expected = ((dense @ rows).clamp(0, 1).square() * heads[10 * flags + targets]).sum(dim=1)
    actual = model._Layers.apply(rows, heads, samples._batch(positions))
    torch.testing.assert_close(actual, expected, atol=1e-3, rtol=1e-3)
    torch.testing.assert_close(
        torch.autograd.grad(actual.sin().sum(), (rows, heads)),
        torch.autograd.grad(expected.sin().sum(), (rows, heads)),
        atol=1e-2,
        rtol=1e-2,
    )


def test_an_exported_model_has_the_shipped_files_shape(torch):
    from train.export import quantised
    from train.model import Model

    shipped = (REPOSITORY / "cpp/src/search/network.bin").read_bytes()
    exported = quantised(Model(256))
    assert (exported[:16], len(exported)) == (shipped[:16], len(shipped))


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


def test_a_widened_model_gives_the_same_scores(torch):
    from train import samples
    from train.model import Model

    positions = np.zeros(20, samples._SAMPLE)
    positions["features"] = np.random.default_rng(1).choice([0, 0, 0, 1, 16], (20, 96))
    batch, narrow = samples._batch(positions), Model(256)
    torch.testing.assert_close(narrow.widened(512)(batch), narrow(batch))
