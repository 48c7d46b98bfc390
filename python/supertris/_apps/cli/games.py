"""The games of a record file, for the commands that take one."""

from collections.abc import Iterator

import typer

from supertris import Rules
from supertris._apps.cli.files import open_input
from supertris._base.limits import MAX_GAME_TEXT
from supertris._base.text_files import decoded_blocks
from supertris.records._reader import read_games
from supertris.records._record import Record, RecordError

_LONGEST_SHOWN = 200


def numbered_games(path: str, rules: Rules, *, skip_bad: bool) -> Iterator[tuple[int, Record]]:
    """Each game with its number in the file. A file with no good game is refused."""
    number, skipped = 0, 0

    def report(error: RecordError) -> None:
        nonlocal number, skipped
        number, skipped = error.game, skipped + 1
        typer.echo(f"Skipped {'standard input' if path == '-' else path}: {error}", err=True)

    with open_input(path) as stream:
        blocks = decoded_blocks(stream, MAX_GAME_TEXT)
        for record in read_games(blocks, None, rules, report if skip_bad else None):
            number += 1
            yield number, record
        if number == skipped:
            raise ValueError("every game is bad" if skipped else "there is no game in it")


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
