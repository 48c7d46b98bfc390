import sys
from typing import NamedTuple

import pytest

from supertris._apps.cli import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    def is_refusal(self, cause):
        one_message = self.err.count("Error: ") == 1 and cause in self.err
        return self.status == 2 and not self.out and one_message


@pytest.fixture
def run(monkeypatch, capsys):
    """Runs the command in this process, which is far quicker than starting one."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["supertris", *map(str, arguments)])
        monkeypatch.setattr(sys, "excepthook", sys.excepthook)  # Typer replaces it.
        with pytest.raises(SystemExit) as stopped:
            main()
        return Ran(stopped.value.code, *capsys.readouterr())

    return run
