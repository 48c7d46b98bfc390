"""The game being played, and the ways to keep it."""

import os
import shlex
import subprocess
import tempfile
from itertools import count
from pathlib import Path

from supertris import Board, Move, records
from supertris._apps.terminal.players import Levels, is_plain_name, tag_for

# A longer command is hard to copy, so the game goes in a file instead.
_LONGEST_COMMAND = 1_000
_TAGS_OF_THE_BOARD = ("rules", "position", "fen", "result")


class Game:
    """`file`, if given, must hold no other game, because saving replaces it.

    `strategy` names the file of the strategy that plays, if one does.
    """

    def __init__(
        self, record: records.Record, levels: Levels, file: str | None, strategy: str | None
    ) -> None:
        self._strategy = strategy
        self._record = record
        self._file = file
        self._stamp = _stamp_of(file) if file else None
        self._is_saved = file is not None
        self.board = record.board
        self.levels = levels

    def push(self, move: Move) -> None:
        self.board.push(move)
        self._note_change()

    def undo(self) -> list[Move]:
        """Takes back a person's last move, and any reply to it."""
        earlier = self.board.copy()
        undone: list[Move] = []
        for _ in earlier.history:
            undone.insert(0, earlier.pop())
            if self.levels[earlier.turn] is None:
                break
        else:
            raise ValueError("there is no move of yours to undo")
        for ply in range(len(self.board.history), len(earlier.history), -1):
            self.board.pop()
            for notes in (self._record.comments, self._record.marks, self._record.annotations):
                notes.pop(ply, None)
            self._record.variations.pop(ply - 1, None)
        self._note_change()
        return undone

    def save(self, name: str | None = None) -> str:
        """Returns the file's name. No other file is ever replaced."""
        name = str(Path(name).expanduser()) if name else self._file or _unused_name()
        is_own = self._file is not None and Path(name).resolve() == Path(self._file).resolve()
        if Path(name).exists() and not (is_own and _stamp_of(name) == self._stamp):
            cause = "has been changed by something else" if is_own else "exists already"
            raise ValueError(f"{name} {cause}; choose another name")
        tags = self._record.tags
        for player, level in self.levels.items():
            tag = tag_for(level, tags.get(player.name))
            if tag != tags.get(player.name):  # `White` or `Black` may hold it already.
                tags[player.name] = tag
        records.write(name, self._record)
        self._file, self._stamp, self._is_saved = name, _stamp_of(name), True
        return name

    def resuming_command(self) -> str:
        """A command that resumes the game, which is saved first if it does not fit in options."""
        players = [f"--{player}={level or 'person'}" for player, level in self.levels.items()]
        if self._strategy is not None:
            players.append(f"--strategy={self._strategy}")
        if self._is_saved and self._file is not None and _stamp_of(self._file) == self._stamp:
            return _command(_as_argument(self._file), *players)
        command = _command(*players, *self._as_options())
        if len(command) <= _LONGEST_COMMAND and not self._has_notes():
            return command
        try:
            name = self.save(_unused_name())
        except OSError:  # The current folder may be read-only.
            name = self.save(str(Path(tempfile.mkdtemp(), "supertris.pgn")))
        return _command(name, *players)

    def _has_notes(self) -> bool:
        """Whether the record has tags, comments or marks that options could not carry."""
        record = self._record
        has_own_tag = any(
            name.lower() not in _TAGS_OF_THE_BOARD and not is_plain_name(value)
            for name, value in record.tags.items()
        )
        notes = record.comments, record.marks, record.annotations, record.variations
        return has_own_tag or any(notes)

    def _as_options(self) -> list[str]:
        start, moves = self.board.copy(), " ".join(map(str, self.board.history))
        for _ in self.board.history:
            start.pop()
        options = ["--rules", str(start.rules)]
        if start != Board(rules=start.rules):
            options += ["--position", start.position()]
        return [*options, "--moves", moves] if moves else options

    def _note_change(self) -> None:
        self._is_saved = False
        self._record.tags.pop("Result", None)  # The result now follows from the board.


def _stamp_of(file: str) -> tuple[int, int] | None:
    """The file's size and time of modification, to tell whether it has changed."""
    try:
        status = Path(file).stat()
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns


def _unused_name() -> str:
    names = (f"supertris-{number}.pgn" for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def _as_argument(file: str) -> str:
    return f"./{file}" if file.startswith("-") else file


def _command(*arguments: str) -> str:
    words = ["supertris", "play", *arguments]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
