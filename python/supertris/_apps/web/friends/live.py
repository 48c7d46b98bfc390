"""One visitor's WebSocket. Browsers allow few HTTP connections to a host, but many of these."""

import asyncio
import json
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from supertris._apps.web import bodies, limits
from supertris._apps.web.friends import messages
from supertris._apps.web.friends.game import digest_of
from supertris._apps.web.friends.lobby import FullError, Lobby
from supertris._apps.web.friends.table import Table, Visitor

# A page cannot see pings, so it is sent its game this often, and knows silence for a dead line.
_SECONDS_BETWEEN_VIEWS = 5
_REFUSED, _TRY_AGAIN_LATER = 1008, 1013  # The close codes that IANA registers for these.


async def serve(socket: WebSocket, lobby: Lobby, game_id: str) -> None:
    lobby.connections += 1
    try:
        with suppress(WebSocketDisconnect):
            await socket.accept()
            try:
                table, visitor = await _admit(socket, lobby, game_id)
            except ValueError as error:
                await _refuse(socket, error)
                await socket.close(_TRY_AGAIN_LATER if isinstance(error, FullError) else _REFUSED)
            else:
                await _attend(socket, lobby, table, visitor)
    finally:
        lobby.connections -= 1


async def _admit(socket: WebSocket, lobby: Lobby, game_id: str) -> tuple[Table, Visitor]:
    if lobby.connections > limits.CONNECTIONS:
        raise FullError(f"the server already has {limits.CONNECTIONS:,} live connections")
    try:
        hello = await asyncio.wait_for(_receive(socket, messages.Hello), limits.SILENT_SECONDS)
    except asyncio.TimeoutError:
        raise FullError(f"no hello came within {limits.SILENT_SECONDS} seconds") from None
    table = lobby.find(game_id)
    if table is None:
        raise ValueError("this server has no such game: it has expired, or the link is incomplete")
    side = table.game.side_held_by(digest_of(hello.secret) if hello.secret else None)
    if side is None and table.spectators >= limits.SPECTATORS:
        raise FullError(f"this game already has {limits.SPECTATORS} spectators")
    return table, Visitor(side)


async def _attend(socket: WebSocket, lobby: Lobby, table: Table, visitor: Visitor) -> None:
    table.enter(visitor)
    telling = asyncio.create_task(_keep_told(socket, table, visitor))
    reminding = asyncio.create_task(_remind(visitor))
    try:
        while True:
            try:
                await lobby.act(table, visitor, await _receive(socket, messages.Action))
            except ValueError as error:
                await _refuse(socket, error)
    finally:
        telling.cancel()
        reminding.cancel()
        table.leave(visitor)


async def _keep_told(socket: WebSocket, table: Table, visitor: Visitor) -> None:
    """Nothing queues up for a slow reader, which gets the latest view when it is ready for one."""
    since = 0
    with suppress(WebSocketDisconnect):
        while True:
            await visitor.has_news.wait()
            visitor.has_news.clear()
            view, since = table.view(visitor, since), len(table.game.moves)
            await _send(socket, view)


async def _remind(visitor: Visitor) -> None:
    while True:
        await asyncio.sleep(_SECONDS_BETWEEN_VIEWS)
        visitor.has_news.set()


async def _receive(socket: WebSocket, model: type[bodies.Model]) -> bodies.Model:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return bodies.parse(message.get("bytes") or (message.get("text") or "").encode(), model)


async def _refuse(socket: WebSocket, error: ValueError) -> None:
    await _send(socket, {"detail": str(error)})


async def _send(socket: WebSocket, message: object) -> None:
    try:
        await socket.send_text(json.dumps(message))
    except RuntimeError:  # Starlette and Uvicorn raise this once either has closed the socket.
        raise WebSocketDisconnect from None
