"""All the games: finding one, making room for another, and passing each action to its table."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from time import time

import platformdirs

from supertris import Rules
from supertris._apps.web import limits
from supertris._apps.web.friends import messages
from supertris._apps.web.friends.game import Clock, Game, digest_of
from supertris._apps.web.friends.store import Store
from supertris._apps.web.friends.table import Table, Visitor
from supertris._apps.web.schema import Side

_SECONDS_A_DAY = 86_400


class FullError(ValueError):
    """A limit has been reached, and it may help to ask again later."""


class Lobby:
    def __init__(self, folder: Path | None) -> None:
        self._folder = folder or platformdirs.user_data_path("supertris", appauthor=False)
        self._store: Store | None = None
        self._tables: dict[str, Table] = {}
        self.connections = 0

    def open(self) -> Store:
        """Not done before it is needed, so a server for study alone writes and locks nothing."""
        if self._store is None:
            self._store = store = Store(self._folder)
            self._tables = {game.id: Table(game, store) for game in store.games_at_opening}
        return self._store

    def close(self) -> None:
        if self._store:
            self._store.close()

    def find(self, game_id: str) -> Table | None:
        self.open()
        table = self._tables.get(game_id)
        return None if table is None or _has_expired(table) else table

    async def invite(self, invitation: messages.Invitation) -> str:
        """Gives the new game's id."""
        clock = Clock(**dict(invitation.clock)) if invitation.clock else None
        game = Game(str(Rules.parse(invitation.rules)), clock)
        game = game.with_player(invitation.name, digest_of(invitation.secret), invitation.side)
        async with self._adding(game):
            await self.open().write(game)
        return game.id

    async def act(self, table: Table, visitor: Visitor, message: messages.Action) -> None:
        action = message.root
        async with table.lock:
            if isinstance(action, messages.Join):
                await table.join(visitor, action.name, digest_of(action.secret))
            elif visitor.side is None:
                raise ValueError("only a player may do that")
            elif isinstance(action, messages.Play):
                await table.play(visitor.side, action.ply, action.move)
            elif isinstance(action, messages.Resign):
                await table.resign(visitor.side)
            else:
                await self._answer_rematch(table, visitor.side, is_wanted=action.wanted)

    async def _answer_rematch(self, table: Table, side: Side, *, is_wanted: bool) -> None:
        game = table.game
        if game.rematch_id:
            return
        if is_wanted and game.rematch_offer not in (None, side):
            game, rematch = game.with_rematch()
            async with self._adding(rematch):
                await table.change(game, rematch)
        else:
            await table.change(game.with_rematch_offer(side if is_wanted else None))

    @asynccontextmanager
    async def _adding(self, game: Game) -> AsyncIterator[None]:
        """Holds a place for a game while it is being written."""
        store = self.open()
        dropped = self._make_room()
        self._tables[game.id] = Table(game, store)
        try:
            if dropped:
                await store.write(deleted=dropped)
            yield
        except ValueError:
            del self._tables[game.id]
            raise

    def _make_room(self) -> list[str]:
        """Drops the expired games or, if it must, the oldest one that is not under way."""
        dropped = [game_id for game_id, table in self._tables.items() if _has_expired(table)]
        if not dropped and len(self._tables) >= limits.FRIENDS_GAMES:
            idle = [table.game for table in self._tables.values() if not table.is_in_use]
            spare = [game for game in idle if not game.is_under_way]
            if not spare:
                raise FullError(f"the server already has {limits.FRIENDS_GAMES:,} games under way")
            dropped.append(min(spare, key=lambda game: game.changed_at).id)
        for game_id in dropped:
            del self._tables[game_id]
        return dropped


def _has_expired(table: Table) -> bool:
    is_old = time() - table.game.changed_at > limits.IDLE_DAYS * _SECONDS_A_DAY
    return is_old and not table.is_in_use
