"""`show --png`."""

import sys

import pytest

from supertris._apps.cli import main
from support import played


@pytest.mark.parametrize("source", [["--moves", "5-3"], ["game.txt"]])
def test_the_picture_goes_to_standard_output(source, tmp_path, monkeypatch, capsysbinary):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.txt").write_text("5-3 *")
    monkeypatch.setattr(sys, "argv", ["supertris", "show", "--png", "--counts", *source])
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)  # Typer replaces it.
    with pytest.raises(SystemExit, match="0"):
        main()
    assert capsysbinary.readouterr() == (played("5-3").png(counts=True), b"")


def test_refusals(run, tmp_path, monkeypatch):
    (tmp_path / "games.txt").write_text("5-3 *\n5-5 *")
    assert run("show", "--png", tmp_path / "games.txt").is_refusal("--png draws one game")
    assert run("show", "--png", "--svg").is_refusal("--png cannot be used with --svg")
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    monkeypatch.delitem(sys.modules, "supertris._render.png", raising=False)
    assert run("show", "--png").is_refusal('pip install ".[png]"')
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert run("show", "--png").is_refusal("send it to a file")
