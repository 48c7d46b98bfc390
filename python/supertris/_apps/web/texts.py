"""Games to and from requests, and the texts that people paste and save."""

import io
import re
from itertools import islice

from supertris import Board, NotationError, Rules, formats, records
from supertris._apps.web import limits, schema
from supertris._base.text_files import decoded_blocks

# One line that starts with rows or boards, or with a long run of digits. No record does.
_POSITION = re.compile(r"[\w.(@#]{1,90}[/;][^\n\[{]*|\d{20,}")


def board_of(game: schema.Game) -> Board:
    if game.position is None:
        board = Board(rules=game.rules, first=game.first)
    elif game.first is None:
        board = formats.read_position(game.position, rules=game.rules)
    else:
        raise ValueError("give a position or first, not both: a position says who is to move")
    for number, move in enumerate(game.moves, 1):
        try:
            board.push(move)
        except ValueError as error:
            if len(game.moves) == 1:
                raise
            raise ValueError(f"move {number}: {error}") from None
    return board


def write(request: schema.WriteRequest) -> str:
    board = board_of(request)
    match request.format:
        case "record":
            record = records.Record(
                board, request.tags, comments=request.comments, marks=request.marks
            )
            return records.dumps(record)
        case "svg":
            return board.svg(counts=request.counts)
        case "json":
            return board.to_json()
        case "position":
            return board.position()
        case dialect if dialect in formats.DIALECTS:
            return formats.write_position(board, dialect)
    known = ", ".join(["record", "svg", "json", "position", *formats.DIALECTS])
    raise ValueError(f"format: must be one of {known}")


def read(data: bytes, rules: str) -> schema.Read:
    """A position in any dialect, a board's JSON, or a file of records."""
    if (board := _single_board(data, Rules.parse(rules))) is not None:
        return schema.Read(games=[_noted(records.Record(board))], errors=[])
    errors: list[str] = []

    def skip(error: records.RecordError) -> None:
        errors.append(str(error))
        _check_number(len(errors))

    # A record with tags but no Rules tag is classic. Bare moves say nothing either way.
    found = records.loads(data, rules="classic" if b"[" in data else rules, on_error=skip)
    games = [_noted(record) for record in islice(found, limits.GAMES_IN_A_FILE + 1)]
    _check_number(len(games))
    if not games:
        raise ValueError(errors[0] if errors else "there is no position or game in it")
    return schema.Read(games=games, errors=errors)


def _check_number(games: int) -> None:
    if games > limits.GAMES_IN_A_FILE:
        raise ValueError(f"a file may have at most {limits.GAMES_IN_A_FILE:,} games here")


def _single_board(data: bytes, rules: Rules) -> Board | None:
    blocks = decoded_blocks(io.BufferedReader(io.BytesIO(data)), len(data))
    text = "".join(blocks).lstrip("\ufeff").strip()
    if re.match(r'\{\s*"\w+"\s*:', text):
        return Board.from_json(text)
    try:
        return formats.read_position(text, rules=rules)
    except NotationError:
        if _POSITION.fullmatch(text):
            raise
    return None


def _noted(record: records.Record) -> schema.NotedGame:
    board = record.board
    moves = [str(move) for move in board.history]
    if len(moves) > limits.MOVES:
        raise ValueError(f"a game may have at most {limits.MOVES:,} moves here")
    for _ in moves:
        board.pop()
    return schema.NotedGame(
        rules=str(board.rules),
        position=None if board == Board(rules=board.rules) else board.position(),
        first=None,
        moves=moves,
        tags=dict(record.tags),
        comments=record.comments,
        marks=record.marks,
    )
