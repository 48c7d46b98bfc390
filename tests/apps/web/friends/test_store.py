"""The file of games: what it refuses, and that nobody hears of a move that it did not take."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

pytest.importorskip("fastapi")

from supertris._apps.web.friends.game import Game
from supertris._apps.web.friends.store import FILE_NAME, Store, StoreError
from supertris._apps.web.friends.table import Table, Visitor


def test_a_move_that_cannot_be_stored_is_not_played(tmp_path):
    async def play(store):
        game = Game("classic", None).with_player("", b"1", "x").with_player("", b"2")
        await store.write(game)
        table, opponent = Table(game, store), Visitor("o")
        table.visitors.add(opponent)
        store._database.execute("PRAGMA query_only = ON")
        with pytest.raises(StoreError, match="could not be saved"):
            await table.play("x", 0, "5-5")
        assert (table.game.moves, opponent.has_news.is_set()) == ((), False)
        store._database.execute("PRAGMA query_only = OFF")
        await table.play("x", 0, "1-1")
        return table.game

    with closing(Store(tmp_path)) as store:
        game = asyncio.run(play(store))
    assert game.moves == ("1-1",)
    with closing(Store(tmp_path)) as store:
        assert store.games_at_opening == [game]


def test_writes_at_once_are_all_kept(tmp_path):
    games = [Game("classic", None).with_player("", b"1") for _ in range(100)]

    async def write(store, game, seconds):
        await asyncio.sleep(seconds)
        await store.write(game)

    async def write_all(store):
        await asyncio.gather(*(write(store, game, n / 5000) for n, game in enumerate(games)))

    with closing(Store(tmp_path)) as store:
        asyncio.run(write_all(store))
    with closing(Store(tmp_path)) as store:
        assert {game.id: game for game in store.games_at_opening} == {g.id: g for g in games}


def test_a_file_in_use_is_refused(tmp_path):
    Store(tmp_path).close()
    with closing(Store(tmp_path)), pytest.raises(StoreError, match="another server is using it"):
        Store(tmp_path)


def test_a_later_version_or_another_kind_of_file_is_left_as_it_is(tmp_path):
    path = tmp_path / FILE_NAME
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 2")
    for data, cause in ((path.read_bytes(), "later version"), (b"notes " * 99, "not a database")):
        path.write_bytes(data)
        with pytest.raises(StoreError, match=cause):
            Store(tmp_path)
        assert path.read_bytes() == data
    with pytest.raises(StoreError, match="--data"):
        Store(path)
