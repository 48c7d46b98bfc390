"""The routes of games between friends. OpenAPI cannot describe a WebSocket, so the manual does."""

from io import BytesIO

import segno
from fastapi import APIRouter, HTTPException, Request, Response, WebSocket

from supertris._apps.web.friends import live, messages
from supertris._apps.web.friends.lobby import FullError

_LONGEST_LINK = 300

router = APIRouter(prefix="/api/friends", include_in_schema=False)


@router.post("/games")
async def invite(request: Request) -> dict[str, str]:
    state = request.app.state
    invitation = await state.jobs.on_json(request, messages.Invitation, lambda body, _stop: body)
    try:
        return {"id": await state.lobby.invite(invitation)}
    except FullError as error:
        raise HTTPException(429, str(error), {"Retry-After": "60"}) from None


@router.websocket("/games/{game_id}")
async def visit(socket: WebSocket, game_id: str) -> None:
    await live.serve(socket, socket.app.state.lobby, game_id)


@router.get("/addresses")
async def addresses(request: Request) -> dict[str, list[str]]:
    """Where other devices reach this server, which a page at 127.0.0.1 cannot know."""
    return {"addresses": request.app.state.shared_origins}


@router.get("/qr")
def qr_code(link: str = "") -> Response:
    if not 0 < len(link) <= _LONGEST_LINK:
        raise ValueError(f"link: must have from 1 to {_LONGEST_LINK} characters")
    picture = BytesIO()
    segno.make_qr(link).save(picture, kind="svg", light="white", omitsize=True)
    return Response(picture.getvalue(), media_type="image/svg+xml")
