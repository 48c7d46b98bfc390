"""What is refused before a route sees it: other sites' requests, and bodies past the limit."""

import re
from collections.abc import Collection
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from supertris._apps.web import limits

_PIECE = 1 << 18
_DEFAULT_PORTS = {"http": 80, "https": 443}
_SAFETY_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",  # An upgrade must not meet the old scripts.
}


def as_origin(url: str) -> str:
    """As a browser writes it: in lower case, with no default port and no path."""
    try:
        parts = urlsplit(url.strip().lower())
        is_plain = parts.path in ("", "/") and not (parts.query or parts.fragment or parts.username)
        if is_plain and parts.scheme and re.fullmatch(r"[\w.:-]+", parts.hostname or "", re.ASCII):
            default = f":{_DEFAULT_PORTS.get(parts.scheme)}"
            _ = parts.port  # Raises if it is no port.
            return f"{parts.scheme}://{parts.netloc.removesuffix(default)}"
    except ValueError:
        pass
    raise ValueError(f"--allow-origin takes an origin such as http://localhost:5173, not {url!r}")


class KnownOriginsOnly:
    """Any site can have a browser send requests here, under its own name if its DNS says so."""

    def __init__(self, app: ASGIApp, origins: Collection[str]) -> None:
        self._app = app
        self._origins = frozenset(origins)
        self._hosts = {origin.partition("://")[2] for origin in origins}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_SAFETY_HEADERS)
            await send(message)

        answer = self._app
        if foreign := self._foreign_header(Headers(scope=scope)):
            detail = f"the request's {foreign} is foreign; --allow-origin can name it"
            # A WebSocket that is closed before it is accepted gets status 403 too.
            is_http = scope["type"] == "http"
            answer = JSONResponse({"detail": detail}, 403) if is_http else WebSocketClose()
        await answer(scope, receive, send_safely)

    def _foreign_header(self, headers: Headers) -> str | None:
        if headers.get("host", "").lower() not in self._hosts:
            return "Host"
        return None if self._origins.issuperset(headers.getlist("origin")) else "Origin"


class _RefusedError(Exception):
    def __init__(self, status: int, cause: str, headers: dict[str, str] | None = None) -> None:
        self.answer = JSONResponse({"detail": cause}, status, headers)


class LimitedBodies:
    """Bounds each body, and the sum of all the large bodies and answers that the server holds."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._held = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        stated, received, held = _length(Headers(scope=scope)), 0, 0

        def hold(length: int) -> None:
            nonlocal held
            if length > max(held, limits.SMALL_BYTES):
                if self._held - held + length > limits.BYTES_HELD:
                    cause = "busy: too many large requests are under way; try again shortly"
                    raise _RefusedError(429, cause, {"Retry-After": "1"})
                self._held, held = self._held - held + length, length

        async def receive_within_limit() -> Message:
            nonlocal received
            _check_length(stated)
            message = await receive()
            received += len(message.get("body", b""))
            _check_length(received)
            hold(received)
            return message

        async def send_within_limit(message: Message) -> None:
            if message["type"] == "http.response.start":
                hold(received + _length(Headers(raw=message["headers"])))
            # Each piece waits for the client to take the last, so an unread answer stays counted.
            body, start = message.get("body", b""), 0
            while len(body) - start > _PIECE:
                await send({**message, "body": body[start : start + _PIECE], "more_body": True})
                start += _PIECE
            await send({**message, "body": body[start:]} if start else message)

        try:
            return await self._app(scope, receive_within_limit, send_within_limit)
        except _RefusedError as error:
            return await error.answer(scope, receive, send)
        finally:
            self._held -= held


def _length(headers: Headers) -> int:
    return int(headers.get("content-length", 0))


def _check_length(length: int) -> None:
    if length > limits.BODY_BYTES:
        raise _RefusedError(413, f"a request may have at most {limits.BODY_BYTES:,} bytes")
