"""A game's tags, and the meaning of those that say how it starts and ends."""

from __future__ import annotations

from typing import Any, Protocol

from supertris._base.checks import quote, wrong_type
from supertris._base.errors import NotationError
from supertris._board import Board
from supertris._values.outcome import Outcome
from supertris._values.player import Player
from supertris._values.rules import Rules, as_rules
from supertris.formats import _fen as fen
from supertris.formats import read_position
from supertris.formats._flat import plain_text

# However these are typed, they get this spelling: ours, PGN's and those that cutegames writes.
KNOWN_NAMES = {
    name.lower(): name
    for name in (
        "X", "O", "Rules", "Position", "FEN", "Result", "Event", "Site", "Date", "Round", "White",
        "Black", "Time", "TimeControl", "Termination", "Annotator", "Opening", "PlyCount",
        "Adjudicated", "Winner", "Loser",
    )
}  # fmt: skip
START_TAGS = ("Position", "FEN")
_START_NAMES = frozenset(("Rules", *START_TAGS))
_CLASSIC = as_rules("classic")
_CHESS_NAMES = {"X": "White", "O": "Black"}

UNFINISHED = "*"
DRAW, SHORT_DRAW = "1/2-1/2", "½-½"
_DRAWS = {DRAW, SHORT_DRAW}
RESULTS = ("1-0", "0-1", DRAW, SHORT_DRAW, UNFINISHED)
_RESULT_BY_TEXT = {
    **{result: result for result in RESULTS},
    **dict.fromkeys(("0.5-0.5", "1/2", "½"), DRAW),
    **dict.fromkeys(("", "?"), UNFINISHED),
}
# uttt.org reads a draw only in its short spelling.
_RESULT_BY_WINNER = {Player.X: "1-0", Player.O: "0-1", None: SHORT_DRAW}


class Tags(dict[str, str]):
    """A `dict` that finds a name in any case. A missing `X` or `O` reads as `White` or `Black`."""

    __slots__ = ()

    def _spelling(self, name: Any) -> Any:
        if super().__contains__(name) or not isinstance(name, str):
            return name
        folded = name.lower()
        return KNOWN_NAMES.get(folded) or next(
            (own for own in self if str(own).lower() == folded), name
        )

    def __getitem__(self, name: str) -> str:
        return super().__getitem__(self._spelling(name))

    def __missing__(self, name: str) -> str:
        if _CHESS_NAMES.get(name) not in self:
            raise KeyError(name)
        return self[_CHESS_NAMES[name]]

    def __setitem__(self, name: str, value: str) -> None:
        super().__setitem__(self._spelling(name), value)

    def __delitem__(self, name: str) -> None:
        super().__delitem__(self._spelling(name))

    def __contains__(self, name: object) -> bool:
        return super().__contains__(self._spelling(name))

    def get(self, name: str, default: Any = None) -> Any:
        try:
            return self[name]
        except KeyError:
            return default

    def pop(self, name: str, *default: Any) -> Any:
        return super().pop(self._spelling(name), *default)

    def setdefault(self, name: str, default: str = "") -> str:
        return super().setdefault(self._spelling(name), default)

    def update(self, *others: Any, **named: str) -> None:
        for name, value in dict(*others, **named).items():
            self[name] = value

    def copy(self) -> Tags:
        return Tags(self)

    def __ior__(self, other: Any) -> Tags:  # type: ignore[override]
        self.update(other)
        return self

    def __or__(self, other: Any) -> Tags:  # type: ignore[override]
        return self.copy().__ior__(other) if isinstance(other, dict) else NotImplemented


class Played(Protocol):
    """A `Board` or a `Line`."""

    @property
    def rules(self) -> Rules: ...
    def outcome(self) -> Outcome | None: ...


class TagError(NotationError):
    """A tag's fault shows when the moves start, so the error must say which tag it was."""

    def __init__(self, name: str, cause: object) -> None:
        super().__init__(f"the {name} tag: {cause}")
        self.name = name


def read_result(text: str) -> str:
    """One of the five spellings of a result."""
    if not isinstance(text, str):
        raise wrong_type("a result", "text", text)
    result = _RESULT_BY_TEXT.get(text) or _RESULT_BY_TEXT.get(plain_text(text).replace(" ", ""))
    if result is None:
        raise NotationError(f"a result is 1-0, 0-1, {DRAW}, {SHORT_DRAW} or *, not {quote(text)}")
    return result


def plain_result(result: str) -> str:
    return DRAW if result == SHORT_DRAW else result


def result_on(board: Played, stated: str | None) -> str:
    """The stated result, or else the board's own. An unfinished board may have any."""
    outcome = board.outcome()
    if outcome is None:
        return stated or UNFINISHED
    own = _RESULT_BY_WINNER[outcome.winner]
    if stated not in (None, own, UNFINISHED) and plain_result(own) != stated:
        raise NotationError(
            f"the result is {stated}, but under {board.rules} rules the moves end in {own}"
        )
    return stated or own


def stated_start(text: str, rules: Rules) -> Board | None:
    """What a start tag holds. cutegames writes `startpos` whoever moves first."""
    return None if plain_text(text) in ("", fen.START) else read_position(text, rules=rules)


def start_of(tags: dict[str, str], rules: Rules, *, is_o_first: bool) -> Board:
    """The board that a game with these tags starts from. `rules` stand in for a missing tag."""
    if rules is _CLASSIC and not is_o_first and _START_NAMES.isdisjoint(tags):
        return Board()  # Most games start so, and this is the quickest way to make a board.
    name, board = "Rules", None
    try:
        rules = as_rules(tags.get(name, "").strip() or rules)
        for name in START_TAGS:
            stated = stated_start(tags[name], rules) if name in tags else None
            if board is None:
                board = stated
            elif stated is not None and stated != board:
                raise NotationError("it differs from the Position tag")
    except NotationError as error:
        raise TagError(name, error) from None
    return Board(None, rules, first="o" if is_o_first else None) if board is None else board


def settle_result(tags: dict[str, str], after_moves: str | None, board: Board) -> None:
    """Sets the `Result` tag from itself, the result after the moves, and the board."""
    stated = tags.get("Result")
    if stated is not None and stated != after_moves:
        try:
            stated = read_result(stated)
        except NotationError as error:
            raise TagError("Result", error) from None
    if stated is None or stated == UNFINISHED:
        stated = after_moves or stated
    elif after_moves not in (None, stated, UNFINISHED) and {after_moves, stated} != _DRAWS:
        raise NotationError(f"the moves end in {after_moves}, but the Result tag is {stated}")
    tags["Result"] = result_on(board, stated)
