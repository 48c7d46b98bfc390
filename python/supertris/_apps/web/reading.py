"""The answer of `/api/read`. It does without pydantic, so that its process starts quickly."""

import io
import json
import re
from collections.abc import Sequence

from supertris import Board, Move, Rules
from supertris._apps.web import limits
from supertris.records import Record
from supertris.records._contents import read_contents
from supertris.records._draft import Defaults
from supertris.records._sources import as_encoding, stream_blocks

_Json = dict[str, object]
_OPTION_NAME = re.compile(r"--(\w+) \(\1= in Python\)")


def read(data: bytes, *, rules: str, notation: str | None, encoding: str | None) -> bytes:
    """A `schema.Read` of records, a board's JSON, a link, or positions in any dialect."""
    # A record with tags but no Rules tag is classic. Bare moves say nothing either way.
    defaults = Defaults.of(rules, notation)._replace(tagged_rules=Rules())
    games: list[bytes] = []
    errors: list[str] = []
    warnings: list[str] = []
    size = 0
    blocks = stream_blocks(
        io.BytesIO(data), as_encoding(encoding), warnings.append, limits.BODY_BYTES
    )
    for game in read_contents(blocks, defaults).games:
        if isinstance(game, Record):
            games.append(_encoded(_game(game)))
            size += len(games[-1])
        else:
            errors.append(_reworded(game))
        if max(len(games), len(errors)) > limits.GAMES_IN_A_FILE:
            raise ValueError(f"a file may have at most {limits.GAMES_IN_A_FILE:,} games here")
        if size > limits.ANSWER_BYTES:
            raise ValueError(f"these games come to more than {limits.ANSWER_BYTES:,} bytes of JSON")
    warnings = [_reworded(warning) for warning in warnings]
    if not games:
        cause = errors[0] if errors else "there is no position or game in it"
        raise ValueError("; also, ".join([cause, *warnings]))
    other_fields = _encoded({"errors": errors, **_not_empty(warnings=warnings)})
    return b'{"games":[%b],%b' % (b",".join(games), other_fields.removeprefix(b"{"))


def _reworded(message: object) -> str:
    """The reader asks for a flag or an argument. The page looks for "give the notation"."""
    return _OPTION_NAME.sub(r"the \1", str(message))


def _encoded(value: object) -> bytes:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return text.encode(errors="backslashreplace")  # A lone surrogate becomes JSON's escape for it.


def _not_empty(**fields: object) -> _Json:
    return {name: value for name, value in fields.items() if value}


def _game(record: Record) -> _Json:
    board = record.board
    moves, start = board.history, board._first_position()
    if len(moves) > limits.MOVES:
        raise ValueError(f"a game may have at most {limits.MOVES:,} moves here")
    return {
        "rules": str(board.rules),
        "position": None if start == Board(rules=board.rules).position() else start,
        "first": None,
        "moves": [str(move) for move in moves],
        "tags": record.tags,
        "comments": record.comments,
        "marks": record.marks,
        **_not_empty(annotations=record.annotations, variations=_variations(record)),
    }


def _variations(record: Record) -> list[_Json]:
    return [_variation(*branch) for branch in record._branches()]


def _variation(ply: int, record: Record, moves: Sequence[Move]) -> _Json:
    above = record._comments_above
    return {
        "ply": ply,
        "moves": [str(move) for move in moves],
        **_not_empty(
            comments=record.comments,
            marks=record.marks,
            annotations=record.annotations,
            variations=_variations(record),
            result=record.tags.get("Result"),
        ),
        **({} if above is None else {"comments_above": above}),
    }
