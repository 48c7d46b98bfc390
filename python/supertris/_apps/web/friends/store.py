"""The games in SQLite. A write has reached the disk by the time that it returns."""

import asyncio
import sqlite3
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

from supertris._apps.web.friends.game import Clock, Ending, Game, Seat
from supertris._apps.web.schema import Side

FILE_NAME = "friends.sqlite3"
_VERSION = 1
_SCHEMA = f"""
BEGIN;
CREATE TABLE games (
    id TEXT PRIMARY KEY, rules TEXT NOT NULL, seconds REAL, increment REAL, winner TEXT,
    reason TEXT, rematch_offer TEXT, rematch_id TEXT, changed_at REAL NOT NULL
) WITHOUT ROWID;
CREATE TABLE seats (
    game TEXT, side TEXT, name TEXT NOT NULL, digest BLOB NOT NULL, seconds REAL,
    PRIMARY KEY (game, side)
) WITHOUT ROWID;
CREATE TABLE moves (
    game TEXT, ply INTEGER, move TEXT NOT NULL, PRIMARY KEY (game, ply)
) WITHOUT ROWID;
PRAGMA user_version = {_VERSION};
COMMIT;
"""
_SECONDS_FOR_LOCK = 1.0  # A server that was just killed may not have let go of the file yet.


class StoreError(ValueError):
    """The games cannot be read or written."""


@dataclass
class _Batch:
    is_written: asyncio.Future[None]
    saved: list[Game] = field(default_factory=list)
    deleted: list[str] = field(default_factory=list)


class Store:
    """Writes that arrive during one commit share the next, since each waits long for the disk."""

    def __init__(self, folder: Path) -> None:
        """Opens the file, or makes it, and keeps other servers out until it is closed."""
        self._thread = ThreadPoolExecutor(1)
        self._waiting: _Batch | None = None
        self._is_writing = False
        path = folder / FILE_NAME
        try:
            with ExitStack() as unless_opened:
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._database = sqlite3.connect(path, _SECONDS_FOR_LOCK, check_same_thread=False)
                unless_opened.callback(self._database.close)
                self._prepare()
                self.games_at_opening = self._read()
                unless_opened.pop_all()
        except (OSError, sqlite3.Error, ValueError) as error:
            cause = getattr(error, "strerror", None) or str(error)
            if cause == "database is locked":
                cause = "another server is using it"
            raise StoreError(
                f"cannot keep games in {path}: {cause}. Choose another folder with --data"
            ) from None

    async def write(self, *saved: Game, deleted: Sequence[str] = ()) -> None:
        """All or nothing. A game may have at most one move more than when it was last written."""
        loop = asyncio.get_running_loop()
        if self._waiting is None:
            self._waiting = _Batch(loop.create_future())
            loop.call_soon(self._start_commit)
        self._waiting.saved += saved
        self._waiting.deleted += deleted
        await asyncio.shield(self._waiting.is_written)

    def close(self) -> None:
        self._thread.shutdown()
        self._database.close()

    def _prepare(self) -> None:
        self._database.execute("PRAGMA locking_mode = EXCLUSIVE")
        (version,) = self._database.execute("PRAGMA user_version").fetchone()
        if version > _VERSION:
            raise StoreError("a later version of supertris wrote it")
        self._database.execute("PRAGMA journal_mode = WAL")
        self._database.execute("PRAGMA synchronous = FULL")
        if version == 0:
            self._database.executescript(_SCHEMA)

    def _read(self) -> list[Game]:
        rows = self._database.execute
        seats: defaultdict[str, dict[Side, Seat]] = defaultdict(dict)
        for game_id, side, *seat in rows("SELECT * FROM seats"):
            seats[game_id][side] = Seat(*seat)
        moves = defaultdict(list)
        for game_id, move in rows("SELECT game, move FROM moves ORDER BY game, ply"):
            moves[game_id].append(move)
        return [
            Game(
                rules,
                None if seconds is None else Clock(seconds, increment),
                seats[game_id],
                tuple(moves[game_id]),
                reason and Ending(winner, reason),
                offer,
                rematch_id,
                game_id,
                changed_at,
            )
            for game_id, rules, seconds, increment, winner, reason, offer, rematch_id, changed_at
            in rows("SELECT * FROM games")
        ]  # fmt: skip

    def _start_commit(self) -> None:
        if self._is_writing or self._waiting is None:
            return
        batch, self._waiting, self._is_writing = self._waiting, None, True

        def finish(commit: asyncio.Future[None]) -> None:
            if error := commit.exception():
                batch.is_written.set_exception(StoreError(f"the game could not be saved: {error}"))
            else:
                batch.is_written.set_result(None)
            self._is_writing = False
            self._start_commit()

        loop = asyncio.get_running_loop()
        loop.run_in_executor(self._thread, self._commit, batch).add_done_callback(finish)

    def _commit(self, batch: _Batch) -> None:
        games = batch.saved
        seats = [
            (game.id, side, seat.name, seat.digest, seat.seconds)
            for game in games
            for side, seat in game.seats.items()
        ]
        moves = [(game.id, len(game.moves), game.moves[-1]) for game in games if game.moves]
        deleted = [(game_id,) for game_id in batch.deleted]
        with self._database as database:
            database.executemany("REPLACE INTO games VALUES (?,?,?,?,?,?,?,?,?)", map(_row, games))
            database.executemany("REPLACE INTO seats VALUES (?,?,?,?,?)", seats)
            database.executemany("REPLACE INTO moves VALUES (?,?,?)", moves)
            database.executemany("DELETE FROM games WHERE id = ?", deleted)
            database.executemany("DELETE FROM seats WHERE game = ?", deleted)
            database.executemany("DELETE FROM moves WHERE game = ?", deleted)


def _row(game: Game) -> tuple[object, ...]:
    clock = (game.clock.seconds, game.clock.increment) if game.clock else (None, None)
    ending = (game.ending.winner, game.ending.reason) if game.ending else (None, None)
    rematch = (game.rematch_offer, game.rematch_id)
    return (game.id, game.rules, *clock, *ending, *rematch, game.changed_at)
