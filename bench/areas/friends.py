"""How long a move takes to reach the opponent, while the server referees many games."""

import asyncio
import gc
import json
import secrets
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import TYPE_CHECKING, Any

import supertris
from bench.areas.web import LIMIT_MS, start_server
from bench.rows import BenchError, Figures, Row, Settings, Target, best_of

if TYPE_CHECKING:
    from websockets.asyncio.client import ClientConnection

_GAMES = 200
_MOVES = 6
_MEAN_SECONDS_A_MOVE = 2.0


async def _post(address: str, route: str, body: object) -> Any:
    host, _, port = address.partition(":")
    reader, writer = await asyncio.open_connection(host, port)
    text = json.dumps(body)
    writer.write(
        f"POST /api/{route} HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n"
        f"Content-Type: application/json\r\nContent-Length: {len(text)}\r\n\r\n{text}".encode()
    )
    head, _, answer = (await reader.read()).partition(b"\r\n\r\n")
    writer.close()
    if not head.startswith(b"HTTP/1.1 200"):
        raise BenchError(f"the server refused {route}: {answer!r}")
    return json.loads(answer)


@dataclass
class _Game:
    address: str
    sockets: "list[ClientConnection]"  # X's, then O's.
    moves: list[str]

    async def play(self, ply: int, *, draws: bool) -> float:
        """The milliseconds until both have the move or, with `draws`, all that a page draws."""

        async def arrival(socket: "ClientConnection") -> None:
            await _view_with(socket, lambda view: view["since"] + len(view["moves"]) > ply)
            if draws:
                await _post(self.address, "state", {"moves": self.moves[: ply + 1]})

        began = perf_counter()
        action = {"do": "play", "ply": ply, "move": self.moves[ply]}
        await self.sockets[ply % 2].send(json.dumps(action))
        await asyncio.gather(*map(arrival, self.sockets))
        return 1e3 * (perf_counter() - began)


async def _view_with(socket: "ClientConnection", is_wanted: Callable[[Any], bool]) -> None:
    while "detail" not in (view := json.loads(await socket.recv())):
        if is_wanted(view):
            return
    raise BenchError(f"the server refused an action: {view['detail']}")


async def _start_game(stack: AsyncExitStack, address: str, seed: int) -> _Game:
    from websockets.asyncio.client import connect

    host, guest = secrets.token_hex(16), secrets.token_hex(16)
    invitation = {"secret": host, "side": "x", "clock": {"seconds": 300, "increment": 2}}
    game_id = (await _post(address, "friends/games", invitation))["id"]
    url = f"ws://{address}/api/friends/games/{game_id}"
    sockets = [await stack.enter_async_context(connect(url, proxy=None)) for _ in range(2)]
    for socket, secret in zip(sockets, (host, guest), strict=True):
        await socket.send(json.dumps({"secret": secret}))
    await sockets[1].send(json.dumps({"do": "join", "secret": guest}))
    for socket in sockets:
        await _view_with(socket, lambda view: len(view["seats"]) == 2)
    moves = supertris.random_game(supertris.Board(), seed=seed).history
    return _Game(address, sockets, [str(move) for move in moves])


async def _at_their_own_pace(games: list[_Game], random: Random) -> float:
    async def slowest(game: _Game) -> float:
        waits = []
        for ply in range(_MOVES):
            await asyncio.sleep(random.uniform(0, 2 * _MEAN_SECONDS_A_MOVE))
            waits.append(await game.play(ply, draws=True))
        return max(waits)

    return max(await asyncio.gather(*map(slowest, games)))


async def _in_the_same_instant(games: list[_Game], _random: Random) -> float:
    waits = []
    for ply in range(_MOVES):
        began = perf_counter()
        await asyncio.gather(*(game.play(ply, draws=False) for game in games))
        waits.append(1e3 * (perf_counter() - began))
    return max(waits)


_Schedule = Callable[[list[_Game], Random], Awaitable[float]]


def _slowest_move_ms(schedule: _Schedule, seed: int) -> float:
    async def play(address: str) -> float:
        await _post(address, "state", {})  # As a page does when it loads.
        async with AsyncExitStack() as sockets:
            games = [await _start_game(sockets, address, seed + each) for each in range(_GAMES)]
            return await schedule(games, Random(seed))

    with ExitStack() as stack:
        gc.disable()  # A collection here, among all the clients, would be charged to the server.
        stack.callback(gc.enable)
        # The folder for temporary files may be in memory, where a commit waits for no disk.
        data = stack.enter_context(TemporaryDirectory(dir=Path(__file__).parent))
        return asyncio.run(play(start_server(stack, f"--data={data}")))


def _measure(schedule: _Schedule, settings: Settings) -> Figures:
    ours = partial(_slowest_move_ms, schedule, settings.seed)
    return best_of(settings, ours, lambda: LIMIT_MS, best=min)


ROWS = [
    Row(
        name,
        what,
        baseline="the limit",
        unit="ms",
        target=Target(1, at_most=True),
        measure=partial(_measure, schedule),
    )
    for name, what, schedule in (
        (
            "friends-move",
            f"the slowest move, until both pages can draw it, in {_GAMES} games at blitz pace",
            _at_their_own_pace,
        ),
        (
            "friends-burst",
            f"storing and delivering a move in each of {_GAMES} games, all sent in one instant",
            _in_the_same_instant,
        ),
    )
]
