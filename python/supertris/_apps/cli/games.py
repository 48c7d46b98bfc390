"""The games of a file, for the commands that take one."""

from collections.abc import Iterator

import typer

from supertris._apps.cli.errors import located
from supertris._apps.cli.files import open_input
from supertris._apps.cli.position import rules_from
from supertris.records._contents import Kind, read_contents
from supertris.records._draft import Defaults
from supertris.records._record import Record
from supertris.records._sources import as_encoding, stream_blocks

_LONGEST_SHOWN = 200


class GameFile:
    """Each game with its number in the file. A file with no good game is refused."""

    def __init__(
        self,
        path: str,
        *,
        rules: str | None,
        notation: str | None,
        encoding: str | None,
        skip_bad: bool = False,
    ) -> None:
        self.path = path
        self._name = "standard input" if path == "-" else _shown(path)
        parsed_rules = rules_from(rules)
        with located("--notation"):
            self._defaults = Defaults.of(parsed_rules, notation)
        with located("--encoding"):
            self._encoding = as_encoding(encoding)
        self._skip_bad = skip_bad
        # Whether it is in the form that we write. That is known once it has been read.
        self.may_be_rewritten = encoding is None and self._defaults.notation.reads_our_moves

    def __iter__(self) -> Iterator[tuple[int, Record]]:
        number = skipped = 0
        with open_input(self.path) as stream:
            blocks = stream_blocks(stream, self._encoding, self._warn)
            kind, games = read_contents(blocks, self._defaults)
            self.may_be_rewritten &= kind is Kind.RECORDS
            for number, game in enumerate(games, 1):
                if isinstance(game, Record):
                    yield number, game
                elif self._skip_bad:
                    skipped += 1
                    typer.echo(f"Skipped {self._name}: {game}", err=True)
                else:
                    raise game
            if number == skipped:
                raise ValueError("every game is bad" if skipped else "there is no game in it")

    def _warn(self, message: str) -> None:
        self.may_be_rewritten = False
        typer.echo(f"Warning: {self._name}: {message}", err=True)


def heading(number: int, record: Record) -> str:
    """The game's number, its tags and any comments above its moves."""
    lines = [f"{name}: {value}" for name, value in record.tags.items()]
    titles = [line for comment in record.comments.get(0, ()) for line in comment.split("\n")]
    return "\n".join([f"Game {number}", *map(_shown, titles + lines)])


def _shown(text: str) -> str:
    """A file's text must not drive the terminal."""
    start = " ".join(text[:_LONGEST_SHOWN].split())
    printable = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in start)
    return printable + ("..." if len(text) > _LONGEST_SHOWN else "")
