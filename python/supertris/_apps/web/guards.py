"""What is refused before a route sees it: other sites' requests, and bodies past the limit."""

import re
from collections.abc import Collection
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from supertris._apps.web import limits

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
        if scope["type"] == "http" and (foreign := self._foreign_header(Headers(scope=scope))):
            detail = f"the request's {foreign} is foreign; --allow-origin can name it"
            answer = JSONResponse({"detail": detail}, 403)
        await answer(scope, receive, send_safely)

    def _foreign_header(self, headers: Headers) -> str | None:
        if headers.get("host", "").lower() not in self._hosts:
            return "Host"
        return None if self._origins.issuperset(headers.getlist("origin")) else "Origin"


class LimitedBodies:
    """Refuses by the stated length before reading anything, and by counting if there is none."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        stated, received = int(Headers(scope=scope).get("content-length", 0)), 0

        def check(length: int) -> None:
            if length > limits.BODY_BYTES:
                raise HTTPException(413, f"a request may have at most {limits.BODY_BYTES:,} bytes")

        async def receive_within_limit() -> Message:
            nonlocal received
            check(stated)
            message = await receive()
            received += len(message.get("body", b""))
            check(received)
            return message

        return await self._app(scope, receive_within_limit, send)
