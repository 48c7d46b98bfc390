"""Links to games: our page's, with its fields after `#`, and uttt.org's, with them after `?`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from urllib.parse import parse_qsl

from supertris._base.checks import quote
from supertris._base.errors import IllegalMoveError, NotationError
from supertris._board import Board
from supertris._values.rules import Rules
from supertris.formats import read_position

LINK = re.compile(
    r"\[?(?:[^\W\d]+[:,]? ){0,20}"  # The words of a message that it was sent in.
    r"(?:[^\s#]*#(?P<ours>v=\S*)|[^\s?]*\?(?P<theirs>(?:\S*[&;])?(?:moves|position)=\S*))"
)
_VERSION = "1"
# A move's steps, after the number of first steps that it shares with the move before.
_SHORT_MOVE = re.compile(r"(?:([0-9]{1,3})_)?([1-9]{0,257})")


def read_link(link: re.Match[str], rules: Rules) -> tuple[Board, int]:
    """The whole game, and the number of moves after which the link shows it."""
    query = link["ours"] or link["theirs"].partition("#")[0]
    # It may be copied from a page's source, or from Markdown.
    pairs = parse_qsl(query.replace("&amp;", "&").removesuffix(")"))
    if len(fields := dict(pairs)) < len(set(pairs)):
        raise NotationError("this link is damaged: it gives a field twice")
    if link["ours"]:
        if fields.get("v") != _VERSION:
            raise NotationError("this link is damaged, or comes from a newer supertris")
        rules = Rules.parse(fields.get("rules", "classic").replace(" ", "+"))
    board = read_position(fields.get("position", "startpos"), rules=rules)
    text = fields.get("moves", "")
    moves = _our_moves(text) if link["ours"] else text.replace(",", " ").split()
    plies = 0
    for plies, move in enumerate(moves, 1):
        try:
            board.push(move)
        except (IllegalMoveError, NotationError) as error:
            raise NotationError(f"move {plies} of the link: {error}") from None
    shown = fields.get("ply", str(plies))
    if not (re.fullmatch("[0-9]{1,9}", shown) and int(shown) <= plies):
        raise NotationError(f"this link is damaged: its ply must be from 0 to {plies}")
    return board, int(shown)


def _our_moves(text: str) -> Iterator[str]:
    steps = ""
    for word in text.split(".") if text else ():
        if not (move := _SHORT_MOVE.fullmatch(word)):
            raise NotationError(f"this link is damaged: {quote(word)} is not a move")
        steps = steps[: int(move[1] or 0)] + move[2]
        yield "-".join(steps)
